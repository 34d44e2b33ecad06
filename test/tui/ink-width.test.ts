import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { isNarrow } from '../../src/system/width.ts';
import { InkSegmenter } from '../../src/tui/terminal/ink-segmenter.ts';
import measureAsInk from '../../src/tui/terminal/ink-width.ts';

test('every character that is taken for narrow has one column in string-width', () => {
  const narrow = Array.from({ length: 0x3000 }, (_, code) => String.fromCodePoint(code)).filter(isNarrow);
  expect(narrow.length).toBeGreaterThan(500);
  expect(narrow.filter((character) => stringWidth(character) !== 1)).toEqual([]);
  expect([...new Intl.Segmenter().segment(narrow.join(''))]).toHaveLength(narrow.length);
});

test.each([
  '',
  'plain',
  '│\n│\n',
  'a\r\n',
  '\x1b[1m\x1b[36m▸ ● café\x1b[39m\x1b[22m',
  '\x1b[2m日本語 🙂\x1b[22m',
  'e\u0301',
])('%j is measured and split as without the shortcuts', (text) => {
  for (const options of [undefined, { countAnsiEscapeCodes: true }])
    expect(measureAsInk(text, options)).toBe(stringWidth(text, options));
  const [own, real] = [new InkSegmenter().segment(text), new Intl.Segmenter().segment(text)];
  expect([...own]).toEqual([...real]);
  expect(own.containing(2)).toEqual(real.containing(2));
});
