import { memoizeBounded, toSet } from '../../system/collections.ts';
import type { Condition } from '../analysis/conditions.ts';
import { toTexts } from '../analysis/text.ts';
import type { Value } from '../analysis/values.ts';
import type { Flow } from '../facts.ts';
import { DATA } from '../symbolic.ts';

/** A program that is about to start, from a shell or from other code. */
export type Invocation = {
  readonly argv: readonly Value[];
  /** What is piped into it. Without this, it shares the stdin of the process that starts it. */
  readonly stdin?: Value;
  /** Variables that are set for it alone. */
  readonly env?: ReadonlyMap<string, Value>;
  readonly flow: Flow;
  /** Whether its failure is expected or hidden. */
  readonly isOptional: boolean;
  /** The words of the wrappers that have been taken off. */
  readonly wrapping?: readonly string[];
  /** The version or tag that was taken off its name. */
  readonly version?: string;
  /** A shell follows the code of `bash -c` in place, where its words can be found and replaced. */
  runShellCode?(code: Value, args: readonly Value[], invocation: Invocation): InvocationResult;
};

export type InvocationResult = {
  /** What it prints. Undefined if that is nothing, or is recorded with the script that it runs. */
  readonly output?: Value;
  /** The condition that it succeeds. */
  readonly status: Condition;
};

/** One text that stands for an argument, for telling options from operands. */
export function argumentText(value: Value): string {
  const texts = toTexts(value);
  const chosen = texts.length === 1 ? texts[0] : texts.find(({ text }) => text !== '' && text !== DATA);
  return chosen?.text ?? DATA;
}

export type ParsedArguments = {
  readonly operands: readonly Value[];
  /** Each option by its name, with clusters taken apart. One that takes no value has none. */
  readonly options: readonly { readonly name: string; readonly value?: Value }[];
};

/** Option names with spaces between them, as the tables of programs have them. */
export const toNameSet = memoizeBounded(toSet);

/** Splits arguments as GNU programs do. `valued` lists the options that take a value, with spaces between. */
export function parseArguments(args: readonly Value[], valued: string): ParsedArguments {
  const takesValue = toNameSet(valued);
  const operands: Value[] = [];
  const options: { name: string; value?: Value }[] = [];
  for (let index = 0; index < args.length; index++) {
    const argument = args[index] as Value;
    const word = argumentText(argument);
    const rest = (start: number): Value => [{ kind: 'text', text: word.slice(start) }];
    if (word === '--') {
      operands.push(...args.slice(index + 1));
      break;
    }
    if (!word.startsWith('-') || word === '-') operands.push(argument);
    else if (takesValue.has(word)) options.push({ name: word, value: args[++index] });
    else if (word.startsWith('--')) {
      const equals = word.indexOf('=');
      options.push(equals < 0 ? { name: word } : { name: word.slice(0, equals), value: rest(equals + 1) });
    } else {
      for (let at = 1; at < word.length; at++) {
        const name = `-${word[at]}`;
        const value = takesValue.has(name) ? (at + 1 < word.length ? rest(at + 1) : args[++index]) : undefined;
        options.push({ name, value });
        if (takesValue.has(name)) break;
      }
    }
  }
  return { operands, options };
}
