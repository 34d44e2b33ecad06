// What the functions for paths and file URLs do.
import { toAbsolute } from '../analysis/file-uses.ts';
import { applyUnknownTransform } from '../analysis/strings.ts';
import { joinPaths, mapText, normalize, toStrings } from '../analysis/text.ts';
import { EMPTY_TEXT, object, onlyText, text, UNKNOWN, type Value } from '../analysis/values.ts';
import { harmless, table } from '../code/calls.ts';
import type { CallHandler, LibraryCall } from '../code/runtime.ts';
import * as symbolic from '../symbolic.ts';
import { HOME, TEMP } from '../symbolic.ts';
import { first } from './arguments.ts';

const onPath =
  (change: (path: string) => string): CallHandler =>
  (call) =>
    mapText(first(call), change);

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

export const PATH_FUNCTIONS = table<CallHandler>([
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
]);
