// The values of `$name`, `$1` and `${name%pattern}`.
import { matchesInOrder } from '../../system/glob.ts';
import { falsyPart, truthyPart } from '../analysis/conditions.ts';
import { applyUnknownTransform, replaceText } from '../analysis/strings.ts';
import { mapText, toStrings, toTexts } from '../analysis/text.ts';
import {
  deriveUnknownData,
  EMPTY_TEXT,
  exactItems,
  literalText,
  mapItems,
  onlyText,
  type Text,
  text,
  UNKNOWN,
  union,
  type Value,
  type ValueItem,
} from '../analysis/values.ts';
import * as symbolic from '../symbolic.ts';
import { WILDCARD } from '../symbolic.ts';
import type { Shell } from './shell.ts';
import type { ParameterExpansionPart, ParameterRemoveOperation, Word } from './syntax.ts';

const RUN_TIME_VARIABLES = new Set([
  '$',
  '!',
  '-',
  '_',
  'RANDOM',
  'SECONDS',
  'LINENO',
  'PPID',
  'BASHPID',
  'UID',
  'EUID',
  'OSTYPE',
  'BASH_REMATCH',
  'BASH_VERSION',
  'EPOCHSECONDS',
]);
const MAX_MATCHED_LENGTH = 500;

/** A variable as it is stored: an array or the arguments are a list. */
export function readParameter(shell: Shell, name: string, hasDefault = false): Value {
  const { analysis } = shell;
  const { control, source } = analysis;
  if (name === '0') return shell.name;
  if (name === 'BASH_SOURCE') return source.file ? text(symbolic.toSelfPath(source.file)) : EMPTY_TEXT;
  if (name === '@' || name === '*') return control.read(shell.frame.args);
  if (name === '#') return text(String(exactItems(control.read(shell.frame.args))?.length ?? symbolic.DATA));
  if (/^\d+$/.test(name)) return elementAt(control.read(shell.frame.args), Number(name) - 1);
  if (name === '?' || name === 'PIPESTATUS') return text(symbolic.STATUS);
  if (RUN_TIME_VARIABLES.has(name)) return UNKNOWN;
  const local = shell.findLocal(name);
  return local ? control.read(local) : analysis.readVariable(name, hasDefault);
}

/** Any element, if `index` is undefined. A plain value is an array of one. */
export function elementAt(value: Value, index: number | undefined): Value {
  return mapItems(value, (item) => {
    if (item.kind !== 'list') return [item];
    return item.isExact && index !== undefined
      ? (item.items[index] ?? EMPTY_TEXT)
      : union(...item.items, item.isExact && item.items.length > 0 ? [] : EMPTY_TEXT);
  });
}

export const isWholeArray = ({ parameter, index }: Pick<ParameterExpansionPart, 'parameter' | 'index'>): boolean =>
  ['@', '*'].includes(index?.text ?? parameter);

export function expandParameter(shell: Shell, part: ParameterExpansionPart, expand: (word: Word) => Value): Value {
  const { analysis } = shell;
  const { parameter, index, prefix, operation } = part;
  const stored = readParameter(shell, parameter, operation?.type === 'Default');
  const position = isWholeArray(part) ? undefined : index ? Number(literalText(expand(index))) : 0;
  const named = elementAt(stored, Number.isNaN(position) ? undefined : position);
  if (prefix === '#') return deriveUnknownData(named);
  const value = prefix ? readIndirectly(shell, part, named) : named;
  switch (operation?.type) {
    case undefined:
      return value;
    case 'Default': {
      if (operation.operator.endsWith('?')) return truthyPart(value).length > 0 ? truthyPart(value) : UNKNOWN;
      const [set, unset] = [truthyPart(value), falsyPart(value)];
      if (operation.operator.endsWith('+'))
        return union(set.length > 0 ? expand(operation.operand) : [], unset.length > 0 ? EMPTY_TEXT : []);
      const result = unset.length > 0 ? union(set, expand(operation.operand)) : value;
      if (operation.operator.endsWith('=')) shell.assign(parameter, result);
      return result;
    }
    case 'Remove':
      return removePattern(shell, value, operation, expand(operation.operand));
    case 'Replace':
      return replaceText(
        analysis,
        value,
        expand(operation.pattern),
        expand(operation.replacement),
        operation.operator === '//',
      );
    default:
      return isWholeArray(part) ? value : applyUnknownTransform(analysis, value);
  }
}

/** `${!name}` is the variable that `name` names, and `${!array[@]}` lists keys. */
function readIndirectly(shell: Shell, part: ParameterExpansionPart, names: Value): Value {
  if (isWholeArray(part)) return UNKNOWN;
  const read = (name: string) => (/^\w+$/.test(name) ? elementAt(readParameter(shell, name), 0) : UNKNOWN);
  return union(...toStrings(names).map(read));
}

function removePattern(
  shell: Shell,
  value: Value,
  { operator, operand }: ParameterRemoveOperation,
  pattern: Value,
): Value {
  const whole = operator + operand.text;
  if (whole === '##*/') return mapText(value, symbolic.baseName);
  if (whole === '%/*') return mapText(value, symbolic.parentPath);
  if (whole === '%/') return value;
  const glob = onlyText(pattern)?.replaceAll('*', WILDCARD);
  const isPatternKnown = glob !== undefined && !symbolic.hasHole(glob.replaceAll(WILDCARD, '')) && !/[?[]/.test(glob);
  return mapItems(toTexts(value), (item: ValueItem) => {
    const content = (item as Text).text;
    if (!isPatternKnown || symbolic.hasHole(content) || content.length > MAX_MATCHED_LENGTH) {
      const isExtension = operator.startsWith('%') && toStrings(pattern).every((each) => each.startsWith('.'));
      return isExtension && symbolic.hasHole(content)
        ? mapText([item], symbolic.withoutExtension)
        : applyUnknownTransform(shell.analysis, [item]);
    }
    const rest = cut(content, glob.split(WILDCARD), operator);
    // Without its start, a script's own path is no longer followed.
    if (operator.startsWith('#') && rest !== content && rest.includes('/'))
      return applyUnknownTransform(shell.analysis, [item]);
    return mapText([item], () => rest);
  });
}

/** Takes the shortest or longest match off the start (`#`, `##`) or the end (`%`, `%%`). */
function cut(content: string, pieces: readonly string[], operator: string): string {
  const lengths = Array.from({ length: content.length + 1 }, (_, length) => length);
  if (operator.length === 2) lengths.reverse();
  for (const length of lengths) {
    const at = operator.startsWith('#') ? length : content.length - length;
    const [start, end] = [content.slice(0, at), content.slice(at)];
    if (matchesInOrder(operator.startsWith('#') ? start : end, pieces)) return operator.startsWith('#') ? end : start;
  }
  return content;
}
