import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LineShortener } from '../../src/activity/shorten-line.ts';
import { parseTimestamp } from '../../src/activity/transcripts/timestamp.ts';
import { runs } from '../support/property.ts';
import { PROJECT, sandbox, settings } from '../support/sandbox.ts';
import { addSample, failure, readFigures, readSample, SAMPLES, session, success, transcriptFolder } from './support.ts';

const SAMPLE_NAMES = fs.readdirSync(SAMPLES).filter((name) => /^\d/.test(name));

function rewriteTranscripts(box, rewriteLine) {
  const folder = box.at(transcriptFolder(box));
  for (const name of fs.readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.jsonl'))) {
    const lines = fs.readFileSync(path.join(folder, name), 'utf8').trimEnd().split('\n');
    fs.writeFileSync(path.join(folder, name), `${lines.map(rewriteLine).join('\n')}\n`);
  }
  fs.rmSync(box.at('home/.cache'), { recursive: true, force: true });
}

const reverseKeys = (_, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;

test.each(SAMPLE_NAMES)('%s gives the same figures when it is parsed in place of skimmed', (sample) => {
  const box = sandbox({ [PROJECT]: readSample('settings.json') });
  addSample(box, sample);
  const expected = readFigures(box);
  rewriteTranscripts(box, (line) => ` ${line}\r`);
  expect(readFigures(box)).toEqual(expected);
  rewriteTranscripts(box, (line) => JSON.stringify(JSON.parse(line, reverseKeys)));
  expect(readFigures(box)).toEqual(expected);
});

test('a skimmed call passes the same `if` as a parsed one, however long or strange its text is', () => {
  const hook = (rule) => ({ type: 'command', command: `./${rule.length}.sh`, if: rule });
  const box = sandbox({
    [PROJECT]: settings(['PreToolUse', hook('Bash(echo é*)')], ['PostToolUseFailure', hook('Write(src/*.ts)')]),
  });
  const lines = session(box).prompt('Go');
  const decoy = { content: [{ type: 'text' }], stop_reason: 'end_turn', cwd: '/elsewhere' };
  for (const text of ['', 'é'.repeat(700), 'x'.repeat(9000), '}],"stop_reason":"end_turn"']) {
    for (const extra of [undefined, decoy]) {
      lines.call('Bash', { command: `echo é '${text}'`, extra }).call('Bash', { command: `ls '${text}'`, extra });
      for (const file_path of ['src/é.ts', 'a.ts'])
        lines.call('Write', { file_path, content: text, extra }, { error: `Exit code 1\n${text}` });
    }
  }
  lines.save();
  const expected = readFigures(box);
  expect(expected.hooks).toMatchObject([{ matched: 8 }, { matched: 8 }]);
  rewriteTranscripts(box, (line) => ` ${line}`);
  expect(readFigures(box)).toEqual(expected);
});

test('a timestamp is read as Date.parse reads it', () => {
  const iso = fc.date({ noInvalidDate: true }).map((date) => date.toISOString());
  const nearby = fc.nat(1e7).map((offset) => new Date(1.8e12 + offset).toISOString());
  const odd = fc.constantFrom('2027-01-02T07:46:21Z', '2027-13-02T07:46:21.160Z', '2027-01-02T07:46:21.160+01:00', 'x');
  const property = fc.property(fc.oneof(iso, nearby, odd), (text) => Object.is(parseTimestamp(text), Date.parse(text)));
  fc.assert(property, runs(500));
});

test('a value of the wrong type, anywhere in a line, is no error', () => {
  const box = sandbox({ [PROJECT]: readSample('settings.json') });
  const wrong = fc.constantFrom(null, -1, 1e300, '', 'x', true, [], [null], {}, { toString: 1 });
  const property = fc.property(fc.integer({ min: 3, max: 17 }), wrong, (every, value) => {
    addSample(box, '2.1.358-interactive');
    let count = 0;
    rewriteTranscripts(box, (line) => JSON.stringify(JSON.parse(line, (_, own) => (++count % every ? own : value))));
    for (const { matched, totalMs } of readFigures(box).hooks) {
      expect(matched).toBeLessThanOrEqual(5);
      expect(totalMs).toBeGreaterThanOrEqual(0);
    }
  });
  fc.assert(property, runs(40));
});

test('text that quotes a hook line, broken lines and a huge line change no count', () => {
  const box = sandbox({ [PROJECT]: settings(['PostToolUse', './é.sh']) });
  const after = [failure('./é.sh')];
  const quoted = session(box).bash('x', { after }).take();
  const nested = quoted
    .trimEnd()
    .split('\n')
    .map((line) => `{"type":"progress","data":${line}}\n`);
  const lines = session(box)
    .prompt(quoted)
    .bash(quoted, { output: quoted, after })
    .raw(`${nested.join('')}\n\0\0\nnull\n[1]\n${quoted.slice(0, 200)}\n${'x'.repeat(5e6)}\n`)
    .bash('cat big', { output: '\u0001"é'.repeat(1e6), after: [failure('./é.sh', `start ${'\\'.repeat(3e6)}`)] })
    .save();
  const rest = lines.bash('ls', { after }).take();
  lines.raw(rest.slice(0, -20)).save();
  expect(readFigures(box).hooks).toMatchObject([{ matched: 3, failed: 2 }]);
  lines.raw(rest.slice(-20, -1)).save();
  expect(readFigures(box).hooks).toMatchObject([{ matched: 3, failed: 3 }]);
});

test('a call whose result is lost does not hide the waiting of later calls', () => {
  const box = sandbox({ [PROJECT]: settings(['PostToolUse', './a.sh']) });
  const lines = session(box).prompt('Go').save();
  const [call] = lines.bash('lost').take().split('\n');
  lines.raw(`${call}\n`).repeat(3, () => lines.bash('ls', { after: [success('./a.sh', 100)] }));
  lines.save();
  expect(readFigures(box).waitMs).toBe(300);
});

test('several calls in one line, and their results in one line, all count', () => {
  const box = sandbox({ [PROJECT]: settings(['PostToolUse', './a.sh']) });
  const [call, result] = session(box).bash('ls').take().trimEnd().split('\n').map(JSON.parse);
  call.message.content.push({ ...call.message.content[0], id: 'second' });
  result.message.content.push({ ...result.message.content[0], tool_use_id: 'second' });
  session(box)
    .prompt('Go')
    .raw(`${JSON.stringify(call)}\n${JSON.stringify(result)}\n`)
    .save();
  expect(readFigures(box).hooks).toMatchObject([{ matched: 2 }]);
});

test("a block is its hook's even if the command has brackets", () => {
  const command = '[ -e x ] || { echo "[guard]: no" >&2; exit 2; }';
  const box = sandbox({ [PROJECT]: settings(['PreToolUse', command]) });
  session(box)
    .bash('a', { error: `PreToolUse:Bash hook error: [${command}]: [guard]: no\n`, before: [success('./other.sh')] })
    .bash('b', { error: 'PreToolUse:Bash hook error: [policy] see [docs]: no' })
    .save();
  expect(readFigures(box)).toMatchObject({
    hooks: [{ blocked: 1 }],
    gone: [{ blocked: 0 }],
    unattributed: [{ blocked: 1 }],
  });
});

test('a shortened line is valid JSON with the start of each string, however it is split', () => {
  const unit = fc.constantFrom('a', '"', '\\', '\u0001', 'u', '\n');
  const property = fc.property(fc.array(unit, { minLength: 1, maxLength: 7 }), fc.nat(5000), (units, size) => {
    const long = units.join('').repeat(20_000);
    const bytes = Buffer.from(JSON.stringify({ long, after: [long, 'short'] }));
    const shortener = new LineShortener();
    for (let start = 0; start < bytes.length; start += size + 100)
      shortener.add(bytes.subarray(start, start + size + 100));
    const result = JSON.parse(shortener.finish());
    expect(result).toEqual({ long: long.slice(0, 16_384), after: [long.slice(0, 16_384), 'short'] });
  });
  fc.assert(property, runs(20));
});

test('a name counts though a transcript rewrites its newline, and a debug log its secret', () => {
  const url = 'https://example.invalid/?token=abc';
  const box = sandbox({ [PROJECT]: settings(['PreToolUse', 'one\n\ttwo'], ['PreToolUse', `curl ${url}`]) });
  const start = Date.now() - 60_000;
  const { id } = session(box, { start })
    .bash('ls', { before: [failure(`curl ${url}`), failure('one␤␉two')] })
    .save();
  const logRun = (time, ending) =>
    `${new Date(time).toISOString()} [DEBUG] Hooks: PreToolUse:Bash [curl https://example.invalid/?token=[REDACTED][REDACTED] ${ending}\n`;
  const log =
    logRun(start + 2000, 'finished with status 1 (20ms)') + logRun(start + 9000, 'finished with status 0 (9ms)');
  box.write(`home/.claude/debug/${id}.txt`, log);
  expect(readFigures(box)).toMatchObject({ hooks: [{ failed: 1 }, { recorded: 2, failed: 1 }], gone: [] });
});

test.each([20, 31])('a block does not take the logged run of a failure beside it (%i ms)', (blockMs) => {
  const box = sandbox({ [PROJECT]: settings(['PostToolUse', './a.sh']) });
  const start = Date.now() - 60_000;
  const block = { type: 'hook_blocking_error', blockingError: { command: './a.sh', blockingError: 'No' } };
  const { id } = session(box, { start })
    .bash('ls', { after: [block, failure('./a.sh', 'broken', 20)] })
    .save();
  const logRun = (time, ending) =>
    `${new Date(time).toISOString()} [DEBUG] Hooks: PostToolUse:Bash [./a.sh] finished with status ${ending}\n`;
  box.write(
    `home/.claude/debug/${id}.txt`,
    logRun(start + 2980, `0 (${blockMs}ms)`) + logRun(start + 2990, '1 (20ms)'),
  );
  expect(readFigures(box).hooks).toMatchObject([{ recorded: 2, timed: 2, failed: 1, blocked: 1 }]);
});

test('a failure is paired with the logged failure, not with a silent run that took as long', () => {
  const box = sandbox({ [PROJECT]: settings(['PostToolUse', './a.sh']) });
  const start = Date.now() - 60_000;
  const { id } = session(box, { start })
    .bash('ls', { after: [failure('./a.sh', 'broken', 20)] })
    .save();
  const logRun = (time, status) =>
    `${new Date(time).toISOString()} [DEBUG] Hooks: PostToolUse:Bash [./a.sh] finished with status ${status} (20ms)\n`;
  box.write(`home/.claude/debug/${id}.txt`, logRun(start + 2980, 1) + logRun(start + 2990, 0));
  expect(readFigures(box).hooks).toMatchObject([{ recorded: 2, failed: 1 }]);
});

test.each([
  [2, 1],
  [0, 0],
])('an invalid answer in a debug log counts only if it is clear whose it is (beside exit %i)', (status, failed) => {
  const box = sandbox({ [PROJECT]: settings(['UserPromptSubmit', './a.sh'], ['UserPromptSubmit', './b.sh']) });
  const { id } = session(box).prompt('Go').save();
  const log = [
    `[DEBUG] Hooks: UserPromptSubmit [./a.sh] finished with status ${status} (19ms)`,
    '[DEBUG] Hooks: UserPromptSubmit [./b.sh] finished with status 0 (20ms)',
    `[ERROR] ${JSON.stringify('Hook UserPromptSubmit (UserPromptSubmit) error: status code 0\nstderr:\nInvalid')}`,
  ];
  const time = new Date(Date.now() - 60_000).toISOString();
  box.write(`home/.claude/debug/${id}.txt`, log.map((line) => `${time} ${line}\n`).join(''));
  expect(readFigures(box).hooks).toMatchObject([{ failed: 0 }, { recorded: 1, failed }]);
});

test('a prompt that is blocked in JSON is known by the output after the run, though two hooks ended together', () => {
  const box = sandbox({ [PROJECT]: settings(['UserPromptSubmit', './a.sh'], ['UserPromptSubmit', './b.sh']) });
  const timestamp = new Date(Date.now() - 60_000).toISOString();
  const content = 'UserPromptSubmit operation blocked by hook:\nNo\n\nOriginal prompt: Go';
  const { id } = session(box)
    .raw(`${JSON.stringify({ type: 'system', content, uuid: 'one', timestamp })}\n`)
    .save();
  const answer = '{"decision":"block","reason":"No"}';
  const log = [
    `Hooks: Checking first line for async: ${answer}`,
    'Hooks: UserPromptSubmit [./a.sh] finished with status 0 (19ms)',
    JSON.stringify(`Hook UserPromptSubmit (UserPromptSubmit) success:\n${answer}`),
    'Hooks: UserPromptSubmit [./b.sh] finished with status 0 (20ms)',
  ];
  box.write(`home/.claude/debug/${id}.txt`, log.map((line) => `${timestamp} [DEBUG] ${line}\n`).join(''));
  expect(readFigures(box)).toMatchObject({ hooks: [{ blocked: 1 }, { recorded: 1, blocked: 0 }], unattributed: [] });
});

const writeDebugLog = (box, id, entries) =>
  box.write(
    `home/.claude/debug/${id}.txt`,
    entries.map(([time, text]) => `${new Date(time).toISOString()} [DEBUG] Hooks: ${text}\n`).join(''),
  );

test('a deny that either of two logged runs may have printed is no third run', () => {
  const box = sandbox({ [PROJECT]: settings(['PreToolUse', './a.sh'], ['PreToolUse', './b.sh']) });
  const start = Date.now() - 60_000;
  const { id } = session(box, { start }).bash('ls', { error: 'PreToolUse:Bash hook error: No' }).save();
  writeDebugLog(box, id, [
    [start + 1980, 'Checking first line for async: {"hookSpecificOutput":{"permissionDecision":"deny"}}'],
    [start + 1981, 'PreToolUse:Bash [./a.sh] finished with status 0 (20ms)'],
    [start + 1982, 'PreToolUse:Bash [./b.sh] finished with status 0 (21ms)'],
  ]);
  const ran = { recorded: 1, blocked: 0 };
  expect(readFigures(box)).toMatchObject({ hooks: [ran, ran], unattributed: [{ recorded: 0, blocked: 1 }] });
});

test('a success from just before the debug log began does not take the line of a failure', () => {
  const box = sandbox({ [PROJECT]: settings(['PreToolUse', './a.sh']) });
  const start = Date.now() - 60_000;
  const { id } = session(box, { start })
    .bash('ls', { before: [success('./a.sh', 20), failure('./a.sh', 'broken', 20)] })
    .save();
  writeDebugLog(box, id, [[start + 3000, 'PreToolUse:Bash [./a.sh] finished with status 1 (20ms)']]);
  expect(readFigures(box).hooks).toMatchObject([{ recorded: 2, failed: 1 }]);
});

test('a success from just before the debug log began does not take the line of a block', () => {
  const box = sandbox({ [PROJECT]: settings(['PreToolUse', './a.sh']) });
  const start = Date.now() - 60_000;
  const { id } = session(box, { start })
    .bash('ls', { before: [success('./a.sh', 20)], error: 'PreToolUse:Bash hook error: [./a.sh]: No' })
    .save();
  writeDebugLog(box, id, [[start + 3000, 'PreToolUse:Bash [./a.sh] finished with status 2 (20ms)']]);
  expect(readFigures(box).hooks).toMatchObject([{ recorded: 2, blocked: 1 }]);
});
