// What happened to the hooks of one project, or of all. Progress is the share that is done.
import { loadInventory } from '../../claude/inventory.ts';
import type { Inventory } from '../../claude/model.ts';
import { removeCache } from '../../system/cache-files.ts';
import { DamagedCache, getCachePath } from '../records/cache-file.ts';
import { loadRecords } from '../records/load.ts';
import { mapSteps, type Steps } from '../steps.ts';
import { collectIfRules } from '../transcripts/if-rules.ts';
import {
  findProjectFolders,
  isFolderFor,
  type LogFile,
  listAllProjectFolders,
  listDebugLogs,
  listTranscripts,
  readStartDirectory,
} from '../transcripts/locate.ts';
import { Attribution } from './attribution.ts';
import { countRecords } from './count.ts';
import { RunsReport } from './report.ts';

/** The sessions that were started in the inventory's directory. */
export function* readRuns(inventory: Inventory, since: Date): Steps<RunsReport> {
  const report = new RunsReport(since);
  report.addHooks(inventory);
  const transcripts = findProjectFolders(inventory.host).flatMap(listTranscripts);
  if (transcripts.length > 0) yield* addProject(report, inventory, transcripts);
  else removeCache(getCachePath(inventory.host, 'all'));
  return report;
}

/** Every project's sessions, each compared with the settings that its directory has now. */
export function* readAllRuns(inventory: Inventory, since: Date): Steps<RunsReport> {
  const { host, files } = inventory;
  const report = new RunsReport(since);
  report.addHooks(inventory);
  const projects = new Map<string, LogFile[]>();
  for (const folder of listAllProjectFolders(host)) {
    const transcripts = listTranscripts(folder);
    if (!transcripts.some(({ modified }) => modified >= since.getTime())) continue;
    const directory = isFolderFor(folder, host.directory) ? host.directory : findDirectory(folder, transcripts);
    projects.set(directory, (projects.get(directory) ?? []).concat(transcripts));
  }

  let done = 0;
  // A map is also iterated over the entries that are added meanwhile.
  for (const [directory, transcripts] of projects) {
    const own = directory === host.directory ? inventory : loadInventory({ ...host, directory }, files);
    const others = yield* mapSteps(addProject(report, own, transcripts), (share) => (done + share) / projects.size);
    for (const other of others) if (!projects.has(other)) projects.set(other, transcripts);
    done++;
  }
  return report;
}

/** A folder's name does not tell its directory, but its transcripts do. If none does, the folder itself stands in. */
function findDirectory(folder: string, transcripts: readonly LogFile[]): string {
  let fallback: string | undefined;
  for (const transcript of transcripts.toSorted((a, b) => b.modified - a.modified).slice(0, 20)) {
    const directory = readStartDirectory(transcript);
    if (directory !== undefined && isFolderFor(folder, directory)) return directory;
    fallback ??= directory;
  }
  return fallback ?? folder;
}

/** Returns the directories of other projects that share the folder. */
function* addProject(
  report: RunsReport,
  inventory: Inventory,
  transcripts: readonly LogFile[],
  ignoresCache = false,
): Steps<readonly string[]> {
  const { host, hooks } = inventory;
  const since = report.since.getTime();
  const rules = collectIfRules(host, hooks);
  const attribution = new Attribution(inventory, rules);
  const files = transcripts.concat(listDebugLogs(host, transcripts));
  try {
    const { records, unreadable, otherProjects } = yield* loadRecords({ host, files, rules, since, ignoresCache });
    try {
      report.addProject(inventory, yield* countRecords(records, since, attribution), attribution);
      report.unreadable.push(...unreadable);
      return otherProjects;
    } finally {
      records.close();
    }
  } catch (error) {
    if (!(error instanceof DamagedCache) || ignoresCache) throw error;
    removeCache(getCachePath(host, 'all'));
    return yield* addProject(report, inventory, transcripts, true);
  }
}
