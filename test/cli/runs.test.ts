import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { addSample, DAY, failure, MINUTE, readSample, session, success, timeout } from '../activity/support.ts';
import { PROJECT, sandbox, settings, USER } from '../support/sandbox.ts';

const command = (text, fields) => ({ type: 'command', command: text, ...fields });
const byName = (report) => Object.fromEntries(report.hooks.map((hook) => [hook.name.replace('.sh', ''), hook]));
const pickFigure = (report, figure) =>
  Object.fromEntries(
    Object.entries(byName(report)).flatMap(([name, hook]) => (hook[figure] ? [[name, hook[figure]]] : [])),
  );

function withSample(sample, options) {
  const box = sandbox({ [PROJECT]: readSample('settings.json') });
  addSample(box, sample, options);
  return { box, truth: JSON.parse(readSample(`${sample}/true-counts.json`)) };
}

describe('recordings of Claude Code', () => {
  test.each(['2.0.77-interactive', '2.1.100-interactive', '2.1.358-interactive'])(
    '%s matches as often as hooks ran',
    (name) => {
      const { box, truth } = withSample(name);
      const report = box.json(['runs']);
      expect(pickFigure(report, 'matched')).toEqual({ ...truth, gone: 3 });
      expect(pickFigure(report, 'blocked')).toMatchObject({ guard: 1, tests: 1 });
      for (const { recorded, matched } of report.hooks) expect(recorded).toBeLessThanOrEqual(matched);
      expect(report).toMatchObject({ sessions: 1, gone: [] });
    },
  );

  test('without a debug log, the gaps are named', () => {
    const { box } = withSample('2.1.358-interactive');
    const before = box.snapshot();
    const report = box.json(['runs']);
    expect(pickFigure(report, 'recorded')).toEqual({ gone: 3, greet: 1, guard: 1, format: 1, notify: 2, tests: 2 });
    expect(report.hooks[0]).toMatchObject({
      name: 'gone.sh',
      failed: 3,
      timed: 3,
      medianMs: 11,
      maxMs: 27,
      totalMs: 47,
    });
    expect(report.hooks[0].lastFailure).toMatchObject({
      exitCode: 127,
      message: expect.stringMatching(/^\/bin.*not found$/),
    });
    expect(report.unattributed).toMatchObject([
      { event: 'PostToolUse', recorded: 1, timedOut: 1 },
      { event: 'PreToolUse', recorded: 1, blocked: 1, candidates: [byName(report).secrets.id] },
    ]);
    const { stdout } = box.run(['runs']);
    expect(stdout).toMatch(/^✗ gone.sh failed on each of its last 3 runs\./);
    expect(stdout).toMatch(/log.sh.*\n +3 matched, no run recorded/);
    expect(stdout).toMatch(/never.sh.*\n +nothing matched it/);
    expect(stdout).toContain('1 of 2 runs timed');
    expect(stdout).toContain('`claude --debug`');
    expect(box.snapshot()).toEqual(before);
  });

  test('with a debug log, the counts are exact and nothing is unattributed', () => {
    const { box, truth } = withSample('2.1.358-interactive', { withDebugLog: true });
    const report = box.json(['runs']);
    expect(pickFigure(report, 'recorded')).toEqual({ ...truth, gone: 3 });
    expect(pickFigure(report, 'timed')).toEqual({ ...truth, gone: 3 });
    expect(pickFigure(report, 'blocked')).toEqual({ guard: 1, secrets: 1, tests: 1 });
    expect(pickFigure(report, 'timedOut')).toEqual({ slow: 1 });
    expect(report).toMatchObject({ debugSessions: 1, unattributed: [], gone: [] });
  });

  test('a subagent counts, and a fork counts once', () => {
    const { box } = withSample('2.1.358-subagent-fork');
    const report = box.json(['runs']);
    expect(pickFigure(report, 'recorded')).toEqual({ gone: 2, greet: 1, notify: 4, tests: 4 });
    expect(byName(report).guard.matched).toBe(2);
    expect(report.sessions).toBe(2);
  });

  test('show has the figures', () => {
    const { box } = withSample('2.1.358-interactive');
    expect(box.json(['show', 'tests.sh']).runs).toMatchObject({ matched: 2, recorded: 2, blocked: 1, timed: 1 });
    expect(box.run(['show', 'tests.sh']).stdout).toContain('2 matched, 2 recorded, 1 blocked');
  });
});

test('a streak of failures ends at a silent success, and waiting counts hooks that run together once', () => {
  const box = sandbox({ [PROJECT]: settings(['PostToolUse', './lint.sh'], ['PostToolUse', './format.sh']) });
  const after = [failure('./lint.sh', 'no eslint', 1000), success('./format.sh', 4000)];
  session(box)
    .repeat(5, (lines) => lines.bash('ls', { after: [failure('./lint.sh', 'old', 0)] }))
    .bash('ls')
    .repeat(212, (lines) => lines.bash('ls', { after }))
    .save();
  expect(box.run(['runs']).stdout.split('\n').slice(0, 2)).toEqual([
    '✗ lint.sh failed on each of its last 212 runs, and 217 times in all.',
    '• Hooks kept you waiting at least 14 minutes, mostly for format.sh.',
  ]);
  expect(box.json(['runs']).waitMs).toBe(212 * 4000);
});

test('matched follows the present matcher and `if`, and leaves out calls that no hook saw', () => {
  const push = command('./push.sh', { if: 'Bash(git push *)' });
  const env = command('./env.sh', { if: 'Read(.env)' });
  const box = sandbox({
    [PROJECT]: settings(['PreToolUse', push], ['PreToolUse', env], ['PreToolUse', './mcp.sh', 'mcp__.*']),
  });
  session(box)
    .bash('cd x && git push -f')
    .bash('git status')
    .bash('git push', { error: '<tool_use_error>Bad input</tool_use_error>' })
    .call('Read', { file_path: box.at('project/.env') })
    .call('mcp__db__query', {})
    .save();
  expect(pickFigure(box.json(['runs']), 'matched')).toEqual({ push: 1, env: 1, mcp: 1 });
  box.write(PROJECT, settings(['PreToolUse', { ...push, if: 'Bash(git *)' }]));
  expect(pickFigure(box.json(['runs']), 'matched')).toEqual({ push: 2 });
});

test('a run goes to the copy that ran, and a shared name to nobody', () => {
  const box = sandbox({
    [USER]: settings(['PreToolUse', './same.sh'], ['PreToolUse', './split.sh', 'Read']),
    [PROJECT]: settings(
      ['PreToolUse', './same.sh'],
      ['PreToolUse', './split.sh', 'Bash'],
      ['PreToolUse', command('./a.sh', { statusMessage: 'Checking' })],
      ['PreToolUse', command('./b.sh', { statusMessage: 'Checking' })],
      ['PreToolUse', command('./exec.sh', { args: ['two words'] })],
    ),
  });
  const before = ['./same.sh', './split.sh', 'Checking', './exec.sh two words', './removed.sh'].map((name) =>
    success(name),
  );
  session(box)
    .bash('ls', { before })
    .call('Read', {}, { before: [success('./split.sh')] })
    .save();
  const report = box.json(['runs']);
  const ran = report.hooks
    .filter(({ recorded }) => recorded > 0)
    .map(({ name, scope, recorded }) => `${name} ${scope} ${recorded}`);
  expect(ran.sort()).toEqual(['exec.sh project 1', 'same.sh project 1', 'split.sh project 1', 'split.sh user 1']);
  expect(report.unattributed).toMatchObject([{ recorded: 1, candidates: [byName(report).a.id, byName(report).b.id] }]);
  expect(report.gone).toMatchObject([{ event: 'PreToolUse', command: './removed.sh', recorded: 1 }]);
});

test('a hook lists its latest runs, with errors that are masked and harmless', () => {
  const token = `ghp_${'a1B2'.repeat(9)}`;
  const box = sandbox({ [PROJECT]: settings(['PreToolUse', './guard.sh']) });
  const gone = failure(`curl -H "Authorization: Bearer ${token}" x`);
  session(box)
    .bash('a', { before: [timeout('./guard.sh', 5000), gone] })
    .bash('b', { error: 'PreToolUse:Bash hook error: [./guard.sh]: Not on main\n' })
    .bash('c', { before: [failure('./guard.sh', `\x1b[2Jbad ${token}\nsecond line`)] })
    .save();
  const { stdout } = box.run(['runs', 'guard.sh']);
  expect(stdout).toMatch(
    /failed 1 +20 ms {2}Bash\n +\\u001b\[2Jbad .*\n +second line\n.*blocked.*\n +Not on main\n.*timed out/,
  );
  const recent = box.json(['runs', 'guard.sh', '-n', '2']).hooks[0].recent;
  expect(recent.map(({ outcome }) => outcome)).toEqual(['failed', 'blocked']);
  for (const args of [['runs'], ['runs', '--json'], ['runs', 'guard.sh'], ['show', 'guard.sh']]) {
    const output = box.run(args).stdout;
    expect(output).not.toContain(token);
    expect(output).not.toContain('\x1b');
  }
  expect(box.json(['runs', 'nope']).error.code).toBe('unknown-id');
});

test("a hook's page lists the unattributed runs that may be its own", () => {
  const box = sandbox({ [PROJECT]: settings(['PreToolUse', './a.sh'], ['PreToolUse', './b.sh']) });
  session(box)
    .bash('a', { before: [failure('./a.sh', 'bad file')] })
    .bash('b', { error: 'PreToolUse:Bash hook error: No rm' })
    .save();
  const { stdout } = box.run(['runs', 'a.sh']);
  expect(stdout).toMatch(/1 failed; last recorded 2\d hours ago\n.*\n +exit 1: bad file\n/);
  expect(stdout).toMatch(/perhaps a.sh or b.sh\n.*\n.*blocked +Bash\n +No rm\n/);
});

test('a template that kept failing goes quiet once its bundle is replaced', () => {
  const box = sandbox();
  box.run(['install', 'command-log', '--scope', 'project', '--yes']);
  const [{ event, handler }] = box.json(['list']).hooks;
  const runs = { [event === 'PreToolUse' ? 'before' : 'after']: [failure(handler.command)] };
  session(box)
    .repeat(3, (lines) => lines.bash('ls', runs))
    .save();
  const folder = box.at('project/.claude/hooks');
  const scripts = fs.readdirSync(folder, { recursive: true }).map((name) => box.at(folder, name));
  const setAge = (file, age) => fs.utimesSync(file, new Date(Date.now() - age), new Date(Date.now() - age));
  const listCodes = () => box.json(['audit']).findings.map(({ code }) => code);
  for (const script of scripts) setAge(script, 9 * DAY);
  expect(listCodes()).toContain('keeps-failing');
  for (const script of scripts) if (script.endsWith('.cjs')) setAge(script, 0);
  expect(listCodes()).not.toContain('keeps-failing');
});

test('--since goes by the time of each line, and by default 30 days', () => {
  const box = sandbox({ [PROJECT]: settings(['PreToolUse', './a.sh']) });
  for (const age of [40 * DAY, 3 * DAY, 10 * MINUTE])
    session(box, { id: 'one', start: Date.now() - age })
      .bash('ls')
      .save();
  const count = (...args) => box.json(['runs', ...args]).hooks[0].matched;
  expect([count('--since', '1h'), count(), count('--since', '60d')]).toEqual([1, 2, 3]);
  expect(box.json(['runs', '--since', 'soon']).error.code).toBe('invalid-since');
});

test("--all adds up a user hook, and reads each project's own settings", () => {
  const box = sandbox({
    [USER]: settings(['Stop', './notify.sh']),
    'a/b/.claude/settings.json': settings(['Stop', './nested.sh']),
    'a-b/.claude/settings.json': settings(['Stop', './dashed.sh']),
  });
  const notify = { command: './notify.sh', durationMs: 5 };
  session(box).stop(notify).save();
  session(box, { project: 'a/b' }).stop(notify, { command: './nested.sh' }).save();
  session(box, { project: 'a-b' }).stop(notify, { command: './dashed.sh' }).save();
  session(box, { project: 'deleted' }).stop(notify, { command: './lost.sh' }).save();
  const report = box.json(['runs', '--all']);
  expect(pickFigure(report, 'recorded')).toEqual({ notify: 4, nested: 1, dashed: 1 });
  expect(report).toMatchObject({ sessions: 4, gone: [{ command: './lost.sh' }] });
  expect(pickFigure(box.json(['runs'], { cwd: 'a-b' }), 'recorded')).toEqual({ notify: 1, dashed: 1 });
});

test('with no transcripts it says so, and writes no cache', () => {
  const box = sandbox({ [PROJECT]: settings(['Stop', './a.sh']) });
  expect(box.run(['runs'])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^No session in this project.*--all/),
  });
  expect(box.json(['runs'])).toMatchObject({ sessions: 0, hooks: [{ matched: 0, recorded: 0, totalMs: 0 }] });
  expect(box.exists('home/.cache/hookrack/runs')).toBe(false);
});

test('enough transcripts for a second thread give the same figures', () => {
  const box = sandbox({ [PROJECT]: settings(['PostToolUse', command('./a.sh', { if: 'Bash(git *)' })]) });
  const padding = `${JSON.stringify({ type: 'api-request-blob', text: 'x'.repeat(1000) })}\n`.repeat(200);
  // The work is estimated from the oldest session, so a dense one makes little look like much.
  const dense = session(box, { start: Date.now() - 2 * DAY });
  const [call, result] = dense.call('Read', {}).take().trimEnd().split('\n').map(JSON.parse);
  call.message.content = Array.from({ length: 900 }, (_, id) => ({ type: 'tool_use', id: `${id}`, name: 'Read' }));
  dense.raw(`${JSON.stringify(call)}\n${JSON.stringify(result)}\n`.repeat(50)).save();
  for (let index = 0; index < 300; index++) {
    const after = [failure('./a.sh', `error ${index}`, index)];
    const lines = session(box, { start: Date.now() - DAY + index * MINUTE }).raw(padding);
    lines.repeat(10, () => lines.bash('git log', { after }).bash('ls')).save();
  }
  const cold = box.json(['runs']);
  expect(cold.hooks[0]).toMatchObject({
    matched: 3000,
    failed: 3000,
    maxMs: 299,
    lastFailure: { message: 'error 299' },
  });
  expect(box.json(['runs']).hooks).toEqual(cold.hooks);
  expect(fs.readdirSync(box.at('home/.cache/hookrack/runs'))).toHaveLength(1);
});

test("a plugin's hook is known by its command as written, and with its root filled in", () => {
  const root = 'home/.claude/skills/team';
  const written = '"${CLAUDE_PLUGIN_ROOT}/guard.sh"';
  const box = sandbox({
    [`${root}/.claude-plugin/plugin.json`]: { name: 'team' },
    [`${root}/hooks/hooks.json`]: settings(['PreToolUse', written]),
  });
  session(box)
    .bash('a', { before: [success(written)] })
    .bash('b', {
      error: `PreToolUse:Bash hook error: ["${box.at(root)}/guard.sh"]: No\n\nThis hook comes from a plugin.`,
    })
    .save();
  expect(box.json(['runs'])).toMatchObject({ hooks: [{ scope: 'plugin', recorded: 2, blocked: 1 }], gone: [] });
});
