// A hash that is the same for scripts which differ only in comments and layout.
import { hashText, MAX_SCRIPT_LENGTH } from './analysis/loader.ts';
import type { Language } from './facts.ts';
import { type PythonNode, parseTree } from './python/tree.ts';
import { parse as parseShell } from './shell/syntax.ts';

/** Babel's positions, and how a literal is spelled. */
const LAYOUT_KEYS = new Set(['loc', 'extra']);
/** The source text of these may hold comments, and says nothing that their parts do not. */
const COMPOUND_WORDS = new Set(['Word', 'DoubleQuoted', 'CommandExpansion', 'Assignment']);
/** Comments that Python or its runner obeys: the encoding, and inline metadata (PEP 723). */
const PYTHON_DIRECTIVE = /^#.*coding[:=].*|^# \/\/\/ \w+\s*$[\s\S]*?^# \/\/\/\s*$/gm;
/** Formatters such as Black change these quotes, and add these commas. In a tuple, a comma may have a meaning. */
const PLAIN_SINGLE_QUOTED = /^(\w*)'([^'"\\]*)'$/;
const TAKES_TRAILING_COMMA = new Set([
  'ArgList',
  'ParamList',
  'ArrayExpression',
  'DictionaryExpression',
  'SetExpression',
]);

/** A script that does not parse, or whose language is not parsed, counts by its exact text. */
export function fingerprintScript(text: string, path: string, language: Language): string {
  try {
    const syntax = text.length <= MAX_SCRIPT_LENGTH ? toSyntaxText(text, path, language) : undefined;
    // The first line counts to its last byte: a carriage return in it keeps the script from starting.
    const shebang = /^#![^\n]*/.exec(text)?.[0] ?? '';
    return hashText(syntax === undefined ? text : shebang + syntax);
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof RangeError) return hashText(text);
    throw error;
  }
}

function toSyntaxText(text: string, path: string, language: Language): string | undefined {
  if (language === 'javascript') return stringifyTree(parseJavaScript(text, path));
  if (language === 'shell') {
    const tree = parseShell(text);
    return tree.errors?.length ? undefined : stringifyTree(tree);
  }
  if (language !== 'python') return undefined;
  const { root, errorAt } = parseTree(text);
  return errorAt === undefined ? JSON.stringify([text.match(PYTHON_DIRECTIVE), listTokens(root, text)]) : undefined;
}

/** Throws a `SyntaxError`. The analysis has a tree of its own, which leaves out too much to tell scripts apart. */
function parseJavaScript(text: string, path: string): object {
  const { parse }: typeof import('@babel/parser') = require('@babel/parser');
  return parse(text, {
    sourceType: 'unambiguous',
    allowReturnOutsideFunction: true,
    attachComment: false,
    plugins: /\.[cm]?js$/.test(path) ? [] : ['typescript', 'decorators'],
  }).program;
}

type TreeNode = {
  readonly type?: string;
  readonly parts?: unknown;
  readonly script?: unknown;
  readonly name?: unknown;
};

function stringifyTree(tree: object): string {
  return JSON.stringify(tree, function (this: TreeNode, key, value) {
    const isPosition = typeof value === 'number' && key !== 'value';
    const isCompound = COMPOUND_WORDS.has(this.type ?? '') && Boolean(this.parts ?? this.script ?? this.name);
    const isSourceText = isCompound && typeof value === 'string' && (key === 'text' || key === 'value');
    if (isPosition || isSourceText || LAYOUT_KEYS.has(key)) return undefined;
    return typeof value === 'bigint' ? `${value}` : value;
  });
}

/** Nested as the tree is, since indentation has a meaning in Python. */
function listTokens(node: PythonNode, text: string): unknown {
  const isLeaf = node.children.length === 0 && node.name !== 'Script';
  const isToken = isLeaf || node.name === 'String' || node.name === 'FormatString';
  if (isToken) return text.slice(node.pos, node.end).replace(PLAIN_SINGLE_QUOTED, '$1"$2"');
  const isDocstring = ({ name, children }: PythonNode) =>
    name === 'ExpressionStatement' && children.length === 1 && children[0]?.name === 'String';
  const code = node.children.filter((child) => !isDocstring(child) || text.includes('__doc__'));
  if (TAKES_TRAILING_COMMA.has(node.name) && code.at(-2)?.name === ',') code.splice(-2, 1);
  return code.map((child) => listTokens(child, text));
}
