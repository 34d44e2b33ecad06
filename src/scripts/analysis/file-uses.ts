// Records what a process does with files.
import { matchesInOrder } from '../../system/glob.ts';
import { isWithin } from '../../system/paths.ts';
import { expandAnchors, locate } from '../context.ts';
import type { Access, FileUse } from '../facts.ts';
import * as symbolic from '../symbolic.ts';
import { SELF, WILDCARD } from '../symbolic.ts';
import type { Analysis } from './analysis.ts';
import { type Condition, MAYBE } from './conditions.ts';
import { listFilesBelow } from './loader.ts';
import { joinPaths, mapText, normalize, toTexts } from './text.ts';
import { type Text, text, type Value } from './values.ts';

const MAX_MATCHES = 100;

const isDevice = (path: string): boolean => path.startsWith('/dev/') && path !== '/dev/tty';
const isUrl = (path: string): boolean => /^[a-z]{2,}:\/\//.test(path);

/** Records a use of each path that `value` may be. */
export function useFile(analysis: Analysis, access: Access, value: Value, isOptional = false): void {
  for (const item of toTexts(value)) {
    if (item.text === '' || item.text === '-' || isDevice(item.text) || isUrl(item.text)) continue;
    if ((access === 'run' || access === 'load') && item.text === symbolic.DOWNLOAD) analysis.computedCode([item]);
    // The script's location is appended to other text, such as a computed folder, so the path is unknown.
    if (item.text.lastIndexOf(SELF) > 0) analysis.unknown('own-place');
    for (const path of analysis.absolute(item.text)) recordUse(analysis, access, item, path, isOptional);
  }
}

function recordUse(analysis: Analysis, access: Access, item: Text, path: string, isOptional: boolean): void {
  const { context, facts, probed } = analysis;
  const normal = symbolic.normalizePath(path);
  const location = locate(context, normal);
  const directory = path === item.text ? undefined : path.slice(0, -item.text.length);
  const isTestedFor = access !== 'write' && [...probed].some((tested) => isWithin(tested, location.path));
  const use = analysis.record(facts.files, `file ${access} ${path} ${item.spelling?.pos}`, () => ({
    anchor: location.anchor,
    path: location.path,
    isComputed: location.isComputed,
    access,
    isOptional: isOptional || isTestedFor || access === 'probe' || access === 'list',
    isConditional: analysis.control.isConditional,
    base: directory === undefined ? undefined : locate(context, directory).path,
    spellings: findSpellings(analysis, item, directory ?? ''),
  }));
  if (access === 'read' && !isOptional && !isTestedFor) analysis.requiredReads.push(path);
  const isWholeAnchor = normal.length === 1;
  if ((access === 'probe' || access === 'list') && !isWholeAnchor && use.path !== context.projectDirectory)
    probed.add(use.path);
}

function findSpellings(analysis: Analysis, item: Text, directory: string): FileUse['spellings'] {
  const spellings: FileUse['spellings'][number][] = [];
  if (item.text.startsWith(SELF)) return spellings;
  for (let link: Text | undefined = item; link; link = link.prefix) {
    if (!link.spelling || symbolic.hasHole(link.text)) continue;
    spellings.push({ ...link.spelling, path: locate(analysis.context, directory + link.text).path });
  }
  return spellings;
}

/** Records a test for a file, and returns the condition that it is there. */
export function probeFile(analysis: Analysis, value: Value): Condition {
  useFile(analysis, 'probe', value);
  return arePresent(analysis, [value]);
}

export type HandledCode = {
  /** The condition that the code fails, as far as missing files are the cause. */
  readonly failure: Condition;
  /** What the code needs is optional, once the handler is known to carry on. */
  recover(): void;
};

/** Runs code that a handler covers. */
export function withHandler(analysis: Analysis, body: () => void): HandledCode {
  const { files, loads, launches } = analysis.facts;
  const before = [files.length, loads.length, launches.length, analysis.requiredReads.length] as const;
  body();
  const covered = [...files.slice(before[0]), ...loads.slice(before[1]), ...launches.slice(before[2])];
  const reads = analysis.requiredReads.splice(before[3]);
  return {
    failure: { ...MAYBE, probes: reads.map((path) => ({ path, isPresent: false })) },
    recover() {
      for (const fact of covered) fact.isOptional = true;
    },
  };
}

/** The condition that these files are there, for a program that fails without them. */
export function arePresent(analysis: Analysis, files: readonly Value[]): Condition {
  const paths = files
    .flatMap((file) => toTexts(file))
    .flatMap((item) => (item.text === '' ? [] : analysis.absolute(item.text)));
  return { ...MAYBE, probes: paths.map((path) => ({ path, isPresent: true })) };
}

export function toAbsolute(analysis: Analysis, value: Value): Value {
  const relative = toTexts(value).filter(
    ({ text }) => !symbolic.isAbsolutePath(text) && !symbolic.startsWithHole(text),
  );
  if (relative.length === 0) return normalize(value);
  const others = toTexts(value).filter((item) => !relative.includes(item));
  const resolved = toTexts(joinPaths(analysis.control.read(analysis.directory), relative));
  return normalize([...others, ...resolved.map((item) => ({ ...item, isPathObject: relative[0]?.isPathObject }))]);
}

/** The same, with the symlinks in the script's own place followed. */
export function toRealPath(analysis: Analysis, value: Value): Value {
  return mapText(toAbsolute(analysis, value), (path) => {
    // These are links to whatever the process has open.
    if (/^\/(proc|dev\/fd)\//.test(path)) return symbolic.DATA;
    if (!path.startsWith(SELF) || symbolic.hasHole(path)) return path;
    return symbolic.toSelfPath(analysis.loader.realPath(locate(analysis.context, path).path));
  });
}

export function changeDirectory(analysis: Analysis, value: Value, isOptional = false): void {
  useFile(analysis, 'enter', value, isOptional);
  const directory = toAbsolute(analysis, value);
  analysis.noteOwnPlace(directory);
  analysis.control.assign(analysis.directory, directory);
}

/** Whether a folder outside the project is not there, and the process has not made it. */
export function isMissingFolder({ context, loader, facts }: Analysis, folder: Value): boolean {
  return toTexts(folder).every((item) => {
    const { anchor, path, isComputed } = locate(context, item.text);
    if (isComputed || (anchor !== 'home' && anchor !== 'absolute')) return false;
    return !loader.kind(path) && !facts.files.some((use) => use.access === 'write' && isWithin(path, use.path));
  });
}

/** Records a listing of a folder, and returns any path in it. */
export function listFolder(analysis: Analysis, folder: Value, pattern: Value = text('*')): Value {
  const entries = joinPaths(folder, withWildcards(pattern));
  useFile(analysis, 'list', entries);
  return entries;
}

export const withWildcards = (pattern: Value): Value =>
  mapText(pattern, (glob) => glob.replace(/\*\*\/|[*?]+|\[[^\]/]*\]|\{[^}/]*\}/g, WILDCARD));

/** The existing files that a path may be. A hole stands for any text, but only in a folder of scripts. */
export function findFiles(analysis: Analysis, path: string): string[] {
  const { context, loader } = analysis;
  const normal = symbolic.normalizePath(path);
  const location = locate(context, normal);
  if (!location.isComputed) return loader.isFile(location.path) ? [location.path] : [];
  const isScriptFolder = location.anchor === 'self' || /[\\/]\.claude[\\/]./.test(location.path);
  if (!isScriptFolder || symbolic.startsWithHole(normal)) return [];
  const toSlashes = (file: string) => file.replaceAll(context.paths.sep, '/');
  const pieces = symbolic.splitAtHoles(toSlashes(expandAnchors(context, normal)));
  const matches = listFilesBelow(loader, context.paths, location.path).filter((file) =>
    matchesInOrder(toSlashes(file), pieces),
  );
  if (matches.length > MAX_MATCHES) analysis.unknown('limit');
  return matches.slice(0, MAX_MATCHES);
}
