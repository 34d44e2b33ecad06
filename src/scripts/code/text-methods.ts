// The methods of text, in both languages.
import { compare } from '../analysis/comparisons.ts';
import { toValue } from '../analysis/conditions.ts';
import { applyUnknownTransform, replaceText } from '../analysis/strings.ts';
import { concat, mapText, toTexts, trim } from '../analysis/text.ts';
import {
  deriveUnknownData,
  EMPTY_TEXT,
  list,
  listOfAny,
  literalText,
  mapItems,
  onlyText,
  positional,
  text,
  UNKNOWN,
  union,
  type Value,
} from '../analysis/values.ts';
import { asEscaped, hasAnchor, isLiteral } from '../symbolic.ts';
import { allArguments, callBack, table } from './calls.ts';
import type { CallHandler, LibraryCall, Runtime } from './runtime.ts';

export const same: CallHandler = ({ subject }) => subject;
export const comparing: CallHandler = ({ analysis, subject, argument }) =>
  toValue(compare(analysis, subject, argument(0) ?? []));

/** Fills the places of a format string in order, or by name. */
export function fillTemplate(call: Pick<LibraryCall, 'args' | 'analysis'>, template: Value, place: RegExp): Value {
  const { args, analysis } = call;
  return mapItems(toTexts(template), (item) => {
    const pieces = (onlyText([item]) ?? '').split(place);
    if (pieces.length === 1) analysis.losePlace(...allArguments(args));
    let next = 0;
    const valueFor = (name: string) =>
      args.named.get(name) ?? args.positional[/^\d+$/.test(name) ? Number(name) : next++] ?? UNKNOWN;
    return pieces
      .map((piece, index) => (index % 2 === 0 ? text(piece) : valueFor(piece ?? '')))
      .reduce((start, rest) => concat(start, rest));
  });
}

export const splitText: CallHandler = ({ analysis, subject, argument }) => {
  const separator = argument(0) ? literalText(argument(0)) : ' ';
  return mapItems(toTexts(subject), (item) => {
    const content = onlyText([item]) ?? '';
    const isWords = separator === ' ' && content.includes(' ');
    if (separator && (isLiteral(content) || isWords))
      return list(
        content
          .split(separator)
          .filter((piece) => piece || !isWords)
          .map(text),
      );
    // Split into lines, a path stays whole.
    return listOfAny(
      separator === '\n' || separator === ' '
        ? mapText(trim([item]), asEscaped)
        : applyUnknownTransform(analysis, [item]),
    );
  });
};

export function joinList(runtime: Runtime, value: Value, separator: Value): Value {
  return mapItems(value, (item) => {
    if (item.kind !== 'list') return applyUnknownTransform(runtime.analysis, [item]);
    const [first = EMPTY_TEXT, ...rest] = item.items;
    if (item.isExact) return rest.reduce((joined, next) => concat(concat(joined, separator), next), first);
    return concat(first, applyUnknownTransform(runtime.analysis, union(...rest, UNKNOWN)));
  });
}

const replacing =
  (isGlobal: boolean): CallHandler =>
  (call) => {
    const [from = UNKNOWN, to = UNKNOWN] = call.args.positional;
    callBack(call.runtime, [to], positional(deriveUnknownData(call.subject)));
    // A regular expression that turns backslashes into slashes leaves a path as it is.
    if (literalText(to) === '/' && !literalText(from)) return call.subject;
    return replaceText(call.analysis, call.subject, from, to, isGlobal);
  };

const changingCase =
  (change: (content: string) => string): CallHandler =>
  ({ subject }) =>
    mapText(subject, (content) => (hasAnchor(content) ? content : change(content)));

export const TEXT_METHODS = table<CallHandler>([
  ['strip lstrip rstrip trim trimStart trimEnd', ({ subject }) => trim(subject)],
  ['toString valueOf encode decode normalize copy __str__ __fspath__', same],
  ['lower toLowerCase casefold', changingCase((content) => content.toLowerCase())],
  ['upper toUpperCase', changingCase((content) => content.toUpperCase())],
  [
    'startswith endswith startsWith endsWith includes indexOf find count match search test has localeCompare is_relative_to samefile',
    comparing,
  ],
  ['replaceAll', replacing(true)],
  ['replace', (call) => replacing(call.runtime.dialect.name === 'python')(call)],
  ['split rsplit', splitText],
  ['splitlines', ({ subject }) => listOfAny(trim(subject))],
  ['format', (call) => fillTemplate(call, call.subject, /\{(\w*)(?:[!:][^{}]*)?\}/)],
  ['concat', ({ subject, args }) => args.positional.reduce((joined, next) => concat(joined, next), subject)],
  [
    'join',
    (call) =>
      call.runtime.dialect.name === 'python'
        ? joinList(call.runtime, call.argument(0) ?? UNKNOWN, call.subject)
        : call.subject,
  ],
  [
    'removesuffix',
    ({ subject, argument }) =>
      mapText(subject, (content) =>
        content.endsWith(onlyText(argument(0)) ?? '\0')
          ? content.slice(0, -(onlyText(argument(0)) ?? '').length)
          : content,
      ),
  ],
]);
