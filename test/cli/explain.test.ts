import { expect, test } from 'vitest';
import { LOCAL, PROJECT, sandbox, settings, USER } from '../support/sandbox.ts';

const when = (rule, command = rule) => ({ type: 'command', command, if: rule });
const GUARDS = settings(
  ['PreToolUse', 'always'],
  ['PreToolUse', 'shell', 'Bash'],
  ['PreToolUse', when('Bash(git push *)'), 'Bash'],
  ['PreToolUse', when('Write(*.php)')],
  ['PreToolUse', 'dead', 'bash'],
);
const verdicts = (box, args, options) =>
  box
    .json(['explain', ...args], options)
    .hooks.map((hook) => hook.verdict)
    .join(' ');

test.each([
  [[], 'runs maybe maybe maybe skipped'],
  [['--tool', 'Bash'], 'runs runs maybe skipped skipped'],
  [['--command', 'cd a && git push'], 'runs runs runs skipped skipped'],
  [['--command', 'ls'], 'runs runs skipped skipped skipped'],
  [['--tool', 'Monitor', '--command', 'git push'], 'runs runs runs skipped skipped'],
  [['--tool', 'Write'], 'runs skipped skipped maybe skipped'],
  [['--tool', 'Write', '--file', 'src/a.php'], 'runs skipped skipped runs skipped'],
  [['--file', 'a.php'], 'runs skipped skipped maybe skipped'],
  [['--file', 'a.ts'], 'runs skipped skipped skipped skipped'],
])('with %j, only what was left out makes a verdict "maybe"', (args, expected) => {
  expect(verdicts(sandbox({ [USER]: GUARDS }), ['PreToolUse', ...args])).toBe(expected);
});

test('a matcher that takes every value an event can have runs without --value', () => {
  const box = sandbox({ [USER]: settings(['PreCompact', 'a', 'manual|auto'], ['PreCompact', 'b', 'auto']) });
  expect([verdicts(box, ['PreCompact']), verdicts(box, ['PreCompact', '--value', 'manual'])]).toEqual([
    'runs maybe',
    'runs skipped',
  ]);
});

test('of identical copies, the last one that matches runs', () => {
  const box = sandbox({ [USER]: settings(['PreToolUse', 'a']), [PROJECT]: settings(['PreToolUse', 'a', 'Bash']) });
  const forTool = (...args) => verdicts(box, ['PreToolUse', ...args]);
  expect([forTool('--tool', 'Bash'), forTool('--tool', 'Edit'), forTool()]).toEqual([
    'skipped runs',
    'runs skipped',
    'runs maybe',
  ]);
  expect(box.json(['explain', 'PreToolUse']).hooks[0].fires).toBe(
    'It fires before a tool call. Whenever both match, the identical copy at .claude/settings.json:7 runs in its place.',
  );
});

test('a payload comes from a file or from stdin, and names the event', () => {
  const payload = { hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command: 'git push' } };
  const box = sandbox({ [USER]: GUARDS, 'project/input.json': payload });
  expect(verdicts(box, ['--payload', 'input.json'])).toBe('runs runs runs skipped skipped');
  expect(verdicts(box, ['PreToolUse', '--payload', '-'], { input: JSON.stringify(payload) })).toBe(
    'runs runs runs skipped skipped',
  );
});

test('the text gives each verdict with its reason, as text, and nothing is run', () => {
  const box = sandbox({
    [USER]: settings(['PreToolUse', 'touch ran #\x1b[2J', 'Bash'], ['PreToolUse', 'b', 'Edit']),
    [LOCAL]: `// mine\n${JSON.stringify(settings(['PreToolUse', 'c']))}`,
  });
  expect(
    box.run(['explain', 'PreToolUse', '--command', 'ls']).stdout.replace(/\b[\da-f]{6}\b/g, 'ID'),
  ).toBe(`PreToolUse, for Bash: ls
  ● runs     ID  user     touch ran  Bash
      touch ran #\\u001b[2J
      > its matcher matches Bash
  ○ skipped  ID  user     b  Edit
      b
      > its matcher does not match Bash
  ○ skipped  ID  local    c  *
      c
      > Claude Code ignores the whole file: line 1, column 1 has a comment

1 of 3 hooks would run.
`);
  expect(box.exists('project/ran')).toBe(false);
});

test('with an id it says when the hook fires, or why it never does', () => {
  const box = sandbox({ [USER]: GUARDS });
  const { hooks } = box.json(['list']);
  expect(box.run(['explain', hooks[2].id]).stdout).toContain(
    'It fires before a tool call, if the tool is Bash and the call fits Bash(git push *).',
  );
  expect(box.run(['explain', hooks[4].id]).stdout).toContain('It never fires: its matcher matches no tool name.');
  expect(verdicts(box, [hooks[2].id, '--command', 'ls'])).toBe('skipped');
});

test.each([
  [[], '', 'Name an event'],
  [['pretooluse'], '', 'Did you mean PreToolUse?'],
  [['PreToolUse', '--tool', 'bash'], '', 'Did you mean Bash?'],
  [['PreToolUse', '--tool', 'Edit', '--command', 'ls'], '', 'takes a file'],
  [['PreToolUse', '--file', 'a', '--command', 'ls'], '', 'not both'],
  [['SessionStart', '--value', 'start-up'], '', 'Did you mean startup?'],
  [['Stop', '--payload', 'gone.json'], '', 'does not exist'],
  [['Stop', '--payload', '-'], '{"a":', 'not valid JSON'],
  [['Stop', '--payload', '-'], '[]', 'must be a JSON object'],
  [['Stop', '--payload', '-'], '{"hook_event_name":"Setup"}', 'not Stop'],
])('%j %s is refused', (args, input, message) => {
  const { status, stderr } = sandbox().run(['explain', ...args], { input });
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});
