import { compare } from '../analysis/comparisons.ts';
import { dependsOn, not, toValue } from '../analysis/conditions.ts';
import { concat, joinPaths } from '../analysis/text.ts';
import { deriveUnknownData, exactItems, type ListValue, object, positional, type Value } from '../analysis/values.ts';
import { mergeInto, spreadItems } from './collection-methods.ts';
import type { Runtime } from './runtime.ts';
import type { Operator } from './syntax.ts';
import { fillTemplate } from './text-methods.ts';

const MAX_LIST_VARIANTS = 8;
/** `%s` or `%(name)s` in a Python format string. */
const PERCENT_PLACEHOLDER = /%(?:\((\w+)\))?[-\d.]*[a-z]/;

const mayBeText = (value: Value): boolean => value.some(({ kind }) => kind === 'text' || kind === 'event');
const mayBeList = (value: Value): boolean => value.some(({ kind }) => kind === 'list');
const mayBeObject = (value: Value): boolean => value.some(({ kind }) => kind === 'object');

export function applyOperator(runtime: Runtime, operator: Operator, left: Value, right: Value): Value {
  const { analysis } = runtime;
  const isPython = runtime.dialect.name === 'python';
  if (operator === 'compare') return toValue(dependsOn(left, right));
  if (operator === 'in') return toValue(compare(analysis, left, right));
  if (operator === 'not in') return toValue(not(compare(analysis, left, right)));
  if (operator === '|' && mayBeObject(left)) return mergeInto(runtime, mergeInto(runtime, [object()], left), right);
  if ((operator === '+' || operator === '|') && (mayBeList(left) || mayBeList(right)))
    return joinLists(runtime, left, right);
  if (operator === '+' && (mayBeText(left) || mayBeText(right))) return concat(left, right);
  if (operator === '/' && isPython && mayBeText(right))
    return joinPaths(left, right).map((item) => ({ ...item, isPathObject: true }));
  if (operator === '%' && isPython && mayBeText(left)) {
    const args = positional(...(exactItems(right) ?? [right]));
    return fillTemplate({ analysis, args }, left, PERCENT_PLACEHOLDER);
  }
  analysis.losePlace(left, right);
  return deriveUnknownData(left, right);
}

/** Concatenates each alternative of `left` with each of `right`, so that different command lines stay apart. */
export function joinLists(runtime: Runtime, left: Value, right: Value): Value {
  const listVariants = (value: Value) =>
    value.length <= MAX_LIST_VARIANTS && value.every(({ kind }) => kind === 'list')
      ? value.map((item) => [item])
      : [value];
  const isExact = (value: Value) => exactItems(value) !== undefined;
  return listVariants(left)
    .flatMap((start) =>
      listVariants(right).map(
        (rest): ListValue => ({
          kind: 'list',
          items: [...spreadItems(runtime, start), ...spreadItems(runtime, rest)],
          isExact: isExact(start) && isExact(rest),
        }),
      ),
    )
    .slice(0, MAX_LIST_VARIANTS ** 2);
}
