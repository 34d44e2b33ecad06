import { agent, command, exec, http, mcp, prompt } from '../markers.mjs';
import { bash, dropIn, LOCAL, MANAGED, PROJECT, repository, settings, USER } from '../parts.mjs';

const calls = [bash('echo hi')];
const ALL_TYPES = { command, exec, http, prompt, agent, mcp };
const DIFFERENCES = {
  same: {},
  timeout: { timeout: 20 },
  status: { statusMessage: 'Checking' },
  once: { once: true },
  'once-false': { once: false },
  unknown: { mine: 1 },
  if: { if: 'Bash(echo *)' },
  'if-empty': { if: '' },
  async: { async: true },
  'async-false': { async: false },
  rewake: { asyncRewake: true },
  block: { onFailure: 'block' },
  continue: { onFailure: 'continue' },
  bash: { shell: 'bash' },
  powershell: { shell: 'powershell' },
  model: { model: 'haiku' },
  headers: { headers: { other: 'x' } },
  variables: { allowedEnvVars: ['X'] },
  onward: { continueOnBlock: true },
};
const guards = (handlers, matcher = 'Bash') => settings(...handlers.map((handler) => ['PreToolUse', handler, matcher]));

/** For each difference, a plain handler in one file and a copy that differs so in the other. */
function pairs(make, plainFile, otherFile) {
  const differences = Object.entries(DIFFERENCES);
  const [plain, other] = [
    differences.map(([name]) => make(name)),
    differences.map(([name, fields]) => make(name, fields)),
  ];
  return { calls, files: { [plainFile]: guards(plain), [otherFile]: guards(other) } };
}

const copy = (label, fields) => http('copy', { headers: { 'x-copy': label }, ...fields });
const inFiles = (handlers) => ({
  calls,
  files: Object.fromEntries(Object.entries(handlers).map(([file, handler]) => [file, guards([handler].flat())])),
});
const inGroups = (...groups) => ({ hooks: { Stop: groups.map((hooks) => ({ hooks })) } });
const slow = command('a', { timeout: 20 });

export const MERGING = {
  ...Object.fromEntries(
    Object.entries(ALL_TYPES).flatMap(([type, make]) => [
      [`${type} copies`, pairs(make, USER, PROJECT)],
      [`${type} copies of a managed hook`, pairs(make, MANAGED, USER)],
      [`${type} copies among managed files`, pairs(make, MANAGED, dropIn('a.json'))],
    ]),
  ),
  spellings: inFiles({
    [USER]: [
      command('space'),
      command('form'),
      command('args'),
      prompt('kind'),
      mcp('input'),
      mcp('order', { input: { name: 'order', a: 1 } }),
    ],
    [PROJECT]: [
      command('space '),
      exec('form'),
      exec('args', { args: ['args', 'x'] }),
      agent('kind'),
      mcp('input', { input: { name: 'input', a: 1 } }),
      mcp('order', { input: { a: 1, name: 'order' } }),
    ],
  }),
  'the last copy wins': inFiles({
    [USER]: copy('user'),
    [PROJECT]: copy('project'),
    [LOCAL]: [copy('first'), copy('second')],
  }),
  "the root's local copy wins": {
    ...inFiles({ [LOCAL]: copy('root'), 'project/a/.claude/settings.local.json': copy('here') }),
    setup: repository('project'),
    cwd: 'project/a',
  },
  'a later copy that does not match': {
    calls,
    files: { [USER]: guards([copy('user')]), [PROJECT]: guards([copy('project')], 'Edit') },
  },
  'managed, its twin, then a different copy': inFiles({
    [MANAGED]: command('a'),
    [USER]: command('a'),
    [PROJECT]: slow,
  }),
  'managed, a different copy, then its twin': inFiles({
    [MANAGED]: command('a'),
    [USER]: slow,
    [PROJECT]: command('a'),
  }),
  'managed and two different copies': inFiles({
    [MANAGED]: command('a'),
    [USER]: slow,
    [PROJECT]: command('a', { timeout: 30 }),
  }),
  'two managed and a twin of the first': inFiles({ [MANAGED]: [command('a'), slow], [USER]: command('a') }),
  'two managed and a twin of the last': inFiles({ [MANAGED]: [command('a'), slow], [USER]: slow }),
  'managed groups with other members': {
    calls,
    files: {
      [MANAGED]: inGroups([command('a'), command('b')], [command('c'), command('d')], [command('e')], [command('f')]),
      [USER]: inGroups(
        [command('a'), command('b', { timeout: 20 })],
        [command('d'), command('c')],
        [command('e'), null],
        [command('f'), command('g')],
      ),
    },
  },
  'managed PostToolUse hooks after a failure': {
    calls: [bash('exit 3', true)],
    files: {
      [MANAGED]: settings(
        ['PostToolUse', command('a')],
        ['PostToolUseFailure', command('a')],
        ['PostToolUse', command('b'), 'Edit'],
      ),
      [USER]: settings(['PostToolUse', command('a')], ['PostToolUse', command('c')]),
    },
  },
  'managed under other matchers': {
    calls,
    files: {
      [MANAGED]: settings(
        ['PreToolUse', command('star'), '*'],
        ['PreToolUse', command('empty'), ''],
        ['Stop', command('stop'), 'x'],
      ),
      [USER]: settings(
        ['PreToolUse', command('star')],
        ['PreToolUse', command('empty')],
        ['Stop', command('stop'), 'y'],
      ),
    },
  },
};
