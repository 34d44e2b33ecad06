// What `fs` does, and its likes in Bun and Deno.
import { listFolder, toRealPath, useFile } from '../analysis/file-uses.ts';
import { concat, joinPaths } from '../analysis/text.ts';
import {
  EMPTY_TEXT,
  library,
  listOfAny,
  NONE,
  object,
  onlyNumber,
  onlyText,
  positional,
  text,
  UNKNOWN,
  type Value,
} from '../analysis/values.ts';
import { callBack, identity, table } from '../code/calls.ts';
import { accessForMode, option, printing, probing, usingFiles } from '../code/effects.ts';
import { type CallHandler, type LibraryCall, makeCall } from '../code/runtime.ts';
import { WILDCARD } from '../symbolic.ts';
import { callbackIn, first } from './arguments.ts';

/** Each function of `fs` comes in three forms. */
const inFs = (names: string): string => names.replace(/\w+/g, 'fs.$& fs.$&Sync fs.promises.$&');

export function readFile(call: LibraryCall): Value {
  const isStdin = onlyNumber(first(call)) === 0 || onlyText(first(call)) === '/dev/stdin';
  if (!isStdin) useFile(call.analysis, 'read', first(call), callbackIn(call).length > 0);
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

function makeTemporaryFolder(call: LibraryCall): Value {
  const folder = concat(first(call), UNKNOWN);
  useFile(call.analysis, 'write', folder);
  return folder;
}

function openFile(call: LibraryCall): Value {
  useFile(call.analysis, accessForMode(call.argument(1)), first(call));
  return library('#file');
}

export const FILE_FUNCTIONS = table<CallHandler>([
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
]);
