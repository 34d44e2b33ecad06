// What the globals and built-in modules of Node, Bun and Deno do.
import { toSet } from '../../system/collections.ts';
import { changeDirectory } from '../analysis/file-uses.ts';
import { parseJson, stringifyJson } from '../analysis/json.ts';
import { joinPaths, mapText, toStrings, toTexts } from '../analysis/text.ts';
import {
  type CallArguments,
  constant,
  EMPTY_TEXT,
  library,
  list,
  listOfAny,
  literalText,
  mapItems,
  NONE,
  object,
  onlyNumber,
  positional,
  text,
  texts,
  UNKNOWN,
  union,
  type Value,
  type ValueItem,
} from '../analysis/values.ts';
import { callValue, harmless, identity, inert, mapping, procedure, selecting, table } from '../code/calls.ts';
import { mergeInto, spreadItems, toEntryList } from '../code/collection-methods.ts';
import { computedCode, defer, exiting, option, printing, probing, usingFiles } from '../code/effects.ts';
import { allFields, findField, getElements, getKeys, getMember, setMember } from '../code/members.ts';
import { parseNodeArguments } from '../code/option-parsers.ts';
import { type CallHandler, type Library, type LibraryCall, makeCall, type Runtime } from '../code/runtime.ts';
import * as symbolic from '../symbolic.ts';
import { DATA } from '../symbolic.ts';
import { callbackIn, first } from './arguments.ts';
import { FILE_FUNCTIONS, readFile } from './files.ts';
import { requireModule } from './imports.ts';
import { PATH_FUNCTIONS } from './paths.ts';
import { PROCESS_FUNCTIONS } from './processes.ts';

/** Input arrives as one chunk, before the end. */
function onStdin({ runtime, analysis, argument }: LibraryCall): Value {
  const [event, callback = []] = [literalText(argument(0)), argument(1)];
  if (event === 'data' || event === 'line') callValue(runtime, callback, positional(analysis.readStdin(true)));
  else if (event === 'readable') callValue(runtime, callback, positional());
  else defer(runtime, callback, [UNKNOWN], event === 'end' || event === 'close');
  return library('process.stdin');
}

/** The executor is followed at once, with the callbacks that it sets up, so that what it resolves to is known. */
function newPromise({ runtime, argument }: LibraryCall): Value {
  const results: Value[] = [];
  const resolve = ({ positional: [value = NONE] }: CallArguments) => {
    results.push(value);
    return NONE;
  };
  const { isAwaiting } = runtime;
  runtime.isAwaiting = true;
  callValue(
    runtime,
    argument(0) ?? [],
    positional([{ kind: 'function', call: resolve }], [{ kind: 'function', call: () => NONE }]),
  );
  runtime.isAwaiting = isAwaiting;
  return results.length > 0 ? union(...results) : UNKNOWN;
}

const later: CallHandler = (call) => {
  defer(call.runtime, callbackIn(call), [UNKNOWN], false);
  return UNKNOWN;
};

const onObjects =
  (take: typeof getKeys): CallHandler =>
  (call) =>
    listOfAny(mapItems(first(call), (item) => (item.kind === 'object' ? take(item) : inert(call))));

function newMap(call: LibraryCall): Value {
  const pairs = call.argument(0) ? getElements(call.runtime, first(call)) : [];
  return [{ ...object(), others: mapItems(pairs, (pair) => (pair.kind === 'list' && pair.items[1]) || UNKNOWN) }];
}

/** A stream calls back once the text is written. */
const writeTo =
  (stream: 'stdout' | 'stderr'): CallHandler =>
  (call) => {
    printing(stream)(call);
    return later(call);
  };

/** The console prints through the stream's `write`, which the script may have replaced. */
const logTo =
  (stream: 'stdout' | 'stderr'): CallHandler =>
  (call) => {
    const write = call.runtime.replaced.get(`process.${stream}.write`)?.value;
    const isConsole = write?.some((item) => item.kind === 'library' && item.name.startsWith('console.'));
    return write && !isConsole ? callValue(call.runtime, write, call.args) : writeTo(stream)(call);
  };

const onProcess: CallHandler = (call) => {
  if (literalText(first(call)) !== 'exit') return later(call);
  const { runtime, analysis, argument } = call;
  runtime.exitHandlers.push({
    run: () => callValue(runtime, argument(1) ?? [], positional(text(symbolic.STATUS))),
    covered: analysis.control.path ? undefined : { start: analysis.facts.exits.length, override: 'exit' },
  });
  return UNKNOWN;
};

const toJsonValue = ({ runtime }: LibraryCall, item: ValueItem): Value =>
  item.kind === 'object' && findField(item, 'toJSON')
    ? callValue(runtime, getMember(runtime, [item], 'toJSON'), positional())
    : [item];

const isStdin = (item: ValueItem): boolean => item.kind === 'library' && /^(process|Bun|Deno)\.stdin\b/.test(item.name);

function resolveModule(call: LibraryCall): Value {
  if (toStrings(first(call)).every((name) => name.startsWith('.'))) return joinPaths(call.subject, first(call));
  requireModule(call.runtime, first(call), call.subject);
  return UNKNOWN;
}

function defineProperty({ runtime, argument }: LibraryCall): void {
  const value = option(argument(2), 'value') ?? callValue(runtime, option(argument(2), 'get') ?? [], positional());
  setMember(runtime, argument(0) ?? [], literalText(argument(1)), value);
}

const FUNCTIONS = table<CallHandler>([
  ['require', (call) => requireModule(call.runtime, first(call), call.subject)],
  ['require.resolve', resolveModule],
  ['module.createRequire', (call) => library('require', mapText(first(call), symbolic.parentPath))],
  ['console.log console.info console.debug', logTo('stdout')],
  ['console.error console.warn', logTo('stderr')],
  ['process.stdout.write', writeTo('stdout')],
  ['process.stderr.write', writeTo('stderr')],
  ['process.on process.once', onProcess],
  ['process.exit Deno.exit', exiting],
  ['process.cwd Deno.cwd', ({ analysis }) => analysis.readVariable('PWD', false)],
  ['process.chdir', procedure((call) => changeDirectory(call.analysis, first(call)))],
  ['Deno.env.get', ({ analysis, argument }) => analysis.readVariable(literalText(argument(0)) ?? DATA, true)],
  ['process.stdin.on process.stdin.once process.stdin.addListener', onStdin],
  ['process.stdin.setEncoding process.stdin.resume process.openStdin', () => library('process.stdin')],
  ['Bun.stdin.text Bun.readableStreamToText stream.consumers.text', ({ analysis }) => analysis.readStdin()],
  ['process.stdin.read', ({ analysis }) => analysis.readStdin(true)],
  [
    'fs.readSync',
    (call) => (onlyNumber(first(call)) === 0 ? harmless({ ...call, subject: call.analysis.readStdin(true) }) : UNKNOWN),
  ],
  ['Bun.stdin.json stream.consumers.json', ({ analysis }) => parseJson(analysis.readStdin())],
  ['Response', (call) => (first(call).some(isStdin) ? library('Bun.stdin') : harmless(call))],
  ['Bun.stdin.stream', () => library('process.stdin')],
  [
    'readline.createInterface',
    ({ argument }) =>
      option(argument(0), 'input')?.some((item) => item.kind === 'library' && item.name === 'process.stdin')
        ? library('process.stdin')
        : UNKNOWN,
  ],
  ['setTimeout setInterval setImmediate queueMicrotask process.nextTick #stream.on', later],
  ['JSON.parse', (call) => parseJson(first(call))],
  ['JSON.stringify', (call) => stringifyJson(mapItems(first(call), (item) => toJsonValue(call, item)))],
  ['Promise', newPromise],
  ['util.parseArgs', parseNodeArguments],
  ['String', (call) => toTexts(call.argument(0) ?? EMPTY_TEXT)],
  [
    'Promise.resolve Promise.all Object.freeze structuredClone Buffer.from String.raw url.fileURLToPath url.pathToFileURL decodeURIComponent path.toNamespacedPath util.promisify',
    identity,
  ],
  ['Promise.race Promise.any Buffer.concat', (call) => getElements(call.runtime, first(call))],
  ['Set', (call) => (call.argument(0) ? selecting(call) : listOfAny([]))],
  [
    'Array.from',
    (call) =>
      call.argument(1)
        ? mapping(call.runtime, call.argument(1) ?? [], getElements(call.runtime, first(call)))
        : selecting(call),
  ],
  ['Map Object.fromEntries', newMap],
  ['Object.keys', onObjects(getKeys)],
  ['Object.values', onObjects(allFields)],
  ['Object.entries', (call) => toEntryList(first(call))],
  [
    'Object.assign',
    ({ runtime, args }) => args.positional.reduce((target, source) => mergeInto(runtime, target, source)),
  ],
  ['Object.defineProperty', procedure(defineProperty)],
  ['Boolean Array.isArray path.isAbsolute', inert],
  ['eval Function', computedCode],
]);

const HARMLESS = `#file #stream Math Date Number Symbol BigInt RegExp Array Object String Intl Reflect Promise WeakMap WeakSet Buffer Error
  Uint8Array Int32Array SharedArrayBuffer Atomics TextDecoder TextEncoder AbortController AbortSignal URLSearchParams Headers
  Response fetch parseInt parseFloat isNaN isFinite encodeURIComponent encodeURI btoa atob clearTimeout clearInterval performance
  console assert buffer crypto dns events http https net os perf_hooks querystring readline string_decoder timers tty util zlib
  process.stdin process.stdout process.stderr process.env process.kill process.hrtime process.uptime process.memoryUsage
  process.getuid process.version process.versions process.platform fs.close fs.closeSync fs.readSync fs.fstatSync fs.fsyncSync Bun.sleep`;

function argv({ analysis: { program } }: Runtime): Value {
  const script = program.script ? [text(symbolic.toSelfPath(program.script))] : [];
  return list([text(program.runner), ...script, ...program.args.map(texts)]);
}

const asSubject =
  (behaviour: CallHandler): CallHandler =>
  (call) =>
    toStrings(call.subject).every((path) => path === DATA || path === symbolic.DOWNLOAD)
      ? harmless(call)
      : behaviour(makeCall(call.runtime, positional(call.subject), []));

export const JAVASCRIPT_LIBRARY: Library = {
  functions: new Map([...FUNCTIONS, ...PATH_FUNCTIONS, ...FILE_FUNCTIONS, ...PROCESS_FUNCTIONS]),
  values: table<(runtime: Runtime) => Value>([
    ['process.argv Bun.argv', argv],
    ['Deno.args', ({ analysis }) => list(analysis.program.args.map(texts))],
    ['process.execPath', ({ analysis }) => text(analysis.program.runner === 'bun' ? 'bun' : 'node')],
    ['require.main process.mainModule', ({ shared }) => shared.get('require.main') ?? UNKNOWN],
    ['process.stdin.fd', () => constant(0)],
    ['process.stdout.fd Bun.stdout', () => constant(1)],
    ['process.stderr.fd Bun.stderr', () => constant(2)],
    ['process.stdin[]', ({ analysis }) => analysis.readStdin()],
    [
      'process.platform process.pid process.ppid process.arch process.stdin.isTTY process.stdout.isTTY NaN Infinity',
      () => UNKNOWN,
    ],
    ['path.sep path.posix.sep', () => text('/')],
    ['path.delimiter', () => text(':')],
    ['os.EOL', () => text('\n')],
    [
      'Bun.main Deno.mainModule',
      (runtime) => getElements(runtime, list(spreadItems(runtime, argv(runtime)).slice(1, 2))),
    ],
  ]),
  environments: new Set(['process.env', 'Bun.env']),
  harmless: toSet(HARMLESS),
  notHarmless: new Set(['Reflect.apply', 'Reflect.construct', 'util.getCallSites', 'Error.prepareStackTrace']),
  // `Bun.file(path)` stands for its path.
  textMethods: table<CallHandler>([
    ['text json arrayBuffer', asSubject(readFile)],
    ['exists', asSubject(probing)],
    ['writer', asSubject(usingFiles('write'))],
  ]),
  textProperties: table<(value: Value) => Value>([['pathname href', (value) => value]]),
};
