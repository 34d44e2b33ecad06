import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pack, unpack } from '../../src/scripts/packing.ts';
import { runs } from '../support/property.ts';
import { PROJECT, sandbox, settings } from '../support/sandbox.ts';

const text = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('__proto__', '0', '\ud800', 'a,b', ''));
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.oneof(text, fc.integer(), fc.constantFrom(undefined, null, true, false, 0.5)),
    fc.array(tie('value'), { maxLength: 5 }),
    fc.array(tie('value'), { maxLength: 3 }).map((items) => new Set(items)),
    fc.array(fc.tuple(text, tie('value')), { maxLength: 5 }).map(Object.fromEntries),
  ),
}));

test('packed data comes back as it was, from any place in a buffer', () => {
  const property = fc.property(fc.array(value, { maxLength: 3 }), fc.nat(3), (values, offset) => {
    const bytes = Buffer.concat([Buffer.alloc(offset), pack(Object.entries(values))]).subarray(offset);
    const readers = [...unpack(bytes).values()];
    expect(readers.toReversed().map((read) => read())).toStrictEqual(values.toReversed());
  });
  fc.assert(property, runs(300));
});

test('one object comes back as one, and two equal objects as two', () => {
  const word = { text: 'a' };
  const [first, [second], equal] = unpack(pack([['a', [word, [word], { text: 'a' }]]])).get('a')();
  expect([first === second, first === equal]).toEqual([true, false]);
});

test("a new project's facts push out those that have not changed for a month", () => {
  const folder = 'home/.cache/hookrack/scripts';
  const box = sandbox({ [PROJECT]: settings(['Stop', 'echo a']), [`${folder}/old`]: '', [`${folder}/recent`]: '' });
  const daysAgo = (days) => Date.now() / 1000 - days * 86_400;
  fs.utimesSync(box.at(folder, 'old'), daysAgo(31), daysAgo(31));
  fs.utimesSync(box.at(folder, 'recent'), daysAgo(29), daysAgo(29));
  box.run(['audit']);
  expect(fs.readdirSync(box.at(folder))).toEqual([expect.stringMatching(/^\d/), 'recent']);
});
