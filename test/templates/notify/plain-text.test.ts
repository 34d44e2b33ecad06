import { expect, test } from 'vitest';
import { summarizeMarkdown } from '../../../templates/notify/plain-text.ts';

test.each([
  ['**Fixed** the `cart` and *both* ~~old~~ __tests__.', 'Fixed the cart and both old tests.'],
  ['***Done:*** **`a.ts`** is **_very_ new**', 'Done: a.ts is very new'],
  ['## Summary\n\n- **Added** a test\n- More', 'Summary: Added a test'],
  ['# Done! #\n### Changes\nTwo files.', 'Done! Two files.'],
  ['## Summary', 'Summary'],
  ['**Summary**\n\nFixed it.', 'Summary: Fixed it.'],
  ['I changed:\n\n- the cart\n- more', 'I changed: the cart'],
  ['> [!NOTE]\n> Careful', 'Careful'],
  ['**Note:**use **a**/**b** in **v2**.Next', 'Note:use a/b in v2.Next'],
  ['Moved **/api/users** to **src/**', 'Moved /api/users to src/'],
  ['> - [x] See [the docs](https://example.com/a_(b)) ![plot](a.png)', 'See the docs plot'],
  ['Open <https://example.com/_a_>', 'Open https://example.com/_a_'],
  ['---\n```sh\n# rm *.a *.b\n```', '# rm *.a *.b'],
  ['| File | **State** |\n|---|---|', 'File, State'],
  ['Use ``a `b` c``, `**kwargs**` and \\*stars\\*', 'Use a `b` c, **kwargs** and *stars*'],
  ['```\n```', ''],
])('turns %j into %j', (markdown, text) => {
  expect(summarizeMarkdown(markdown)).toBe(text);
});

test.each([
  'Renamed my_old_name to MY_NEW_NAME in src/__init__.py and __main__.py',
  '2 * 3 * 4 is 2*3*4',
  'Matches src/**/*.ts and lib/**/*.js, *.md or *.txt',
  '#12 is fixed in C:\\new\\101, ~/a and ~/b',
  '-1 is Array<T>[0] (or not)',
  '1. First',
  '2**3**4 is f(**a, **b)',
  'Ignores **/*.ts and **/*.js',
])('leaves %j alone', (text) => {
  expect(summarizeMarkdown(text)).toBe(text);
});
