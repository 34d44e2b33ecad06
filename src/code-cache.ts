// Compiling a script takes longer than running it, so what V8 compiled is kept for the next run.
import fs from 'node:fs';
import path from 'node:path';
import vm from 'node:vm';
import { crc32 } from 'node:zlib';
import { BUILD_ID } from './system/build-id.ts';
import { cacheFolder } from './system/host.ts';

type Cache = {
  readonly code: Buffer;
  /** The kinds of run whose functions are in `code`. */
  readonly runKinds: readonly string[];
};

export type CachedScript = {
  readonly script: vm.Script;
  /** Call when the run is over. Adds what the run compiled to the cache. */
  updateCache(runKind: string): void;
};

/** The share of familiar runs that check the cache anyway, as other input reaches other functions. */
const RECHECK_RATE = 0.1;
/** V8's output varies by some hundred bytes when nothing new was compiled. */
const MIN_GROWTH_BYTES = 4096;
const MAX_RUN_KINDS = 500;

/**
 * V8 compiles a function when it is first called, so a cache holds only what earlier runs reached. The one way to
 * learn that it was incomplete is to make it again and compare sizes, which costs a fifth of a short run. So that is
 * done after a kind of run that the cache has not seen, and now and then.
 */
export function compileWithCache(filename: string, source: string, cacheName: string): CachedScript {
  const cacheFile = findCacheFile(cacheName);
  const stored = cacheFile ? readCache(cacheFile) : undefined;
  const script = new vm.Script(source, { filename, cachedData: stored?.code });
  // V8 rejects code that was compiled with other flags.
  const cache = script.cachedDataRejected ? undefined : stored;

  function updateCache(runKind: string): void {
    const isFamiliar = cache?.runKinds.includes(runKind);
    if (!cacheFile || (isFamiliar && Math.random() >= RECHECK_RATE)) return;
    const code = script.createCachedData();
    const hasGrown = !cache || code.length > cache.code.length + MIN_GROWTH_BYTES;
    if (isFamiliar && !hasGrown) return;
    // V8 drops idle code in a long run, so the new code can hold less than the old.
    const hasShrunk = cache && code.length < cache.code.length;
    writeCache(cacheFile, {
      code: hasShrunk ? cache.code : code,
      runKinds: [...new Set(cache?.runKinds).add(runKind)].slice(-MAX_RUN_KINDS),
    });
  }

  return { script, updateCache };
}

/** Beside the program, or in the person's cache folder when the install is read-only. The file may not exist yet. */
function findCacheFile(cacheName: string): string | undefined {
  const fileName = `${cacheName}-${process.version}-${process.arch}`;
  const besideProgram = path.join(__dirname, 'cache');
  if (makeWritableFolder(besideProgram)) return path.join(besideProgram, fileName);
  const personal = makePersonalFolder();
  return personal && path.join(personal, fileName);
}

function makeWritableFolder(folder: string, mode?: number): boolean {
  try {
    fs.mkdirSync(folder, { recursive: true, mode });
    fs.accessSync(folder, fs.constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

function makePersonalFolder(): string | undefined {
  try {
    const home = process.getBuiltinModule('node:os').homedir();
    const folder = path.join(cacheFolder({ home, platform: process.platform, env: process.env }), 'code');
    if (!makeWritableFolder(folder, 0o700)) return undefined;
    // What is in the folder is run, so nobody else may have put it there. Windows has neither uids nor modes.
    const { uid, mode } = fs.lstatSync(folder);
    const isPrivate = !process.getuid || (uid === process.getuid() && (mode & 0o077) === 0);
    return isPrivate ? folder : undefined;
  } catch {
    // A container's user may have no home at all.
    return undefined;
  }
}

/** V8 checks only a script's length, and crashes on damaged code. */
const stampCode = (code: Buffer): string => `${BUILD_ID} ${crc32(code)}`;

/** A cache file is the code, and one line with its stamp and the kinds of run. */
function readCache(file: string): Cache | undefined {
  try {
    const bytes = fs.readFileSync(file);
    const lastLineStart = bytes.lastIndexOf('\n');
    const [stamp, ...runKinds] = bytes.toString('utf8', lastLineStart + 1).split('\t');
    const code = bytes.subarray(0, lastLineStart);
    return stamp === stampCode(code) ? { code, runKinds } : undefined;
  } catch {
    return undefined;
  }
}

function writeCache(file: string, { code, runKinds }: Cache): void {
  const temporary = `${file}.${process.pid}`;
  const lastLine = Buffer.from(`\n${[stampCode(code), ...runKinds].join('\t')}`);
  try {
    fs.writeFileSync(temporary, Buffer.concat([code, lastLine]));
    fs.renameSync(temporary, file);
  } catch {
    // On a full disk the program starts more slowly, and is otherwise the same.
    fs.rmSync(temporary, { force: true });
  }
}
