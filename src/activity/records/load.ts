// Brings a project's records up to date, reading only what the cache does not have.
import { userFolder } from '../../claude/locations.ts';
import { attempt } from '../../system/files.ts';
import type { Host } from '../../system/host.ts';
import type { Steps } from '../steps.ts';
import type { IfRules } from '../transcripts/if-rules.ts';
import type { LogFile } from '../transcripts/locate.ts';
import type { RecordRow } from './block.ts';
import { type FileMark, getCacheKey, getCachePath, NewCacheFile, type OpenCache, openCache } from './cache-file.ts';
import type { RecordKind } from './kinds.ts';
import { Records } from './records.ts';
import { type ScanResult, takeFingerprint } from './scan-file.ts';
import { scanAll } from './scan-pool.ts';

const UP_TO_DATE = Number.POSITIVE_INFINITY;

export type LoadRequest = {
  readonly host: Host;
  readonly files: readonly LogFile[];
  readonly rules: IfRules;
  readonly since: number;
  readonly ignoresCache: boolean;
};

export type LoadedRecords = {
  /** The caller closes them. */
  readonly records: Records;
  /** The directories of other projects that have transcripts in the same folder. */
  readonly otherProjects: readonly string[];
  readonly unreadable: readonly string[];
};

/** What to do about one file. Its cached records count if they lie before `start`. */
type FilePlan = {
  readonly file: LogFile;
  readonly name: string;
  readonly mark?: FileMark;
  readonly cachedIndex?: number;
  /** Where to read from, or `UP_TO_DATE`. */
  readonly start: number;
};

/** Yields the share that is done, often enough for a caller that has frames to draw. */
export function* loadRecords(request: LoadRequest): Steps<LoadedRecords> {
  const { host, rules } = request;
  const key = getCacheKey(host, rules.texts);
  const cachePath = getCachePath(host, 'all');
  const cache = request.ignoresCache ? undefined : openCache(cachePath, key);
  const marks = cache?.index.marks ?? [];
  const plans = planFiles(request, marks);
  const jobs = plans.flatMap(({ file, start }, index) => (start === UP_TO_DATE ? [] : { file, index, start }));
  const bytesToRead = jobs.reduce((sum, { file, start }) => sum + file.size - start, 0);

  // Writing the cache again costs about as much as reading that many bytes, so a little growth is just read each time.
  const hasLostFiles = plans.filter(({ mark }) => mark).length < marks.length;
  const isRewriting = hasLostFiles || bytesToRead > (cache?.file.size ?? 0);
  const records = new Records(isRewriting ? { target: attempt(() => new NewCacheFile(cachePath)) } : { source: cache });

  let isLoaded = false;
  try {
    if (isRewriting && cache) yield* copyRecords(cache, plans, records);
    for (const { file } of plans) records.files.push(file);
    const results = yield* scanAll({ place: { home: host.home, directory: host.directory }, rules }, jobs, records);
    const unreadable = jobs.filter(({ index }) => !results.get(index)).map(({ file }) => file.path);
    const newMarks = plans.map(
      (plan, index) => (plan.start === UP_TO_DATE && plan.mark) || createMark(plan, results.get(index)),
    );
    records.commit(key, newMarks);
    isLoaded = true;
    return { records, unreadable, otherProjects: newMarks.flatMap(({ otherProject }) => otherProject ?? []) };
  } finally {
    if (isRewriting) cache?.file.close();
    if (!isLoaded) records.close();
  }
}

function createMark({ name, file }: FilePlan, result: ScanResult | undefined): FileMark {
  // The fallback mark matches no file, so a file that could not be read is tried again next time.
  if (result) return { name, size: file.size, modified: file.modified, ...result };
  return { name, size: 0, modified: 0, resumeAt: 0, fingerprint: 0 };
}

/** The files that are cached keep their order, and so their indexes if none is lost. New ones follow, oldest first. */
function planFiles({ host, files, since }: LoadRequest, marks: readonly FileMark[]): FilePlan[] {
  const prefixLength = userFolder(host).length;
  const unplanned = new Map<string, LogFile>();
  for (const file of files) unplanned.set(file.path.slice(prefixLength), file);
  const plans: FilePlan[] = [];
  marks.forEach((mark, cachedIndex) => {
    const file = unplanned.get(mark.name);
    const start = file && findResumeOffset(file, mark);
    if (!file || start === undefined) return;
    unplanned.delete(mark.name);
    plans.push({ file, name: mark.name, mark, cachedIndex, start });
  });
  const added = [...unplanned]
    .filter(([, file]) => file.modified >= since)
    .map(([name, file]) => ({ file, name, start: 0 }));
  return plans.concat(added.sort((a, b) => a.file.modified - b.file.modified));
}

/** Undefined if the file was changed in any other way than by appending. */
function findResumeOffset(file: LogFile, mark: FileMark): number | undefined {
  if (file.size === mark.size && file.modified === mark.modified) return UP_TO_DATE;
  const hasGrown = file.size > mark.size && attempt(() => takeFingerprint(file.path, mark.size)) === mark.fingerprint;
  return hasGrown ? mark.resumeAt : undefined;
}

/** Leaves behind the records of files that are gone or read again, and the kinds that only those had. */
function* copyRecords({ file, index }: OpenCache, plans: readonly FilePlan[], target: Records): Steps<void> {
  const newIndexes = new Map(plans.map(({ cachedIndex }, newIndex) => [cachedIndex, newIndex]));
  function renumber(row: RecordRow): boolean {
    row.file = newIndexes.get(row.file) ?? -1;
    return row.offset < (plans[row.file]?.start ?? 0);
  }
  for (const stored of file.blocks) {
    target.addBlock(index.kinds[stored.kind] as RecordKind, file.readBlock(stored), renumber);
    yield 0;
  }
}
