// Python's standard streams, which a script may wrap or replace.
import { parseJson, stringifyJson } from '../analysis/json.ts';
import {
  type CallArguments,
  constant,
  library,
  listOfAny,
  NONE,
  onlyNumber,
  positional,
  UNKNOWN,
  union,
  type Value,
  type ValueItem,
} from '../analysis/values.ts';
import { forEachCallee, harmless, procedure, table } from '../code/calls.ts';
import { printing } from '../code/effects.ts';
import { findField, resolveLibraryName, setMember } from '../code/members.ts';
import { callMethod } from '../code/methods.ts';
import { type CallHandler, type LibraryCall, makeCall } from '../code/runtime.ts';

/** By descriptor. */
const STREAMS = ['stdin', 'stdout', 'stderr'] as const;

const findStream = (item: ValueItem) =>
  item.kind === 'library' ? STREAMS.find((name) => item.name.replace(/\.buffer$/, '') === `sys.${name}`) : undefined;

const hasMethod = (item: ValueItem, name: string): boolean => item.kind === 'object' && Boolean(findField(item, name));

/** The stream that a descriptor or a device stands for. */
export function openStream(file: Value | undefined): Value | undefined {
  const [item] = file ?? [];
  const isDevice = (name: string) => item?.kind === 'text' && item.text === `/dev/${name}`;
  const name = STREAMS[onlyNumber(file) ?? -1] ?? STREAMS.find(isDevice);
  return name && library(`sys.${name}`);
}

function printTo({ runtime, analysis }: LibraryCall, file: Value, args: CallArguments): Value {
  const stdout = resolveLibraryName(runtime, 'sys.stdout');
  // `file=None` is the default.
  const targets = union(...file.map((item) => (item.kind === 'constant' ? stdout : [item])));
  return forEachCallee(runtime, targets, (target) => {
    const stream = findStream(target);
    if (stream === 'stdout' || stream === 'stderr') return printing(stream)(makeCall(runtime, args, []));
    const content = union(...args.positional);
    if (hasMethod(target, 'write')) callMethod(runtime, [target], 'write', positional(content));
    else analysis.write(content);
    return NONE;
  });
}

const readStdin: CallHandler = ({ analysis }) => analysis.readStdin();

function loadJson({ runtime, argument }: LibraryCall): Value {
  const isFollowed = (item: ValueItem) => findStream(item) || (item.kind === 'library' && item.name === '#buffer');
  const file = argument(0)?.find(isFollowed);
  return file ? parseJson(callMethod(runtime, [file], 'read', positional())) : UNKNOWN;
}

function copyDescriptor({ runtime, analysis, argument }: LibraryCall): void {
  const name = STREAMS[onlyNumber(argument(1)) ?? -1];
  if (name) setMember(runtime, library('sys'), name, openStream(argument(0)) ?? UNKNOWN);
  else analysis.unknown('call', 'os.dup2');
}

export const STREAM_FUNCTIONS = table<CallHandler>([
  ['print', (call) => printTo(call, call.args.named.get('file') ?? NONE, call.args)],
  ['sys.stdout.write sys.stdout.buffer.write', printing('stdout')],
  ['sys.stderr.write sys.stderr.buffer.write', printing('stderr')],
  ['sys.stdin.read sys.stdin.buffer.read input', readStdin],
  ['sys.stdin.readline sys.stdin.buffer.readline', ({ analysis }) => analysis.readStdin(true)],
  ['sys.stdin.readlines', (call) => listOfAny(readStdin(call))],
  ['os.read', (call) => (onlyNumber(call.argument(0)) === 0 ? call.analysis.readStdin(true) : UNKNOWN)],
  [
    'os.write',
    (call) => printTo(call, openStream(call.argument(0)) ?? UNKNOWN, positional(call.argument(1) ?? UNKNOWN)),
  ],
  ['json.load', loadJson],
  [
    'json.dump',
    (call) => printTo(call, call.argument(1, 'fp') ?? UNKNOWN, positional(stringifyJson(call.argument(0) ?? UNKNOWN))),
  ],
  ['os.fdopen', (call) => openStream(call.argument(0)) ?? harmless(call)],
  ['os.dup2', procedure(copyDescriptor)],
  ['codecs.getwriter codecs.getreader', () => library('#decorator')],
  ['io.StringIO', (call) => (call.argument(0) ? library('#buffer', call.argument(0)) : UNKNOWN)],
  ['#buffer.read', ({ subject }) => subject],
  ...STREAMS.flatMap((name, descriptor): [string, CallHandler][] => [
    [`sys.${name}.fileno`, () => constant(descriptor)],
    [`sys.${name}.detach`, () => library(`sys.${name}`)],
  ]),
]);
