import { command, http } from '../markers.mjs';
import { bash, MANAGED, repository, settings, skill, subagent, USER, worktree } from '../parts.mjs';

const hook = (event, name, more = '') =>
  `  ${event}:\n    - hooks:\n        - type: command\n          command: mark ${name}\n${more}`;
const page = (hooks, head = 'description: d') => `---\nname: demo\n${head}\nhooks:\n${hooks}---\nBody\n`;
const guard = (name) => hook('PreToolUse', name);
const calls = [bash('echo before'), subagent('demo', bash('echo inside')), skill('demo'), bash('echo after')];

/** A skill and an agent with the same frontmatter, but for their markers. */
const both = (pageOf, others = {}) => ({
  calls,
  files: {
    'home/.claude/skills/demo/SKILL.md': pageOf('skill'),
    'home/.claude/agents/demo.md': pageOf('agent'),
    ...others,
  },
});
const plain = (name) => page(guard(name));
const withHead = (head) => both((name) => page(guard(name), head));
const skillAt = (file, rest) => ({ calls: calls.slice(2), files: { [file]: plain('skill') }, ...rest });

export const FRONTMATTER = {
  plain: both(plain),
  Stop: both((name) => page(hook('Stop', name))),
  'subagent events': both((name) =>
    page(hook('SubagentStart', `${name}-start`) + hook('SubagentStop', `${name}-stop`)),
  ),
  'plugin variables': both((name) =>
    page(guard(`${name}-root \${CLAUDE_PLUGIN_ROOT}`) + hook('PostToolUse', `${name}-data \${CLAUDE_PLUGIN_DATA}`)),
  ),
  'copies in settings': both(plain, {
    [USER]: settings(['PreToolUse', command('skill')], ['PreToolUse', command('agent')]),
  }),
  'copies of a managed request': both((name) => page(`  PreToolUse:\n    - hooks: [${JSON.stringify(http(name))}]\n`), {
    [USER]: { allowedHttpHookUrls: [] },
    [MANAGED]: settings(['PreToolUse', http('skill'), 'Edit'], ['PreToolUse', http('agent'), 'Edit']),
  }),
  'a bad guard': both((name) =>
    page(hook('PostToolBatch', name) + hook('PreToolUse', 'bad', '          timeout: soon\n')),
  ),
  'a bad entry': both((name) => page(guard(name) + hook('PostToolUse', 'bad', '          timeout: soon\n'))),
  'a colon in the description': withHead('description: Use when: asked'),
  'an open quote': withHead('description: "d'),
  'an open list': withHead('description: d\ntags: [a, b'),
  'a repeated key': withHead('description: d\ndescription: e'),
  'a stray line': withHead('description: d\nstray'),
  'bad indentation': both((name) => page(`${guard(name)}         timeout: 5\n`)),
  tabs: both((name) => page(guard(name).replace(/^ +/gm, (spaces) => '\t'.repeat(spaces.length / 2)))),
  'an alias': both((name) =>
    page(
      '  PreToolUse:\n    - hooks:\n        - *mine\n',
      `description: d\nmine: &mine { type: command, command: mark ${name} }`,
    ),
  ),
  CRLF: both((name) => plain(name).replaceAll('\n', '\r\n')),
  disableAllHooks: both(plain, { [USER]: { disableAllHooks: true } }),
  allowManagedHooksOnly: both(plain, { [MANAGED]: { allowManagedHooksOnly: true } }),
  strictPluginOnlyCustomization: both(plain, { [MANAGED]: { strictPluginOnlyCustomization: ['hooks'] } }),
  'an agent named unlike its file': {
    calls: calls.slice(0, 2),
    files: { 'home/.claude/agents/other.md': plain('agent') },
  },
  'a skill above, with no repository': skillAt('project/.claude/skills/demo/SKILL.md', { cwd: 'project/a' }),
  'a skill above the repository': skillAt('project/.claude/skills/demo/SKILL.md', {
    setup: repository('project/a'),
    cwd: 'project/a',
  }),
  "the main checkout's skill": skillAt('project/.claude/skills/demo/SKILL.md', {
    setup: worktree('project', 'linked'),
    cwd: 'linked',
  }),
  "the main checkout's skill, where the worktree has skills": skillAt('project/.claude/skills/demo/SKILL.md', {
    setup: `${worktree('project', 'linked')}; mkdir -p linked/.claude/skills`,
    cwd: 'linked',
  }),
  'a slash command': skillAt('home/.claude/commands/demo.md'),
  "a project's skill": skillAt('project/.claude/skills/demo/SKILL.md'),
  "a project's skill, from a subdirectory": skillAt('project/.claude/skills/demo/SKILL.md', {
    setup: repository('project'),
    cwd: 'project/a',
  }),
};
