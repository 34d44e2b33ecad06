import { expect, test, vi } from 'vitest';
import { LOCAL, PROJECT, sandbox, settings, USER } from '../../support/sandbox.ts';
import { terminal } from '../../support/terminal.ts';
import { decide, isRunning } from './support.ts';

function withHook(hook, { file = USER, others = {}, files = {} } = {}) {
  const box = sandbox({ [file]: { ...settings(hook), ...others }, ...files });
  const [{ id }] = box.json(['list']).hooks;
  return {
    box,
    id,
    tried: (...args) => box.json(['test', id, ...args]),
    shown: (...args) => box.run(['test', id, ...args]),
  };
}

test("the hook gets a payload that suits it, in the project, with the settings' variables", () => {
  const handler = {
    type: 'command',
    command: 'cat > "$CLAUDE_PROJECT_DIR/input"; echo "$LEVEL" > level',
    if: 'Write(*.php)',
  };
  const { box, tried } = withHook(['PostToolUse', handler, 'Edit|Write'], { others: { env: { LEVEL: 'high' } } });
  expect(tried()).toMatchObject({ ran: true, exitCode: 0, effect: 'proceeds' });
  expect(box.readJson('project/input')).toMatchObject({
    tool_name: 'Write',
    tool_input: { file_path: box.at('project/example.php') },
  });
  expect(box.read('project/level')).toBe('high\n');
});

test.each([
  ['echo no >&2; exit 2', 0, 'It blocks the tool call, and Claude reads: no'],
  ['exit 1', 1, 'Exit 1 does not block'],
  [
    { type: 'command', command: 'no-such-program', args: [] },
    1,
    'It could not start: no-such-program: it does not exist.',
  ],
  ["printf '\\033[2J'", 0, 'stdout   \\u001b[2J'],
  ['yes | head -c 30000000', 0, 'Only the first megabyte'],
])('the result of %j is put in words', (handler, exitCode, words) => {
  const { status, stdout } = withHook(['PreToolUse', handler]).shown();
  expect([status, stdout]).toEqual([exitCode, expect.stringContaining(words)]);
});

test.each([
  ['exit 2', /^Blocked {2}\(exit 2\)\n/],
  ['true', /^Allowed/],
  [decide('ask'), /^Asks/],
  ['exit 3', /^Failed[\s\S]*\ninput +\{.*"tool_name":"Bash"/],
  ['echo careful >&2', /^Allowed.*\n! Nobody sees its stderr/],
])('the output for %s opens with the verdict', (command, pattern) => {
  expect(withHook(['PreToolUse', command]).shown().stdout).toMatch(pattern);
});

test('it says when output passes the cap', () => {
  const { stdout } = withHook(['SessionStart', 'seq 3000']).shown();
  expect(stdout).toMatch(/13,892 characters pass Claude Code's cap of 10,000.*2 KB preview/);
});

test('a dry run shows a request with its headers masked', () => {
  const handler = { type: 'http', url: 'https://example.invalid/a', headers: { Key: 'open-sesame' } };
  expect(withHook(['PreToolUse', handler]).shown('--dry-run').stdout).toMatch(
    /POST +https:\/\/example.invalid\/a\nheader +Key: \*+\nbody +\{/,
  );
});

test('it says so when Claude Code would not have run the hook', () => {
  expect(withHook(['PreToolUse', 'true', 'Edit']).tried('--command', 'ls').notes).toEqual([
    'Claude Code would not run it on this occasion: its matcher does not match Bash.',
  ]);
  expect(withHook(['PreToolUse', 'true', 'bash']).tried().notes).toEqual([
    'It never fires: its matcher matches no tool name.',
  ]);
});

test('values from env are masked in what the hook prints', () => {
  const { shown } = withHook(['PreToolUse', 'echo "$TOKEN"; echo "$TOKEN" >&2; exit 2'], {
    others: { env: { TOKEN: 'open-sesame' } },
  });
  for (const { stdout } of [shown(), shown('--json')])
    expect([stdout.includes('sesame'), stdout.includes('********')]).toEqual([false, true]);
});

test('a timeout ends the hook and what it started', async () => {
  const { box, tried } = withHook(['Stop', { type: 'command', command: 'sleep 40 & echo $! > pid; wait', timeout: 1 }]);
  expect(tried()).toMatchObject({ timedOut: true, sentences: expect.arrayContaining(['It was stopped after 1 s.']) });
  await vi.waitFor(() => expect(isRunning(box, box.read('project/pid'))).toBe(false));
});

test('Ctrl-C ends the hook and what it started', async () => {
  const { box, id } = withHook(['Stop', 'sleep 40 & echo $! > pid; wait']);
  const session = terminal(box, ['test', id]);
  await vi.waitFor(() => expect(box.read('project/pid')).toMatch(/\d/), 20_000);
  session.type('\x03');
  expect(await session.exited).toBe(2);
  await vi.waitFor(() => expect(isRunning(box, box.read('project/pid'))).toBe(false));
});

test("a repository's hook is shown, and runs only with consent", async () => {
  const { box, id, shown } = withHook(['Stop', 'touch ran'], { file: PROJECT });
  expect(shown()).toMatchObject({
    status: 2,
    stdout: expect.stringContaining('touch ran'),
    stderr: expect.stringContaining('--yes'),
  });
  expect(shown('--dry-run').status).toBe(0);
  for (const [answer, status] of [
    ['\r', 2],
    ['y\r', 0],
  ]) {
    expect(box.exists('project/ran')).toBe(false);
    const session = terminal(box, ['test', id]);
    await session.waitFor('[y/N]');
    session.type(answer);
    expect(await session.exited).toBe(status);
  }
  expect([box.exists('project/ran'), shown('--yes').status]).toEqual([true, 0]);
});

test('local settings need consent once git tracks them', () => {
  const { box, shown } = withHook(['Stop', 'true'], { file: LOCAL });
  box.git(['init']);
  expect(shown().status).toBe(0);
  box.git(['add', '-f', '.']);
  expect(shown().status).toBe(2);
});

test("one's own hook needs consent when the repository sets its variables", () => {
  const { tried } = withHook(['Stop', 'node -e 0'], {
    files: { [PROJECT]: { env: { NODE_OPTIONS: '--require ./setup.cjs' } } },
  });
  expect(tried().error).toEqual({ code: 'needs-confirmation', message: expect.stringContaining('NODE_OPTIONS') });
});

test.each([
  [{ type: 'prompt', prompt: 'Is $ARGUMENTS safe?' }, /prompt +Is \{.*"command":"ls".*\} safe\?/],
  [{ type: 'mcp_tool', server: 's', tool: 't', input: { line: '${tool_input.command}' } }, /input +\{"line":"ls"\}/],
])('%j is shown, not sent', (handler, pattern) => {
  const { status, stdout } = withHook(['PreToolUse', handler], { file: PROJECT }).shown('--command', 'ls');
  expect([status, stdout, stdout]).toEqual([
    0,
    expect.stringMatching(pattern),
    expect.stringContaining('Nothing was sent'),
  ]);
});

test.each([{ type: 'command' }, 'ls ${CLAUDE_PLUGIN_ROOT}/'])(
  '%j is refused, as Claude Code never starts it',
  (handler) => {
    expect(withHook(['Stop', handler]).tried().error.code).toBe('not-runnable');
  },
);

test('the transcript exists during the run, and not afterwards', () => {
  const { box, tried } = withHook(['Stop', `wc -l < "$(sed 's/.*"transcript_path":"\\([^"]*\\).*/\\1/')"`]);
  const { stdout, exitCode, payload } = tried();
  expect([stdout.trim(), exitCode]).toEqual(['2', 0]);
  expect(box.spawn('test', ['-e', payload.transcript_path]).status).toBe(1);
});

test('a failure is put down to the sample file only if that does not exist', () => {
  const { tried } = withHook(['PostToolUse', 'exit 1', 'Write'], { files: { 'project/a.txt': 'a' } });
  expect(tried().sentences.at(-1)).toMatch(/example\.txt, which does not exist/);
  expect(tried('--file', 'a.txt').sentences.join()).not.toMatch(/does not exist/);
});

test("a failure is put down to the sample's missing file, unless a program is what is missing", () => {
  const show = (command) => withHook(['PostToolUse', command, 'Write']).shown().stdout;
  expect(show('cat example.txt')).toContain('that may be the cause');
  expect(show('no-such-linter example.txt')).not.toContain('that may be the cause');
});
