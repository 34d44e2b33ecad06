import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readRecentChances } from '../../src/activity/runs/recent.ts';
import { loadInventory } from '../../src/claude/inventory.ts';
import { runs } from '../support/property.ts';
import { PROJECT, sandbox, settings } from '../support/sandbox.ts';
import { addSample, DAY, failure, readFigures, readSample, session, transcriptFolder } from './support.ts';

const CACHE = 'home/.cache/hookrack/runs';
const findCache = (box) => box.at(CACHE, fs.readdirSync(box.at(CACHE))[0]);
const forget = (box) => fs.rmSync(box.at(CACHE), { recursive: true, force: true });
const countFailures = (box) => readFigures(box).hooks[0].failed;

function setUp(count = 3) {
  const box = sandbox({ [PROJECT]: settings(['PreToolUse', './secret-hook.sh']) });
  const fail = (lines) =>
    lines.bash('secret-command', { before: [failure('./secret-hook.sh', 'secret-error')], output: 'secret-output' });
  const lines = session(box).prompt('secret-prompt').repeat(count, fail).save();
  return { box, lines, fail };
}

test('it is private, and holds no prompt, command or output', () => {
  const { box } = setUp();
  expect(countFailures(box)).toBe(3);
  expect(fs.readFileSync(findCache(box), 'latin1')).not.toContain('secret');
  expect([findCache(box), box.at(CACHE)].map((file) => fs.statSync(file).mode & 0o077)).toEqual([0, 0]);
});

test('of a file that has grown, only the end is read', () => {
  const { box, lines, fail } = setUp(1000);
  countFailures(box);
  fail(lines).save();
  const read = vi.spyOn(fs, 'readSync');
  onTestFinished(() => read.mockRestore());
  expect(countFailures(box)).toBe(1001);
  const bytesRead = read.mock.results.reduce((sum, { value }) => sum + value, 0);
  expect(bytesRead).toBeLessThan(fs.statSync(findCache(box)).size + 20_000);
});

test('a file that is rewritten, cut or deleted is noticed', () => {
  const { box, lines, fail } = setUp();
  const text = box.read(lines.file);
  countFailures(box);
  box.write(lines.file, text.replace('hook_non_blocking_error', 'hook_non_blocking_other'));
  expect(countFailures(box)).toBe(2);
  box.write(lines.file, session(box).repeat(5, fail).take());
  expect(countFailures(box)).toBe(5);
  box.write(lines.file, fail(session(box)).take());
  expect(countFailures(box)).toBe(1);
  fs.rmSync(box.at(lines.file));
  fail(session(box)).repeat(1, fail).save();
  expect(countFailures(box)).toBe(2);
});

test("a fork's copies count once the original is deleted", () => {
  const { box, lines } = setUp();
  box.write(`${transcriptFolder(box)}/fork.jsonl`, box.read(lines.file));
  expect(countFailures(box)).toBe(3);
  fs.rmSync(box.at(lines.file));
  expect(countFailures(box)).toBe(3);
});

test('nothing of a deleted transcript stays in it', () => {
  const { box, lines } = setUp();
  countFailures(box);
  const size = fs.statSync(findCache(box)).size;
  const other = session(box)
    .repeat(50, (self, index) => self.call(`Tool${index}`, {}, { before: [failure(`./hook-${index}.sh`)] }))
    .save();
  expect(readFigures(box).gone).toHaveLength(50);
  fs.rmSync(box.at(other.file));
  expect(countFailures(box)).toBe(3);
  expect(fs.readFileSync(findCache(box), 'latin1')).not.toContain('Tool1');
  expect(fs.statSync(findCache(box)).size).toBeLessThan(size + 100);
  fs.rmSync(box.at(lines.file));
  expect(countFailures(box)).toBe(0);
  expect(fs.readdirSync(box.at(CACHE))).toEqual([]);
});

test('the cache of a project that has been left for a month is deleted', () => {
  const { box } = setUp();
  const monthAgo = new Date(Date.now() - 31 * DAY);
  box.write(`${CACHE}/left.all`, 'old');
  fs.utimesSync(box.at(CACHE, 'left.all'), monthAgo, monthAgo);
  countFailures(box);
  expect(box.exists(`${CACHE}/left.all`)).toBe(false);
});

test('the audit reuses the ends of the latest sessions until they change, and survives damage', () => {
  const { box, lines, fail } = setUp(4);
  const countChances = () => [...readRecentChances(loadInventory(box.host())).values()][0].length;
  expect(countChances()).toBe(4);
  const good = fs.readFileSync(findCache(box));
  expect(good.toString('latin1')).not.toContain('secret');
  const { ino } = fs.statSync(findCache(box));
  expect(countChances()).toBe(4);
  expect(fs.statSync(findCache(box)).ino).toBe(ino);
  fs.writeFileSync(findCache(box), good.fill(0, 0, good.indexOf('{"key"')));
  expect(countChances()).toBe(4);
  fail(lines).save();
  expect(countChances()).toBe(5);
});

test('damage anywhere in it changes no figure', () => {
  const { box } = setUp();
  // Only the records that some hook is about are read.
  const events = ['PreToolUse', 'PostToolUse', 'PostToolBatch', 'SessionStart', 'UserPromptSubmit'];
  box.write(PROJECT, settings(...events.map((event) => [event, './secret-hook.sh'])));
  const expected = readFigures(box);
  const good = fs.readFileSync(findCache(box));
  const damage = fc.tuple(fc.nat(good.length - 1), fc.integer({ min: 0, max: 255 }));
  const property = fc.property(damage, ([position, mask]) => {
    const bytes = Buffer.from(mask === 0 ? good.subarray(0, position) : good);
    if (mask !== 0) bytes[position] ^= mask;
    fs.writeFileSync(findCache(box), bytes);
    expect(readFigures(box)).toEqual(expected);
    expect(fs.readFileSync(findCache(box))).toEqual(good);
  });
  fc.assert(property, runs(40));
});

test('a cache folder that cannot be made is no error', () => {
  const { box } = setUp(5000);
  box.write(CACHE, 'a file');
  expect(countFailures(box)).toBe(5000);
});

test.each(['2.1.358-interactive', '2.1.100-interactive', '2.0.77-interactive'])(
  'reading %s as it is written, cut at any bytes, gives what one read does',
  (sample) => {
    const box = sandbox({ [PROJECT]: readSample('settings.json') });
    addSample(box, sample, { withDebugLog: true });
    const expected = readFigures(box);
    const files = fs
      .readdirSync(box.at('home/.claude'), { recursive: true })
      .filter((name) => ['.jsonl', '.txt'].includes(path.extname(name)))
      .map((name) => box.at('home/.claude', name))
      .map((file) => ({ file, bytes: fs.readFileSync(file) }));
    const property = fc.property(fc.array(fc.nat(1000), { minLength: 3, maxLength: 8 }), (cuts) => {
      forget(box);
      for (const cut of [...cuts.toSorted((a, b) => a - b), 1000]) {
        for (const { file, bytes } of files) fs.writeFileSync(file, bytes.subarray(0, (bytes.length * cut) / 1000));
        readFigures(box);
      }
      expect(readFigures(box)).toEqual(expected);
    });
    fc.assert(property, runs(15));
  },
);
