// `os.path`, `pathlib` and `open`.

import { toValue } from '../analysis/conditions.ts';
import { listFolder, probeFile, toAbsolute, toRealPath, useFile, withWildcards } from '../analysis/file-uses.ts';
import { applyUnknownTransform } from '../analysis/strings.ts';
import { concat, expandHome, joinPaths, mapText, normalize, toTexts } from '../analysis/text.ts';
import { library, list, listOfAny, mapItems, onlyText, text, UNKNOWN, type Value } from '../analysis/values.ts';
import { identity, table } from '../code/calls.ts';
import { accessForMode, inspect, isSwitchedOn, probing, usingFiles } from '../code/effects.ts';
import type { CallHandler, LibraryCall } from '../code/runtime.ts';
import type { Access } from '../facts.ts';
import * as symbolic from '../symbolic.ts';
import { HOME, WILDCARD } from '../symbolic.ts';
import { openStream } from './streams.ts';

const MAX_PARENTS = 6;

const asPath = (value: Value): Value => toTexts(value).map((item) => ({ ...item, isPathObject: true }));
const asText = (value: Value): Value =>
  toTexts(value).map((item) => (item.isPathObject ? { ...item, isPathObject: false } : item));
const first = ({ argument }: LibraryCall): Value => argument(0) ?? UNKNOWN;
const joinAll = (start: Value, rest: readonly Value[]): Value =>
  rest.reduce((path, part) => joinPaths(path, part), start);
const onPath =
  (change: (path: string) => string): CallHandler =>
  (call) =>
    asText(mapText(first(call), change));
const parent = (value: Value): Value => asPath(mapText(value, symbolic.parentPath));

function open({ analysis }: LibraryCall, path: Value, mode: Value | undefined): Value {
  const stream = openStream(path);
  if (stream) return stream;
  useFile(analysis, accessForMode(mode), path);
  return library('#file');
}

const opening: CallHandler = (call) => open(call, call.argument(0, 'file') ?? UNKNOWN, call.argument(1, 'mode'));

function expandVariables({ analysis }: LibraryCall, value: Value): Value {
  return mapItems(toTexts(value), (item) => {
    const pieces = (onlyText([item]) ?? '').split(/\$\{?(\w+)\}?/);
    return pieces
      .map((piece, index) => (index % 2 === 0 ? text(piece) : analysis.readVariable(piece, false)))
      .reduce((start, rest) => concat(start, rest));
  });
}

function walk(call: LibraryCall, folder: Value): Value {
  const entry = listFolder(call.analysis, folder);
  return listOfAny(list([entry, listOfAny(text(WILDCARD)), listOfAny(text(WILDCARD))]));
}

export const PATH_FUNCTIONS = table<CallHandler>([
  ['open io.open codecs.open gzip.open aiofiles.open', opening],
  [
    'pathlib.Path pathlib.PurePath pathlib.PosixPath pathlib.PurePosixPath',
    ({ args }) => asPath(joinAll(args.positional[0] ?? text('.'), args.positional.slice(1))),
  ],
  ['pathlib.Path.cwd', ({ analysis }) => asPath(analysis.readVariable('PWD', false))],
  ['pathlib.Path.home', () => asPath(text(HOME))],
  ['os.getcwd', ({ analysis }) => analysis.readVariable('PWD', false)],
  ['str os.fspath os.fsdecode', (call) => asText(mapItems(call.argument(0) ?? text(''), inspect))],
  ['os.path.normcase', identity],
  ['os.path.join posixpath.join', (call) => asText(joinAll(first(call), call.args.positional.slice(1)))],
  ['os.path.dirname', onPath(symbolic.parentPath)],
  ['os.path.basename', onPath(symbolic.baseName)],
  [
    'os.path.split',
    (call) => list([mapText(first(call), symbolic.parentPath), mapText(first(call), symbolic.baseName)]),
  ],
  [
    'os.path.splitext',
    (call) => list([mapText(first(call), symbolic.withoutExtension), mapText(first(call), symbolic.extensionName)]),
  ],
  ['os.path.normpath posixpath.normpath', (call) => normalize(first(call))],
  ['os.path.abspath', (call) => asText(toAbsolute(call.analysis, first(call)))],
  ['os.path.realpath os.readlink', (call) => asText(toRealPath(call.analysis, first(call)))],
  ['os.path.expanduser', (call) => expandHome(first(call))],
  ['os.path.expandvars', (call) => expandVariables(call, first(call))],
  ['os.path.relpath os.path.commonpath', (call) => applyUnknownTransform(call.analysis, first(call))],
  ['os.path.exists os.path.lexists os.path.isfile os.path.isdir os.path.islink os.access', probing],
  ['os.stat os.lstat os.path.getsize os.path.getmtime os.path.getctime', usingFiles('read')],
  [
    'os.makedirs os.mkdir os.remove os.unlink os.rmdir os.removedirs os.chmod os.utime os.truncate shutil.rmtree',
    usingFiles('write'),
  ],
  ['os.rename os.replace shutil.move', usingFiles('write', 'write')],
  ['shutil.copy shutil.copy2 shutil.copyfile shutil.copytree os.symlink os.link', usingFiles('read', 'write')],
  [
    'os.listdir',
    (call) => {
      useFile(call.analysis, 'read', joinPaths(call.argument(0) ?? text('.'), text(WILDCARD)));
      return listOfAny(text(WILDCARD));
    },
  ],
  ['os.scandir', (call) => listOfAny(asPath(listFolder(call.analysis, call.argument(0) ?? text('.'))))],
  ['os.walk', (call) => walk(call, first(call))],
  [
    'glob.glob glob.iglob',
    (call) =>
      listOfAny(listFolder(call.analysis, call.args.named.get('root_dir') ?? text(''), withWildcards(first(call)))),
  ],
]);

const usingSubject =
  (access: Access): CallHandler =>
  ({ analysis, subject, args }) => {
    useFile(analysis, access, subject, isSwitchedOn(args.named.get('missing_ok')));
    return UNKNOWN;
  };

const renaming: CallHandler = (call) => {
  for (const path of [call.subject, first(call)]) useFile(call.analysis, 'write', path);
  return first(call);
};

export const PATH_METHODS = table<CallHandler>([
  ['read_text read_bytes stat lstat', usingSubject('read')],
  ['write_text write_bytes mkdir touch unlink rmdir chmod symlink_to hardlink_to', usingSubject('write')],
  ['rename', renaming],
  ['open', (call) => open(call, call.subject, call.argument(0, 'mode'))],
  ['exists is_file is_dir is_symlink', ({ analysis, subject }) => toValue(probeFile(analysis, subject))],
  ['resolve readlink', ({ analysis, subject }) => toRealPath(analysis, subject)],
  ['absolute', ({ analysis, subject }) => toAbsolute(analysis, subject)],
  ['expanduser', ({ subject }) => expandHome(subject)],
  ['as_posix', ({ subject }) => asText(subject)],
  ['joinpath', ({ subject, args }) => asPath(joinAll(subject, args.positional))],
  ['with_name', (call) => asPath(joinPaths(parent(call.subject), first(call)))],
  [
    'with_stem',
    (call) =>
      asPath(concat(joinPaths(parent(call.subject), first(call)), mapText(call.subject, symbolic.extensionName))),
  ],
  ['with_suffix', (call) => asPath(concat(mapText(call.subject, symbolic.withoutExtension), first(call)))],
  ['relative_to', ({ analysis, subject }) => applyUnknownTransform(analysis, subject)],
  ['glob', (call) => listOfAny(asPath(listFolder(call.analysis, call.subject, first(call))))],
  ['rglob', (call) => listOfAny(asPath(listFolder(call.analysis, call.subject, concat(text('*'), first(call)))))],
  [
    'iterdir',
    ({ analysis, subject }) => {
      const entries = joinPaths(subject, text(WILDCARD));
      useFile(analysis, 'read', entries);
      return listOfAny(asPath(entries));
    },
  ],
  ['walk', (call) => walk(call, call.subject)],
]);

/** `Path.replace` takes one argument, and renames. That of text takes two. */
export const replaceMethod =
  (onText: CallHandler): CallHandler =>
  (call) =>
    call.args.positional.length === 1 ? renaming(call) : onText(call);

function parents(value: Value): Value {
  const folders = [parent(value)];
  while (folders.length < MAX_PARENTS) folders.push(parent(folders.at(-1) as Value));
  return list(folders);
}

export const PATH_PROPERTIES = table<(value: Value) => Value>([
  ['parent', parent],
  ['parents', parents],
  ['name', (value) => asText(mapText(value, symbolic.baseName))],
  ['stem', (value) => asText(mapText(value, (path) => symbolic.withoutExtension(symbolic.baseName(path))))],
  ['suffix', (value) => asText(mapText(value, symbolic.extensionName))],
  ['path', asText],
]);
