// Expands words: variables, substitutions, `~`, globs, and the split into fields.

import { useFile, withWildcards } from '../analysis/file-uses.ts';
import { ScriptSource } from '../analysis/source.ts';
import { concat, expandHome, mapText, toTexts, trim } from '../analysis/text.ts';
import {
  EMPTY_TEXT,
  isDownload,
  onlyText,
  type Text,
  text,
  texts,
  UNKNOWN,
  union,
  type Value,
} from '../analysis/values.ts';
import { DOWNLOAD, hasHole, SELF, WILDCARD } from '../symbolic.ts';
import { asCaptured, asChoice } from './flow.ts';
import { elementAt, expandParameter, isWholeArray, readParameter } from './parameters.ts';
import { isKnownDialect } from './pitfalls.ts';
import type { Shell } from './shell.ts';
import { forEachChild, type ParsedScript, type SyntaxNode, type Word, type WordPart } from './syntax.ts';

/** Marks the blanks in an unquoted expansion, at which the word is split. It is a noncharacter too. */
const SPLIT = '\ufdef';

type Expansion = {
  readonly shell: Shell;
  readonly isQuoted: boolean;
  /** Set for a word of a command, which is split into fields and may be a path. */
  readonly word?: Word;
  readonly splits?: boolean;
};

/** A word that stays one value, as in an assignment or a test. */
export function expandWord(shell: Shell, word: Word, isQuoted = true): Value {
  return recordWord(shell, word, () => expandWhole({ shell, isQuoted, word }, word));
}

/** Each list of fields that a word may become. */
export function expandFields(shell: Shell, word: Word): Value[][] {
  const array = findWholeArray(word);
  if (array) {
    expandWord(shell, word);
    return readParameter(shell, array).map((item) => {
      if (item.kind !== 'list') return [[item]];
      return item.isExact ? item.items : [union(...item.items)];
    });
  }
  let fields: Value[][] = [];
  recordWord(shell, word, () => {
    const value = expandWhole({ shell, isQuoted: false, word, splits: true }, word);
    const mayVanish = word.parts?.every(({ type }) => type.endsWith('Expansion')) === true;
    const choices = toTexts(value);
    if (choices.some((choice) => choice.text.includes(WILDCARD)) && word.parts?.some(({ type }) => type === 'Glob')) {
      useFile(shell.analysis, 'list', value);
    }
    const isWhole = choices.every((choice) => !choice.text.includes(SPLIT)) && !(mayVanish && onlyText(value) === '');
    fields = isWhole
      ? [[value]]
      : choices.map((choice) =>
          choice.text.includes(SPLIT)
            ? choice.text.split(SPLIT).filter(Boolean).map(text)
            : choice.text
              ? [[choice]]
              : [],
        );
    return isWhole ? value : mapText(value, (content) => content.replaceAll(SPLIT, ' '));
  });
  return fields;
}

/** The text of a heredoc. */
export const expandText = (shell: Shell, parts: readonly WordPart[]): Value =>
  expandParts({ shell, isQuoted: true }, parts, EMPTY_TEXT);

/** Runs the substitutions in a node whose value does not matter, such as arithmetic. */
export function expandInside(shell: Shell, node: SyntaxNode): void {
  forEachChild(node, (child) => {
    if (child.type === 'Script') substitute(shell, child);
    else if (child.type === 'SimpleExpansion' || child.type === 'ParameterExpansion')
      expandPart({ shell, isQuoted: true }, child);
    else expandInside(shell, child);
  });
  const target =
    node.type === 'ArithmeticUnary' ? node.operand : node.type === 'ArithmeticBinary' ? node.left : undefined;
  const changes = 'operator' in node && /^(\+\+|--|[-+*/]?=)$/.test(node.operator);
  if (changes && target?.type === 'ArithmeticWord') shell.assign(target.value, UNKNOWN);
}

function recordWord(shell: Shell, word: Word, expand: () => Value): Value {
  return shell.outline ? shell.outline.word(word, expand) : expand();
}

/** The name in `"$@"` or `"${name[@]}"`, if that is the whole word. */
function findWholeArray({ parts }: Word): string | undefined {
  const outer = parts?.length === 1 ? parts[0] : undefined;
  const part = outer?.type === 'DoubleQuoted' && outer.parts.length === 1 ? outer.parts[0] : outer;
  if (part?.type === 'SimpleExpansion') return part.text === '$@' || part.text === '$*' ? '@' : undefined;
  return part?.type === 'ParameterExpansion' && isWholeArray(part) && !part.operation && !part.prefix
    ? part.parameter
    : undefined;
}

function expandWhole(expansion: Expansion, word: Word): Value {
  const { analysis } = expansion.shell;
  const joined = word.parts ? expandParts(expansion, word.parts, EMPTY_TEXT) : text(word.value);
  const value = !word.text.startsWith('~') ? joined : /^~([/\\]|$)/.test(word.text) ? expandHome(joined) : UNKNOWN;
  analysis.noteOwnPlace(value);
  return expansion.word === word
    ? withSpelling(value, () => analysis.source.spelling(word.pos, word.end, 'word'))
    : value;
}

/** Notes where a path is written, unless that is known already. */
function withSpelling(value: Value, spell: () => Text['spelling']): Value {
  const item = value[0];
  const isNewPath = value.length === 1 && item?.kind === 'text' && !item.spelling && item.text.includes('/');
  return isNewPath && !hasHole(item.text) && !item.text.startsWith(SELF) ? [{ ...item, spelling: spell() }] : value;
}

function expandParts(expansion: Expansion, parts: readonly WordPart[], start: Value): Value {
  const { shell, word, isQuoted } = expansion;
  let value = start;
  for (const part of parts) {
    const slash = part.type === 'Literal' && part.text === part.value ? part.value.lastIndexOf('/') : -1;
    if (part.type === 'DoubleQuoted' || part.type === 'LocaleString') {
      value = expandParts({ shell, word, isQuoted: true }, part.parts, value);
    } else if (word && slash > 0 && part.end < word.end - 1) {
      // The folder before a computed name can be replaced by itself.
      const isInQuotes = isQuoted && !word.parts?.includes(part);
      const spell = () =>
        shell.analysis.source.spelling(word.pos, part.pos + slash, isInQuotes ? 'quoted-prefix' : 'prefix');
      const folder = concat(value, text(part.text.slice(0, slash)));
      value = concat(
        withSpelling(word.text.startsWith('~') ? expandHome(folder) : folder, spell),
        text(part.text.slice(slash)),
      );
    } else value = concat(value, expandPart(expansion, part));
  }
  return value;
}

function expandPart(expansion: Expansion, part: WordPart): Value {
  const { shell, isQuoted } = expansion;
  const splitting = (value: Value) =>
    expansion.splits && !isQuoted ? mapText(value, (content) => content.replace(/\s+/g, SPLIT)) : value;
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return text(part.value);
    case 'DoubleQuoted':
    case 'LocaleString':
      return expandParts({ shell, isQuoted: true }, part.parts, EMPTY_TEXT);
    case 'Glob':
    case 'ExtendedGlob':
      return text(WILDCARD);
    case 'BraceExpansion':
      return /^\{[^{}$`]*,[^{}$`]*\}$/.test(part.text)
        ? withWildcards(texts(part.text.slice(1, -1).split(',')))
        : UNKNOWN;
    case 'SimpleExpansion': {
      const name = part.text.slice(1);
      shell.outline?.variable(part, name, isQuoted);
      return splitting(elementAt(readParameter(shell, name), name === '@' || name === '*' ? undefined : 0));
    }
    case 'ParameterExpansion': {
      const { operation } = part;
      if (isBadSubstitution(shell, part)) {
        shell.outline?.variable(part, '', isQuoted);
        shell.analysis.pitfall({ kind: 'bad-substitution', text: part.text });
        return UNKNOWN;
      }
      shell.outline?.variable(
        part,
        part.parameter,
        isQuoted,
        operation?.type === 'Default' ? operation.operand.text : undefined,
      );
      const expandOperand = (operand: Word) =>
        shell.withFlow(asChoice(shell.flow), () => expandWhole({ shell, isQuoted }, operand));
      const value = expandParameter(shell, part, expandOperand);
      if (operation?.type === 'Default' && operation.operand.text.replace(/["']/g, '') !== '')
        shell.analysis.markChecked(part.parameter);
      return splitting(withOperandSpelling(shell, part, value));
    }
    case 'CommandExpansion':
      return splitting(part.script ? trim(substitute(shell, part.script)) : UNKNOWN);
    case 'ProcessSubstitution': {
      // In `>( )`, stdin is what is written there.
      const input = part.operator === '>' ? UNKNOWN : shell.streams.input;
      return text(part.script && isDownload(substitute(shell, part.script, input)) ? DOWNLOAD : '/dev/fd/63');
    }
    case 'ArithmeticExpansion':
      expandInside(shell, part);
      return UNKNOWN;
  }
}

/** `${a.b}` and `${{ a }}`. Claude Code itself fills in a plugin's `${user_config.name}`. */
function isBadSubstitution(
  shell: Shell,
  { parameter, operation }: Extract<WordPart, { type: 'ParameterExpansion' }>,
): boolean {
  const isMalformed = operation?.type === 'Unknown' && /^[.{]/.test(operation.operator);
  return isMalformed && parameter !== 'user_config' && isKnownDialect(shell);
}

/** The default in `${HOOKS:-$CLAUDE_PROJECT_DIR/.claude/hooks}` can be replaced by itself. */
function withOperandSpelling(
  shell: Shell,
  { operation }: Extract<WordPart, { type: 'ParameterExpansion' }>,
  value: Value,
): Value {
  if (operation?.type !== 'Default' || value.length !== 2) return value;
  const { pos, end } = operation.operand;
  return [
    ...value.slice(0, 1),
    ...withSpelling(value.slice(1), () => shell.analysis.source.spelling(pos, end, 'word')),
  ];
}

/** What a substitution prints. */
export function substitute(shell: Shell, script: ParsedScript, input = shell.streams.input): Value {
  const { analysis, outline, isAssigning } = shell;
  const word = outline?.current;
  if (outline) outline.current = undefined;
  // A command that only assigns has the exit code of its substitution.
  const flow = isAssigning ? { ...shell.flow, isCaptured: true } : asCaptured(shell.flow);
  const follow = () => shell.withFlow(flow, () => shell.capture(() => shell.run(script), input));
  const { offset } = analysis;
  // Backticks with escapes are parsed from a decoded copy, which has no place in the original text.
  const copy =
    script.source === undefined
      ? undefined
      : new ScriptSource(script.source, analysis.source.file, { firstLine: analysis.site.line, isDerived: true });
  const { output, status } = copy ? shell.inOtherText(copy, follow) : follow();
  analysis.offset = offset;
  shell.isAssigning = isAssigning;
  shell.lastStatus = status;
  if (outline) outline.current = word;
  return output;
}
