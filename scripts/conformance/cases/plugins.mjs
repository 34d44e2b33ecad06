import { command } from '../markers.mjs';
import { canary, installed, LOCAL, MANAGED, PROJECT, repository, settings, USER, worktree } from '../parts.mjs';

const HOOKS = { 'hooks/hooks.json': canary('default') };
const enabling = (value = true) => ({ enabledPlugins: { 'demo@shop': value } });
const forProject = (folder) => ({ installs: [{ scope: 'project', projectPath: `{{ROOT}}/${folder}` }] });
const plugin = (details, files = { [USER]: enabling() }, rest = {}) => ({ details, files, rest });
const extra = { ...HOOKS, 'extra.json': canary('extra') };
const inline = canary('inline').hooks;

const BAD_GUARD = { ...inline, PreToolUse: [command('flat')] };
const REMOTE = { source: 'github', repo: 'example/demo' };

const SETUPS = {
  enabled: plugin({}),
  'not mentioned': plugin({}, {}),
  'not mentioned, but on by default': plugin({ manifest: { defaultEnabled: true } }, {}),
  'enabled with a list': plugin({}, { [USER]: enabling(['1.0.0']) }),
  'off in local settings': plugin({}, { [USER]: enabling(), [LOCAL]: enabling(false) }),
  'off in project settings': plugin({}, { [USER]: enabling(), [PROJECT]: enabling(false) }),
  'on in managed settings, off in local ones': plugin({}, { [MANAGED]: enabling(), [LOCAL]: enabling(false) }),
  'enabled, not installed': plugin({ installs: [] }),
  'enabled by the project, not installed': plugin({ installs: [] }, { [PROJECT]: enabling() }),
  'installed for this project': plugin(forProject('project'), { [PROJECT]: enabling() }),
  'installed for another project, enabled here': plugin(forProject('other'), { [PROJECT]: enabling() }),
  'installed for another project, enabled by the user': plugin(forProject('other')),
  'installed for the folder above': plugin(
    forProject('project'),
    { [LOCAL]: enabling() },
    { setup: repository('project'), cwd: 'project/a' },
  ),
  'enabled by a policy, not installed': plugin({ installs: [] }, { [MANAGED]: enabling() }),
  'enabled locally, not installed': plugin({ installs: [] }, { [LOCAL]: enabling() }),
  'from elsewhere': plugin({ entry: { source: REMOTE } }),
  'from elsewhere, not installed': plugin({ installs: [], entry: { source: REMOTE } }),
  'installed for a folder above that is no repository': plugin(forProject('project'), undefined, { cwd: 'project/a' }),
  'installed for the main checkout': plugin(forProject('project'), undefined, {
    setup: worktree('project', 'linked'),
    cwd: 'linked',
  }),
  'a bad guard in the manifest': plugin({ manifest: { hooks: BAD_GUARD } }),
  'a bad guard in the marketplace': plugin({ entry: { hooks: BAD_GUARD } }),
  'a broken hooks file': plugin({ files: { 'hooks/hooks.json': '{' }, manifest: { hooks: inline } }),
  'a bad description': plugin({
    files: { 'hooks/hooks.json': canary('default', { description: 5 }) },
    manifest: { hooks: inline },
  }),
  'a path without a dot': plugin({ files: extra, manifest: { hooks: 'extra.json' } }),
  'no name': plugin({ manifest: { name: undefined } }),
  'no manifest': plugin({ manifest: null }),
  'broken manifest': plugin({ files: { ...HOOKS, '.claude-plugin/plugin.json': '{' } }),
  'inline in the manifest': plugin({ manifest: { hooks: inline } }),
  'paths in the manifest': plugin({
    files: extra,
    manifest: { hooks: ['./extra.json', './hooks/hooks.json', inline] },
  }),
  'a missing path in the manifest': plugin({ manifest: { hooks: './gone.json' } }),
  'inline in the marketplace': plugin({ entry: { hooks: inline } }),
  'inline in the marketplace, no manifest': plugin({ manifest: null, entry: { hooks: inline, strict: false } }),
  'inline in the marketplace, no manifest, strict': plugin({ manifest: null, entry: { hooks: inline } }),
  'inline in the marketplace, not strict': plugin({ entry: { hooks: inline, strict: false } }),
  'inline in the marketplace, on another event': plugin({
    entry: { hooks: settings(['SessionStart', command('inline')]).hooks },
  }),
  'a path in the marketplace': plugin({ files: extra, entry: { hooks: './extra.json' } }),
  'copies of a hook in settings': plugin(
    { manifest: { hooks: canary('default').hooks } },
    { [USER]: canary('default', enabling()) },
  ),
  'a bad guard': plugin({
    files: { 'hooks/hooks.json': { hooks: { ...canary('default').hooks, PreToolUse: [command('flat')] } } },
    manifest: { hooks: inline },
  }),
  'no hooks key': plugin({ files: { 'hooks/hooks.json': inline } }),
  'source and copy differ': plugin(
    {},
    { [USER]: enabling(), 'home/.claude/plugins/cache/shop/demo/1.0.0/hooks/hooks.json': canary('copy') },
  ),
  'gone from the marketplace': plugin({ entry: { name: 'other' } }),
};

export const PLUGINS = Object.fromEntries(
  Object.entries(SETUPS).flatMap(([name, { details, files, rest }]) =>
    [false, true].map((isDirectory) => [
      `${name} (${isDirectory ? 'directory' : 'git'} marketplace)`,
      { files: { ...installed([{ name: 'demo', files: HOOKS, ...details }], { isDirectory }), ...files }, ...rest },
    ]),
  ),
);
