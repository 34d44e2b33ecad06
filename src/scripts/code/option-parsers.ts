// What `argparse` and `util.parseArgs` make of the arguments. Only the options that are plainly given are known.
import type { Variable } from '../analysis/conditions.ts';
import {
  constant,
  literalText,
  type ObjectValue,
  object,
  onlyText,
  text,
  UNKNOWN,
  type Value,
} from '../analysis/values.ts';
import { isLiteral } from '../symbolic.ts';
import { harmless } from './calls.ts';
import { option } from './effects.ts';
import { type CallHandler, type LibraryCall, makeCall } from './runtime.ts';

/** Without flags it is a positional argument. One of kind `other` does more than store what it is given. */
type Parameter = {
  readonly name: string;
  readonly flags: readonly string[];
  readonly kind: 'value' | 'switch' | 'other';
};

const PLAIN_SETTINGS = new Set(['help', 'metavar', 'required', 'default', 'choices', 'dest', 'action']);

/** Stops at the first word that it is not sure of. */
function parseGiven({ analysis }: LibraryCall, parameters: readonly Parameter[]): ObjectValue {
  const variables = new Map<string, Variable>();
  const words = analysis.program.args.map(([word = '', ...others]) => (others.length === 0 ? word : undefined));
  const positionals = parameters.filter(({ flags }) => flags.length === 0);
  for (let word = words.shift(); word && isLiteral(word); word = words.shift()) {
    const [, flag, attached] = /^(-[^=]*)(?:=(.*))?$/s.exec(word) ?? [];
    const parameter = flag ? parameters.find(({ flags }) => flags.includes(flag)) : positionals.shift();
    if (!parameter || parameter.kind === 'other') break;
    if (parameter.kind === 'switch') {
      variables.set(parameter.name, { value: constant(true) });
      continue;
    }
    const value = flag ? (attached ?? words.shift()) : word;
    if (value === undefined || !isLiteral(value)) break;
    variables.set(parameter.name, { value: text(value) });
  }
  // Unlike fields, a module's variables decide the tests that read them.
  return { ...object(), role: 'module', variables, others: UNKNOWN };
}

function toParameter({ args: { positional, named } }: LibraryCall): Parameter {
  const names = positional.map((value) => literalText(value) ?? '');
  const flags = names.filter((name) => name.startsWith('-'));
  const longest = flags.find((flag) => flag.startsWith('--')) ?? names[0] ?? '';
  const name = literalText(named.get('dest')) ?? longest.replace(/^-+/, '').replaceAll('-', '_');
  const action = named.has('action') ? literalText(named.get('action')) : 'store';
  const isPlain = [...named.keys()].every((key) => PLAIN_SETTINGS.has(key));
  if (isPlain && action === 'store') return { name, flags, kind: 'value' };
  return { name, flags, kind: isPlain && action === 'store_true' ? 'switch' : 'other' };
}

export const createArgumentParser: CallHandler = (creation) => {
  const parameters: Parameter[] = [];
  const method = (run: CallHandler): Value => [
    { kind: 'function', call: (args) => run(makeCall(creation.runtime, args, [])) },
  ];
  const parser = object({
    add_argument: method((call) => {
      parameters.push(toParameter(call));
      return harmless(call);
    }),
    add_subparsers: method((call) => {
      parameters.push({ name: '', flags: [], kind: 'other' });
      return harmless(call);
    }),
    parse_args: method((call) => (call.argument(0, 'args') ? harmless(call) : [parseGiven(call, parameters)])),
  });
  harmless(creation);
  return [{ ...parser, role: 'module' }];
};

export const parseNodeArguments: CallHandler = (call) => {
  const [options] = option(call.argument(0), 'options') ?? [];
  const result = harmless(call);
  if (options?.kind !== 'object' || option(call.argument(0), 'args')) return result;
  const parameters = Array.from(options.fields, ([name, settings]): Parameter => {
    const kind = onlyText(option(settings, 'type')) === 'string' ? 'value' : 'switch';
    const flags = [`--${name}`, `-${literalText(option(settings, 'short')) ?? `-${name}`}`];
    return { name, flags, kind: option(settings, 'multiple') ? 'other' : kind };
  });
  return [{ ...object({ values: [parseGiven(call, parameters)] }), role: 'instance' }];
};
