// The ends of a project's latest sessions, for `audit`. It reads a fixed amount, so a long history is not slow, and its
// findings do not depend on what was run before.
import fs from 'node:fs';
import path from 'node:path';
import type { Hook, Inventory } from '../../claude/model.ts';
import { attempt } from '../../system/files.ts';
import type { Host } from '../../system/host.ts';
import type { FactSink } from '../facts.ts';
import { readHead } from '../lines.ts';
import {
  DamagedCache,
  getCacheKey,
  getCachePath,
  NewCacheFile,
  type OpenCache,
  openCache,
} from '../records/cache-file.ts';
import { Records } from '../records/records.ts';
import { scanFile } from '../records/scan-file.ts';
import { finishSteps } from '../steps.ts';
import { collectIfRules, type IfRules } from '../transcripts/if-rules.ts';
import {
  findProjectFolders,
  isOtherProject,
  type LogFile,
  listDebugLogs,
  listSessions,
  listSubagents,
  readStartDirectory,
} from '../transcripts/locate.ts';
import { TranscriptScanner } from '../transcripts/scanner.ts';
import { Attribution, canRun } from './attribution.ts';
import { type Counts, countRecords } from './count.ts';
import type { DueRun } from './history.ts';
import { getDefaultSince, RunsReport } from './report.ts';

const MAX_FILES = 8;
const TOTAL_BUDGET = { lines: 600, bytes: 3 * 1024 * 1024 };
const FILE_BUDGET = { lines: 300, bytes: 1536 * 1024 };
/** SessionStart's runs are the first lines of a session. */
const HEAD_BYTES = 8192;
const STEP_BYTES = 64 * 1024;
const NEWLINE = 0x0a;

type Budget = { lines: number; bytes: number };

/** For each hook that has recorded runs: the latest times that it was due, newest first. */
export function readRecentChances(inventory: Inventory): Map<Hook, DueRun[]> {
  const since = getDefaultSince();
  const { host, hooks } = inventory;
  const transcripts = hooks.some(canRun) ? listLatestFiles(host, since.getTime()) : [];
  if (transcripts.length === 0) return new Map();

  const rules = collectIfRules(host, hooks);
  const attribution = new Attribution(inventory, rules);
  const report = new RunsReport(since);
  const files = transcripts.concat(listDebugLogs(host, transcripts));
  const count = (records: Records) => finishSteps(countRecords(records, since.getTime(), attribution));
  report.addProject(inventory, withRecords(host, files, rules, count), attribution);

  // A timeout after a tool call names no hook. If only one hook takes that call, it is that one's.
  for (const tally of report.unattributed.flatMap(({ history }) => history.runs)) {
    const [only, another] = tally.kind.outcome === 'timed-out' ? attribution.listCandidates(tally.kind) : [];
    if (only && !another) report.findHook(only)?.history.runs.push(tally);
  }
  const ran = report.hooks.filter(({ history }) => history.runs.length > 0);
  return new Map(
    ran.map(({ hook, history }) => {
      const kinds = history.runs.map(({ kind }) => kind);
      const unselected = new Set(kinds.filter((kind) => attribution.selects(hook, kind) === false));
      return [hook, history.listLatestChances().filter(({ kind }) => !unselected.has(kind))];
    }),
  );
}

function listLatestFiles(host: Host, since: number): LogFile[] {
  const pickLatest = (files: readonly LogFile[]) =>
    files
      .filter(({ modified }) => modified >= since)
      .sort((a, b) => b.modified - a.modified)
      .slice(0, MAX_FILES);
  const transcripts = findProjectFolders(host).flatMap((folder) => listSessions(folder).transcripts);
  const sessions = pickLatest(transcripts);
  const [latest] = sessions;
  const subagents = latest?.session ? listSubagents(path.dirname(latest.path), latest.session) : [];
  return pickLatest([...sessions, ...pickLatest(subagents).slice(0, 2)]);
}

/** The records are cached for as long as none of the files changes. */
function withRecords(
  host: Host,
  files: readonly LogFile[],
  rules: IfRules,
  count: (records: Records) => Counts,
): Counts {
  const cachePath = getCachePath(host, 'recent');
  const key = getCacheKey(host, rules.texts, files);
  const countOnce = (source: OpenCache | undefined): Counts => {
    const records = new Records(source ? { source } : { target: attempt(() => new NewCacheFile(cachePath)) });
    try {
      records.files.push(...files);
      if (!source && readEnds(host, records, rules)) records.commit(key, []);
      return count(records);
    } finally {
      records.close();
    }
  };
  try {
    return countOnce(openCache(cachePath, key));
  } catch (error) {
    if (!(error instanceof DamagedCache)) throw error;
    return countOnce(undefined);
  }
}

/** Returns whether every file could be read. */
function readEnds(host: Host, records: Records, rules: IfRules): boolean {
  const budgets = { transcripts: { ...TOTAL_BUDGET }, debugLogs: { ...TOTAL_BUDGET } };
  const isForeign = (file: LogFile) =>
    file.type === 'session' && isOtherProject(host.directory, readStartDirectory(file));
  const foreignSessions = new Set(records.files.filter(isForeign).map(({ session }) => session));

  function readEnd(file: LogFile, sink: FactSink): true {
    const start = findTailStart(file, file.type === 'debug' ? budgets.debugLogs : budgets.transcripts);
    finishSteps(scanFile(file, start, rules, sink));
    if (start > HEAD_BYTES && file.type === 'session') readSessionStart(file, rules, sink);
    return true;
  }
  const results = records.files.map(
    (file, index) => foreignSessions.has(file.session) || attempt(() => readEnd(file, records.createSink(index))),
  );
  return results.every(Boolean);
}

function readSessionStart(file: LogFile, rules: IfRules, target: FactSink): void {
  const sink: FactSink = {
    addEvent: (fired) => fired.event === 'SessionStart' && target.addEvent(fired),
    addRun: (run) => run.report.event === 'SessionStart' && target.addRun(run),
  };
  const scanner = new TranscriptScanner({ sink, rules, isFromStart: true });
  readHead(file.path, HEAD_BYTES, scanner.visit);
}

/** The start of the earliest line that the budget allows, which is then spent. */
function findTailStart({ path: file, size }: LogFile, budget: Budget): number {
  const maxLines = Math.min(budget.lines, FILE_BUDGET.lines);
  const earliest = Math.max(0, size - Math.min(budget.bytes, FILE_BUDGET.bytes));
  const buffer = Buffer.allocUnsafe(STEP_BYTES);
  const descriptor = fs.openSync(file, 'r');
  let start = size;
  let lines = 0;
  try {
    for (let end = size; end > earliest && lines < maxLines; end -= STEP_BYTES) {
      const from = Math.max(earliest, end - STEP_BYTES);
      let index = fs.readSync(descriptor, buffer, 0, end - from, from);
      while (index > 0 && lines < maxLines) {
        index = buffer.lastIndexOf(NEWLINE, index - 1);
        if (index < 0) break;
        start = from + index + 1;
        lines++;
      }
    }
  } finally {
    fs.closeSync(descriptor);
  }
  if (earliest === 0 && lines < maxLines) start = 0;
  budget.lines -= lines;
  budget.bytes -= size - start;
  return start;
}
