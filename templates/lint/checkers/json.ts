import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { type Checker, faulty, PASSED } from '../check.ts';

/** Files whose readers accept comments and trailing commas. */
const LENIENT = [
  /\.(?:jsonc|code-workspace|code-snippets)$/,
  /\/(?:\.vscode|\.devcontainer|\.zed|\.cursor|zed|tsconfigs?|typescript-config|config\/rush|(?:Code|Cursor|VSCodium)[^/]*\/User)\//,
  /\/(?:[^/]*[.-])?(?:[tj]sconfig|devcontainer|appsettings|language-configuration|color-theme)(?:[.-][^/]*)?\.json$/,
  /\/\.?(?:(?:eslint|oxlint|oxfmt|babel|swc|jshint|mocha|lua)rc|babel\.config|markdownlint|c[sS]pell|dprint)(?:\.[^/]*)?\.json$/,
  /\/(?:deno|turbo|nx|project|angular|rush|tslint|typedoc|tsdoc|api-extractor|pyrightconfig|wrangler|renovate|launchSettings|global|opencode)\.json$/,
];

export const json: Checker = ({ file, text }) => {
  try {
    JSON.parse(text);
    return PASSED;
  } catch {
    // Its message does not always say where, and it knows nothing of comments.
  }
  const isLenient = LENIENT.some((kind) => kind.test(file.replaceAll('\\', '/')));
  const errors: ParseError[] = [];
  parse(text, errors, { disallowComments: !isLenient, allowTrailingComma: isLenient, allowEmptyContent: isLenient });
  const [first] = errors;
  if (!first) return PASSED;

  const before = text.slice(0, first.offset).split('\n');
  const column = (before.at(-1)?.length ?? 0) + 1;
  const problem = printParseErrorCode(first.error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  const excerpt = text.slice(Math.max(0, first.offset - 60), first.offset + 60);
  return faulty('The JSON parser', `${file}:${before.length}:${column}: ${problem}, near:\n${excerpt}`);
};
