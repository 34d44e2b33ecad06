import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { measurePlainText, measureWidth, splitGraphemes } from '../../src/system/width.ts';
import { runs } from '../support/property.ts';

const segmenter = new Intl.Segmenter();

test('each character that is measured without string-width gets the width that it gives', () => {
  const characters = Array.from({ length: 0x20000 }, (_, point) => String.fromCodePoint(point));
  const plain = characters
    .flatMap((character) => [character, `${character}\ufe0f`])
    .filter((text) => measurePlainText(text) !== undefined);
  expect(plain).toEqual(expect.arrayContaining(['ж', '語', '한', '✅', '⚠️', '🚀']));
  expect(plain.filter((text) => measurePlainText(text) !== stringWidth(text))).toEqual([]);
});

test('what joins characters is left to Unicode segmentation', () => {
  const piece = fc.constantFrom(...'aж語か한✅⚠👍👩💻🇯🇵1', ...'\ufe0f\u200d\u0301\u3099\u11a8\u20e3\u{1f3fd}');
  const property = fc.property(fc.array(piece, { maxLength: 6 }), (pieces) => {
    const text = pieces.join('');
    expect(measureWidth(text)).toBe(stringWidth(text));
    expect(splitGraphemes(text)).toEqual([...segmenter.segment(text)].map(({ segment }) => segment));
  });
  fc.assert(property, runs(1000));
});
