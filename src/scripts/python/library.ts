// What Python's built-in functions, its standard library and a few common packages do.

import { toSet } from '../../system/collections.ts';
import { compare, toRegexText } from '../analysis/comparisons.ts';
import { toValue, truthyPart } from '../analysis/conditions.ts';
import { changeDirectory, useFile } from '../analysis/file-uses.ts';
import { parseJson, stringifyJson } from '../analysis/json.ts';
import { replaceText } from '../analysis/strings.ts';
import { joinPaths, mapText, toStrings } from '../analysis/text.ts';
import {
  library,
  list,
  literalText,
  NONE,
  object,
  positional,
  text,
  texts,
  UNKNOWN,
  union,
  type Value,
  type ValueItem,
} from '../analysis/values.ts';
import { callValue, harmless, identity, inert, procedure, table } from '../code/calls.ts';
import { mergeInto } from '../code/collection-methods.ts';
import { computedCode, defer, exiting, usingFiles } from '../code/effects.ts';
import { getElements, getIndex, setMember } from '../code/members.ts';
import { createArgumentParser } from '../code/option-parsers.ts';
import { type CallHandler, type Library, type LibraryCall, makeCall, type Runtime } from '../code/runtime.ts';
import { splitText } from '../code/text-methods.ts';
import { isLiteral, TEMP, toSelfPath, VARIABLE } from '../symbolic.ts';
import { COLLECTION_FUNCTIONS } from './collections.ts';
import { searchPath } from './imports.ts';
import { LOADING_FUNCTIONS } from './loading.ts';
import { PATH_FUNCTIONS, PATH_METHODS, PATH_PROPERTIES, replaceMethod } from './paths.ts';
import { PROCESS_FUNCTIONS } from './processes.ts';
import { STREAM_FUNCTIONS } from './streams.ts';

const isNamed = (name: string) => (item: ValueItem) => item.kind === 'library' && item.name === name;

const getVariable: CallHandler = ({ analysis, argument }) => {
  const fallback = argument(1, 'default');
  const names = toStrings(argument(0, 'key') ?? UNKNOWN);
  const value = union(
    ...names.map((name) => (isLiteral(name) ? analysis.readVariable(name, fallback !== undefined) : text(VARIABLE))),
  );
  if (toStrings(fallback ?? []).some((each) => each !== '') && fallback !== NONE)
    for (const name of names) analysis.markChecked(name);
  const isSet = toStrings(value).every((each) => each !== '' && each !== VARIABLE);
  return isSet ? value : union(truthyPart(value), fallback ?? (truthyPart(value).length > 0 ? [] : NONE));
};

const setVariable: CallHandler = ({ runtime, argument }) => {
  setMember(runtime, library('os.environ'), literalText(argument(0)), argument(1) ?? UNKNOWN);
  return argument(1) ?? UNKNOWN;
};

/** The result may be `None`, or a match with its groups. */
const searchText: CallHandler = (call) => {
  const match = compare(call.analysis, call.argument(1, 'string') ?? UNKNOWN, call.argument(0) ?? UNKNOWN);
  return match.truth === false ? NONE : union(toValue(match), inert(call));
};

function temporaryPath({ analysis, args }: LibraryCall): Value {
  const path = joinPaths(args.named.get('dir') ?? text(TEMP), UNKNOWN);
  useFile(analysis, 'write', path);
  return path;
}

/** A function that wraps another, such as `lru_cache`, with or without options of its own. */
const decorator: CallHandler = ({ argument }) =>
  argument(0)?.some(({ kind }) => kind === 'function' || kind === 'object')
    ? (argument(0) as Value)
    : library('#decorator');

const partial: CallHandler = ({
  runtime,
  args: {
    positional: [callee = UNKNOWN, ...bound],
    named,
  },
}) => [
  {
    kind: 'function',
    call: (args) =>
      callValue(runtime, callee, {
        positional: [...bound, ...args.positional],
        named: new Map([...named, ...args.named]),
      }),
  },
];

const startThread: CallHandler = ({ runtime, args: { named }, argument }) => {
  const [given] = named.get('args') ?? [];
  defer(runtime, named.get('target') ?? argument(1) ?? [], given?.kind === 'list' ? given.items : [], false);
  return UNKNOWN;
};

const loggerWithFile =
  (index: number): CallHandler =>
  ({ analysis, argument }) => {
    const file = argument(index, 'filename');
    if (file) useFile(analysis, 'write', file);
    return UNKNOWN;
  };

/** The file comes after what is spoken. */
const saveSpeech: CallHandler = (call) =>
  usingFiles('write')(makeCall(call.runtime, positional(call.argument(1) ?? UNKNOWN), []));

const FUNCTIONS = table<CallHandler>([
  ['sys.exit exit quit SystemExit', exiting],
  ['os._exit', (call) => call.analysis.withExitOverride(undefined, () => exiting(call))],
  ['argparse.ArgumentParser', createArgumentParser],
  ['json.loads orjson.loads', ({ argument }) => parseJson(argument(0) ?? UNKNOWN)],
  ['json.dumps orjson.dumps', ({ argument }) => stringifyJson(argument(0) ?? UNKNOWN)],
  ['os.getenv os.environ.get os.environ.pop', getVariable],
  ['os.environ.setdefault os.putenv', setVariable],
  ['os.environ.update', ({ runtime, argument }) => mergeInto(runtime, library('os.environ'), argument(0) ?? [])],
  ['os.environ.copy', () => library('os.environ')],
  ['os.chdir', procedure(({ analysis, argument }) => changeDirectory(analysis, argument(0) ?? UNKNOWN))],
  ['os.open', (call) => usingFiles(call.argument(1)?.every(isNamed('os.O_RDONLY')) ? 'read' : 'write')(call)],
  ['shlex.split', (call) => splitText(makeCall(call.runtime, positional(), call.argument(0) ?? UNKNOWN))],
  [
    'shlex.quote textwrap.dedent copy.copy copy.deepcopy asyncio.run asyncio.wait_for importlib.util.module_from_spec importlib.reload vars types.MappingProxyType io.TextIOWrapper #decorator',
    identity,
  ],
  ['typing.cast', ({ argument }) => argument(1) ?? UNKNOWN],
  ['tempfile.gettempdir', () => text(TEMP)],
  ['tempfile.mkdtemp tempfile.mktemp tempfile.TemporaryDirectory', temporaryPath],
  ['tempfile.mkstemp', (call) => list([UNKNOWN, temporaryPath(call)])],
  [
    'tempfile.NamedTemporaryFile tempfile.TemporaryFile',
    (call) => [{ ...object({ name: temporaryPath(call) }), role: 'instance' }],
  ],
  ['logging.basicConfig', loggerWithFile(-1)],
  [
    'logging.FileHandler logging.handlers.RotatingFileHandler logging.handlers.TimedRotatingFileHandler logging.handlers.WatchedFileHandler',
    loggerWithFile(0),
  ],
  ['sqlite3.connect', (call) => (literalText(call.argument(0)) === ':memory:' ? UNKNOWN : usingFiles('write')(call))],
  ['shelve.open dbm.open filelock.FileLock', usingFiles('write')],
  [
    'xml.etree.ElementTree.parse py_compile.compile winsound.PlaySound playsound.playsound pygame.mixer.Sound pygame.mixer.music.load linecache.getline',
    usingFiles('read'),
  ],
  ['elevenlabs.save', saveSpeech],
  ['configparser.ConfigParser configparser.RawConfigParser', () => library('#config')],
  [
    '#config.read',
    procedure(({ runtime, analysis, argument }) =>
      useFile(analysis, 'read', getElements(runtime, argument(0) ?? UNKNOWN), true),
    ),
  ],
  ['exec eval globals locals', computedCode],
  [
    'getattr',
    ({ runtime, argument }) =>
      union(getIndex(runtime, argument(0) ?? UNKNOWN, argument(1) ?? UNKNOWN), argument(2) ?? []),
  ],
  [
    'setattr',
    procedure(({ runtime, argument }) =>
      setMember(runtime, argument(0) ?? [], literalText(argument(1)), argument(2) ?? UNKNOWN),
    ),
  ],
  [
    'dataclasses.dataclass functools.lru_cache functools.cache contextlib.contextmanager contextlib.asynccontextmanager enum.unique typing.final typing.overload',
    decorator,
  ],
  ['functools.wraps', () => library('#decorator')],
  ['functools.partial', partial],
  ['threading.Thread threading.Timer', startThread],
  [
    'atexit.register',
    ({
      runtime,
      args: {
        positional: [handler = UNKNOWN, ...rest],
      },
    }) => {
      runtime.exitHandlers.push({ run: () => callValue(runtime, handler, positional(...rest)) });
      return handler;
    },
  ],
  [
    'len isinstance issubclass hasattr bool all type repr hash id callable os.path.isabs logging.getLogger re.escape',
    inert,
  ],
  ['re.search re.match re.fullmatch', searchText],
  ['fnmatch.fnmatch', ({ analysis, argument }) => toValue(compare(analysis, argument(0) ?? [], argument(1) ?? []))],
  ['re.compile', ({ argument }) => mapText(argument(0) ?? UNKNOWN, toRegexText)],
  ['#file.write', procedure(({ analysis, argument }) => analysis.write(argument(0) ?? UNKNOWN))],
  ['re.sub', (call) => (literalText(call.argument(1)) === '/' ? (call.argument(2) ?? UNKNOWN) : harmless(call))],
]);

const HARMLESS = `dict list set tuple str int float bytes bytearray complex range sum abs round divmod pow ord chr hex oct bin format slice object compile
  dir ascii Exception BaseException KeyboardInterrupt StopIteration #file #buffer #config
  __future__ abc argparse array ast base64 binascii bisect calendar codecs collections colorsys concurrent contextlib copy csv
  ctypes dataclasses datetime decimal difflib email enum errno fcntl fnmatch fractions functools gc getopt getpass grp hashlib
  heapq hmac html http.client inspect.signature io.StringIO io.BytesIO ipaddress itertools json keyword locale logging math
  mimetypes msvcrt numbers operator pickle platform pprint pwd queue random re resource secrets select shlex signal smtplib
  socket ssl stat statistics string struct textwrap time tokenize tomllib traceback types typing unicodedata urllib uuid warnings
  weakref webbrowser winsound xml zlib zoneinfo asyncio.sleep asyncio.Lock threading.Lock threading.Event threading.RLock
  importlib.util.find_spec importlib.metadata shutil.get_terminal_size shutil.disk_usage subprocess.TimeoutExpired
  subprocess.list2cmdline subprocess.CompletedProcess os.environ os.getpid os.getppid os.getuid os.geteuid os.getlogin os.uname
  os.kill os.killpg os.close os.fdopen os.fsync os.fstat os.read os.write os.isatty os.cpu_count os.urandom os.umask os.getloadavg
  os.ttyname os.setsid sys.stdin sys.stdout sys.stderr sys.exc_info sys.setrecursionlimit sys.getsizeof sys.platform sys.version
  yaml toml tomli requests httpx aiohttp urllib3 pydantic typing_extensions rich colorama termcolor anthropic openai elevenlabs
  pyttsx3 plyer psutil jsonschema dateutil pytz bashlex tiktoken pygame`;

const NOT_HARMLESS = `argparse.FileType contextlib.chdir logging.config logging.handlers.BaseRotatingHandler tokenize.open
  urllib.request.urlretrieve xml.dom xml.sax.parse xml.etree.ElementTree.ElementTree xml.etree.ElementTree.iterparse
  operator.methodcaller mimetypes.init mimetypes.read_mime_types psutil.Popen pygame.image pygame.font types.FunctionType types.ModuleType`;

/** Through these, code can find its own file in ways that are not followed. */
function findsOwnPlace({ analysis }: Runtime): Value {
  analysis.unknown('own-place');
  return UNKNOWN;
}

function argv({ analysis: { program } }: Runtime): Value {
  return list([program.script ? text(toSelfPath(program.script)) : text('-c'), ...program.args.map(texts)]);
}

export const PYTHON_LIBRARY: Library = {
  functions: new Map([
    ...FUNCTIONS,
    ...STREAM_FUNCTIONS,
    ...PROCESS_FUNCTIONS,
    ...COLLECTION_FUNCTIONS,
    ...LOADING_FUNCTIONS,
    ...PATH_FUNCTIONS,
  ]),
  values: table<(runtime: Runtime) => Value>([
    ['sys.argv', argv],
    ['#sys', () => library('sys')],
    ['sys.__stdin__', () => library('sys.stdin')],
    ['sys.__stdout__', () => library('sys.stdout')],
    ['sys.__stderr__', () => library('sys.stderr')],
    ['sys.path', searchPath],
    ['sys.executable', () => text('python3')],
    ['os.sep os.path.sep', () => text('/')],
    ['os.pardir os.path.pardir', () => text('..')],
    ['os.curdir', () => text('.')],
    ['os.pathsep', () => text(':')],
    ['os.devnull', () => text('/dev/null')],
    ['sys.stdin[]', ({ analysis }) => analysis.readStdin()],
    ['sys.platform os.name sys.version_info', () => UNKNOWN],
    ['typing.TYPE_CHECKING', () => NONE],
    ['__spec__ __loader__ sys.modules inspect.getfile inspect.stack inspect.currentframe sys._getframe', findsOwnPlace],
  ]),
  environments: new Set(['os.environ']),
  harmless: toSet(HARMLESS),
  notHarmless: toSet(NOT_HARMLESS),
  textMethods: new Map([
    ...PATH_METHODS,
    // What speech, image and table libraries call their methods that write a file.
    ...table([['save stream_to_file write_to_file save_text save_html to_csv', usingFiles('write')]]),
    ['save_to_file', saveSpeech],
    [
      'replace',
      replaceMethod(({ analysis, subject, argument }) =>
        replaceText(analysis, subject, argument(0) ?? UNKNOWN, argument(1) ?? UNKNOWN, true),
      ),
    ],
  ]),
  textProperties: PATH_PROPERTIES,
};
