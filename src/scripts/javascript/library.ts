// What the globals and built-in modules of Node, Bun and Deno do.
import { changeDirectory, listFolder, toAbsolute, toRealPath, useFile } from '../analysis/file-uses.ts';
import { parseJson, stringifyJson } from '../analysis/json.ts';
import { applyUnknownTransform } from '../analysis/strings.ts';
import { concat, joinPaths, mapText, normalize, toStrings, toTexts } from '../analysis/text.ts';
import {
  type CallArguments,
  EMPTY_TEXT,
  library,
  list,
  listOfAny,
  literalText,
  mapItems,
  NONE,
  object,
  onlyNumber,
  onlyText,
  positional,
  text,
  texts,
  UNKNOWN,
  union,
  type Value,
} from '../analysis/values.ts';
import { callBack, callValue, harmless, identity, inert, mapping, procedure, selecting, table } from '../code/calls.ts';
import { mergeInto, spreadItems, toEntryList } from '../code/collection-methods.ts';
import {
  accessForMode,
  computedCode,
  defer,
  exiting,
  isSwitchedOn,
  option,
  printing,
  probing,
  processResult,
  spawn,
  usingFiles,
} from '../code/effects.ts';
import { allFields, getElements, getKeys, setMember } from '../code/members.ts';
import { parseNodeArguments } from '../code/option-parsers.ts';
import { type CallHandler, type Library, type LibraryCall, makeCall, type Runtime } from '../code/runtime.ts';
import { joinList } from '../code/text-methods.ts';
import * as symbolic from '../symbolic.ts';
import { DATA, HOME, TEMP, WILDCARD } from '../symbolic.ts';
import { requireModule } from './imports.ts';

const first = ({ argument }: LibraryCall): Value => argument(0) ?? UNKNOWN;
const onPath =
  (change: (path: string) => string): CallHandler =>
  (call) =>
    mapText(first(call), change);
const callbackIn = ({ args }: LibraryCall): Value =>
  args.positional.find((value) => value.some(({ kind }) => kind === 'function')) ?? [];

/** Each function of `fs` comes in three forms. */
const inFs = (names: string): string => names.replace(/\w+/g, 'fs.$& fs.$&Sync fs.promises.$&');

function readFile(call: LibraryCall): Value {
  const isStdin = onlyNumber(first(call)) === 0 || onlyText(first(call)) === '/dev/stdin';
  if (!isStdin) useFile(call.analysis, 'read', first(call));
  const content = isStdin ? call.analysis.readStdin() : UNKNOWN;
  callBack(call.runtime, [callbackIn(call)], positional(UNKNOWN, content));
  return content;
}

/** A number is an open file. */
const writeFile: CallHandler = (call) => {
  const descriptor = onlyNumber(first(call));
  if (descriptor === 1 || descriptor === 2)
    return printing(descriptor === 1 ? 'stdout' : 'stderr')(
      makeCall(call.runtime, positional(call.argument(1) ?? UNKNOWN), []),
    );
  call.analysis.write(call.argument(1) ?? UNKNOWN);
  return first(call).some((item) => item.kind === 'library' && item.name === '#file')
    ? NONE
    : usingFiles('write')(call);
};

function readFolder(call: LibraryCall): Value {
  useFile(call.analysis, 'read', joinPaths(first(call), text(WILDCARD)));
  const entries = listOfAny(
    option(call.argument(1), 'withFileTypes')
      ? [{ ...object({ name: text(WILDCARD) }), role: 'instance' }]
      : text(WILDCARD),
  );
  callBack(call.runtime, [callbackIn(call)], positional(UNKNOWN, entries));
  return entries;
}

/** `path.join` does not start afresh at an absolute path. */
function join({ args }: LibraryCall): Value {
  const [start = EMPTY_TEXT, ...rest] = args.positional;
  const joined = rest.reduce(
    (path, part) =>
      joinPaths(
        path,
        mapText(part, (each) => each.replace(/^\/+/, '')),
      ),
    start,
  );
  return normalize(joined);
}

function baseName(call: LibraryCall): Value {
  const extension = onlyText(call.argument(1));
  return mapText(first(call), (path) =>
    extension ? symbolic.withoutExtension(symbolic.baseName(path)) : symbolic.baseName(path),
  );
}

function parsePath(call: LibraryCall): Value {
  const part = (change: (path: string) => string) => mapText(first(call), change);
  return [
    object({
      dir: part(symbolic.parentPath),
      base: part(symbolic.baseName),
      ext: part(symbolic.extensionName),
      name: part((path) => symbolic.withoutExtension(symbolic.baseName(path))),
      root: text('/'),
    }),
  ];
}

function newUrl(call: LibraryCall): Value {
  const base = call.argument(1);
  const isFile = toStrings(base ?? first(call)).some(symbolic.isAbsolutePath);
  if (!isFile) return harmless(call);
  if (!base) return first(call);
  // A URL that ends in a slash is a folder. Any other is a file, whose name the new path replaces.
  const folder = mapText(base, (path) => (path.endsWith('/') ? path : symbolic.parentPath(path)));
  return mapText(joinPaths(folder, first(call)), (path) =>
    symbolic.normalizePath(path).concat(/\/\.{0,2}$/.test(path) ? '/' : ''),
  );
}

const childProcess =
  (kind: 'shell' | 'program' | 'node', isSync: boolean, givesText = false): CallHandler =>
  (call) => {
    const { runtime, args } = call;
    const given =
      kind !== 'shell' && call.argument(1)?.some((item) => item.kind !== 'object' && item.kind !== 'function')
        ? call.argument(1)
        : undefined;
    const options = args.positional.findLast((value) => value.some((item) => item.kind === 'object'));
    const start = kind === 'node' ? [text('node'), first(call)] : [first(call)];
    const argv = mapItems(given ?? list([]), (item) => list([...start, ...spreadItems(runtime, [item])]));
    const usesShell = kind === 'shell' || isSwitchedOn(option(options, 'shell'));
    const isShared = toStrings(getElements(runtime, option(options, 'stdio') ?? [])).includes('inherit');
    const output = spawn(runtime, {
      command: usesShell ? joinList(runtime, argv, text(' ')) : argv,
      usesShell,
      directory: option(options, 'cwd'),
      input: option(options, 'input') ?? (isShared ? undefined : UNKNOWN),
      env: option(options, 'env'),
      isCaptured: !isShared,
    });
    if (!isSync && callbackIn(call).length > 0) defer(runtime, callbackIn(call), [UNKNOWN, output, UNKNOWN], true);
    return givesText
      ? output
      : isSync
        ? processResult(output)
        : [{ ...object({ stdout: union(output, library('#stream')) }), role: 'instance' }];
  };

function bunSpawn(call: LibraryCall): Value {
  const options = call.args.positional.findLast((value) => value.some((item) => item.kind === 'object'));
  const command = option(options, 'cmd') ?? first(call);
  return processResult(
    spawn(call.runtime, {
      command,
      usesShell: false,
      directory: option(options, 'cwd'),
      input: UNKNOWN,
      isCaptured: true,
    }),
  );
}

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

function resolveModule(call: LibraryCall): Value {
  if (toStrings(first(call)).every((name) => name.startsWith('.'))) return joinPaths(call.subject, first(call));
  requireModule(call.runtime, first(call), call.subject);
  return UNKNOWN;
}

function defineProperty({ runtime, argument }: LibraryCall): void {
  const value = option(argument(2), 'value') ?? callValue(runtime, option(argument(2), 'get') ?? [], positional());
  setMember(runtime, argument(0) ?? [], literalText(argument(1)), value);
}

function makeTemporaryFolder(call: LibraryCall): Value {
  const folder = concat(first(call), UNKNOWN);
  useFile(call.analysis, 'write', folder);
  return folder;
}

function openFile(call: LibraryCall): Value {
  useFile(call.analysis, accessForMode(call.argument(1)), first(call));
  return library('#file');
}

const FUNCTIONS = table<CallHandler>([
  ['require', (call) => requireModule(call.runtime, first(call), call.subject)],
  ['require.resolve', resolveModule],
  ['module.createRequire', (call) => library('require', mapText(first(call), symbolic.parentPath))],
  ['console.log console.info console.debug process.stdout.write', writeTo('stdout')],
  ['console.error console.warn process.stderr.write', writeTo('stderr')],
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
  ['Bun.stdin.stream', () => library('process.stdin')],
  [
    'readline.createInterface',
    ({ argument }) =>
      option(argument(0), 'input')?.some((item) => item.kind === 'library' && item.name === 'process.stdin')
        ? library('process.stdin')
        : UNKNOWN,
  ],
  ['setTimeout setInterval setImmediate queueMicrotask process.nextTick process.on process.once #stream.on', later],
  ['JSON.parse', (call) => parseJson(first(call))],
  ['JSON.stringify', (call) => stringifyJson(first(call))],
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
  ['URL url.URL', newUrl],
  ['path.join path.posix.join', join],
  [
    'path.resolve',
    (call) =>
      toAbsolute(
        call.analysis,
        call.args.positional
          .reduce((path, part) => joinPaths(path, part), EMPTY_TEXT)
          .map((item) => (onlyText([item]) === '' ? { kind: 'text', text: '.' } : item)),
      ),
  ],
  ['path.dirname path.posix.dirname', onPath(symbolic.parentPath)],
  ['path.extname', onPath(symbolic.extensionName)],
  ['path.basename path.posix.basename', baseName],
  ['path.normalize path.posix.normalize', (call) => normalize(first(call))],
  ['path.parse', parsePath],
  [
    'path.relative path.posix.relative',
    ({ analysis, argument }) => applyUnknownTransform(analysis, argument(1) ?? UNKNOWN),
  ],
  ['os.homedir', () => text(HOME)],
  ['os.tmpdir', () => text(TEMP)],
  [`${inFs('readFile')} Deno.readTextFile Deno.readTextFileSync`, readFile],
  [`${inFs('writeFile appendFile')} Bun.write Deno.writeTextFile`, writeFile],
  [inFs('write'), (call) => (onlyNumber(first(call)) === undefined ? UNKNOWN : writeFile(call))],
  [`${inFs('mkdir rm rmdir unlink chmod utimes truncate')} fs.createWriteStream`, usingFiles('write')],
  [inFs('mkdtemp'), makeTemporaryFolder],
  [inFs('rename'), usingFiles('write', 'write')],
  [inFs('copyFile cp symlink link'), usingFiles('read', 'write')],
  [`${inFs('stat lstat')} fs.createReadStream`, usingFiles('read')],
  [inFs('exists access'), probing],
  [inFs('readdir opendir'), readFolder],
  [
    inFs('glob'),
    (call) => listOfAny(listFolder(call.analysis, option(call.argument(1), 'cwd') ?? EMPTY_TEXT, first(call))),
  ],
  [`${inFs('realpath readlink')} fs.realpathSync.native`, (call) => toRealPath(call.analysis, first(call))],
  [inFs('open'), openFile],
  ['Bun.file', identity],
  ['child_process.execSync', childProcess('shell', true, true)],
  ['child_process.exec Bun.$ bun.$', childProcess('shell', false)],
  ['child_process.execFileSync', childProcess('program', true, true)],
  ['child_process.spawnSync', childProcess('program', true)],
  ['child_process.spawn child_process.execFile', childProcess('program', false)],
  ['child_process.fork', childProcess('node', false)],
  ['Bun.spawn Bun.spawnSync bun.spawn bun.spawnSync', bunSpawn],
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
  functions: FUNCTIONS,
  values: table<(runtime: Runtime) => Value>([
    ['process.argv Bun.argv', argv],
    ['Deno.args', ({ analysis }) => list(analysis.program.args.map(texts))],
    ['process.execPath', ({ analysis }) => text(analysis.program.runner === 'bun' ? 'bun' : 'node')],
    ['require.main process.mainModule', ({ shared }) => shared.get('require.main') ?? UNKNOWN],
    ['process.stdin.fd', () => [{ kind: 'constant', value: 0 }]],
    ['process.stdin[]', ({ analysis }) => analysis.readStdin()],
    [
      'process.platform process.pid process.ppid process.arch process.stdin.isTTY process.stdout.isTTY NaN Infinity',
      () => UNKNOWN,
    ],
    ['path.sep path.posix.sep', () => text('/')],
    ['path.delimiter', () => text(':')],
    ['os.EOL', () => text('\n')],
    ['globalThis.process global.process', () => library('process')],
    [
      'Bun.main Deno.mainModule',
      (runtime) => getElements(runtime, list(spreadItems(runtime, argv(runtime)).slice(1, 2))),
    ],
  ]),
  environments: new Set(['process.env', 'Bun.env']),
  harmless: new Set(HARMLESS.split(/\s+/)),
  notHarmless: new Set(['Reflect.apply', 'Reflect.construct', 'util.getCallSites', 'Error.prepareStackTrace']),
  // `Bun.file(path)` stands for its path.
  textMethods: table<CallHandler>([
    ['text json arrayBuffer', asSubject(readFile)],
    ['exists', asSubject(probing)],
    ['writer', asSubject(usingFiles('write'))],
  ]),
  textProperties: table<(value: Value) => Value>([['pathname href', (value) => value]]),
};
