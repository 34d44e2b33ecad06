// What fixed and random cases are built from.
import { command, MCP_SERVER } from './markers.mjs';

export const USER = 'home/.claude/settings.json';
export const PROJECT = 'project/.claude/settings.json';
export const LOCAL = 'project/.claude/settings.local.json';
export const MANAGED = 'managed/managed-settings.json';
export const dropIn = (name) => `managed/managed-settings.d/${name}`;

/** Settings with one group for each `[event, handler, matcher]`. */
export function settings(...hooks) {
  const events = {};
  for (const [event, handler, matcher] of hooks)
    events[event] = [...(events[event] ?? []), { matcher, hooks: [handler] }];
  return { hooks: events };
}

/** Settings that show whether their file loads. */
export const canary = (name, others) => ({ ...settings(['Stop', command(name)]), ...others });

export const bash = (line, fails) => ({ name: 'Bash', input: { command: line }, fails });
export const write = (file_path) => ({ name: 'Write', input: { file_path, content: 'one\n' } });
export const read = (file_path, fails) => ({ name: 'Read', input: { file_path }, fails });
export const edit = (file_path) => ({ name: 'Edit', input: { file_path, old_string: 'one', new_string: 'two' } });
export const ping = { name: `mcp__${MCP_SERVER}__ping`, input: {} };
export const skill = (name) => ({ name: 'Skill', input: { skill: name } });
export const subagent = (type, ...calls) => ({
  name: 'Agent',
  input: { description: 'Look', prompt: `A task for ${type}.`, subagent_type: type },
  calls,
});

export const repository = (folder) => `git init -q ${folder}`;
export const worktree = (main, linked) =>
  `${repository(main)}; git -C ${main} commit -q --allow-empty -m start; git -C ${main} worktree add -q {{ROOT}}/new; mkdir -p ${linked}; mv new/.git ${linked}; git -C ${linked} worktree repair`;

/**
 * The files that installing plugins from the marketplace `shop` leaves. Each plugin is
 * { name, files, entry?, manifest?, installs? }; `entry` adds to its line in marketplace.json.
 */
export function installed(plugins, { folder = 'home/.claude', isDirectory = false } = {}) {
  const shop = isDirectory ? 'shop' : `${folder}/plugins/marketplaces/shop`;
  const cache = (name) => `${folder}/plugins/cache/shop/${name}/1.0.0`;
  const source = isDirectory
    ? { source: 'directory', path: '{{ROOT}}/shop' }
    : { source: 'github', repo: 'example/shop' };
  const contents = plugins.flatMap(({ name, files, manifest = {}, installs }) => {
    const all = {
      ...(manifest && { '.claude-plugin/plugin.json': { name, version: '1.0.0', ...manifest } }),
      ...files,
    };
    const roots = [`${shop}/${name}`, ...(installs?.length === 0 ? [] : [cache(name)])];
    return roots.flatMap((root) => Object.entries(all).map(([file, content]) => [`${root}/${file}`, content]));
  });
  const records = plugins.map(({ name, installs = [{ scope: 'user' }] }) => [
    `${name}@shop`,
    installs.map((install) => ({ installPath: `{{ROOT}}/${cache(name)}`, version: '1.0.0', ...install })),
  ]);
  return {
    ...Object.fromEntries(contents),
    [`${shop}/.claude-plugin/marketplace.json`]: {
      name: 'shop',
      owner: { name: 'example' },
      plugins: plugins.map(({ name, entry }) => ({ name, source: `./${name}`, ...entry })),
    },
    [`${folder}/plugins/known_marketplaces.json`]: {
      shop: { source, installLocation: `{{ROOT}}/${shop}`, lastUpdated: '2027-01-01T00:00:00.000Z' },
    },
    [`${folder}/plugins/installed_plugins.json`]: {
      version: 2,
      plugins: Object.fromEntries(records.filter(([, installs]) => installs.length > 0)),
    },
  };
}
