import { errorCode } from '../../system/failure.ts';
import { DebugLogScanner } from '../debug-log.ts';
import { crc32, type FactSink } from '../facts.ts';
import { readBytes, readLines } from '../lines.ts';
import type { Steps } from '../steps.ts';
import type { IfRules, ProjectPlace } from '../transcripts/if-rules.ts';
import { isOtherProject, type LogFile, readAgent, readStartDirectory } from '../transcripts/locate.ts';
import { TranscriptScanner } from '../transcripts/scanner.ts';

/** Small enough for the UI to draw between two slices. */
const SLICE_BYTES = 4 * 1024 * 1024;

const FINGERPRINT_BYTES = 1024;

export type ScanContext = { readonly place: ProjectPlace; readonly rules: IfRules };

/** `index` is what the file's records will have as their `file`. */
export type ScanJob = { readonly file: LogFile; readonly index: number; readonly start: number };

export type ScanResult = {
  /** Where reading goes on if the file grows. */
  readonly resumeAt: number;
  readonly fingerprint: number;
  /** Set if the file belongs to another project with the same folder name. It then has no records. */
  readonly otherProject?: string;
};

/** A hash of the last bytes before `size`. It stays the same if the file is only appended to. */
export function takeFingerprint(file: string, size: number): number {
  const length = Math.min(size, FINGERPRINT_BYTES);
  return crc32(readBytes(file, size - length, length));
}

/** Yields the bytes of each slice. Returns undefined if the file cannot be read. */
export function* runScanJob(
  { place, rules }: ScanContext,
  { file, start }: ScanJob,
  sink: FactSink,
): Steps<ScanResult | undefined> {
  try {
    const fingerprint = takeFingerprint(file.path, file.size);
    const startedIn = file.type === 'debug' ? undefined : readStartDirectory(file);
    if (isOtherProject(place.directory, startedIn)) return { resumeAt: 0, fingerprint, otherProject: startedIn };
    return { resumeAt: yield* scanFile(file, start, rules, sink), fingerprint };
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    return undefined;
  }
}

/** Reads a file from `start` on. Yields the bytes of each slice, and returns where to go on if the file grows. */
export function* scanFile(file: LogFile, start: number, rules: IfRules, sink: FactSink): Steps<number> {
  const scanner =
    file.type === 'debug'
      ? new DebugLogScanner(file.path, sink)
      : new TranscriptScanner({ sink, rules, agent: readAgent(file), isFromStart: start === 0 });
  let position = start;
  while (position < file.size) {
    const next = readLines(file.path, position, Math.min(position + SLICE_BYTES, file.size), scanner.visit);
    if (next === position) break;
    yield next - position;
    position = next;
  }
  if (scanner instanceof DebugLogScanner) scanner.finish();
  return scanner.checkpoint ?? start;
}
