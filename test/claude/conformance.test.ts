// Replays what `npm run conformance -- --record` saw the real Claude Code do.
import { expect, test } from 'vitest';
import { FIXED_CASES } from '../../scripts/conformance/cases/index.mjs';
import { withLayout } from '../../scripts/conformance/layout.mjs';
import { disagreements, predict } from '../../scripts/conformance/predict.mjs';
import { randomCase } from '../../scripts/conformance/random/case.mjs';
import { readRecording } from '../../scripts/conformance/recording.mjs';
import { CHECKED_VERSION } from '../../src/claude/events.ts';

const { version, seed, fixed, random } = readRecording();
const replay = (given, fired) => withLayout(given, (layout) => disagreements(predict(layout), fired));

test('the recording is of the supported version, and of every fixed case', () => {
  expect(version).toBe(CHECKED_VERSION);
  expect(Object.keys(fixed)).toEqual(FIXED_CASES.map(({ name }) => name));
});

test.each(FIXED_CASES.map((given) => [given.name, given]))('%s', async (name, given) => {
  expect(await replay(given, fixed[name])).toEqual([]);
});

test.each(random.map((fired, index) => [index, fired]))('random settings %i', async (index, fired) => {
  expect(await replay(randomCase(seed, index), fired)).toEqual([]);
});
