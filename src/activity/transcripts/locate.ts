// Where Claude Code keeps transcripts and debug logs.
import fs from 'node:fs';
import path from 'node:path';
import { userFolder } from '../../claude/locations.ts';
import { attempt } from '../../system/files.ts';
import type { Host } from '../../system/host.ts';
import { asString } from '../../system/json.ts';
import { readBytes } from '../lines.ts';
import { parseLine } from './entry.ts';

const MAX_FOLDER_NAME_LENGTH = 200;
const MAX_LIVE_SESSIONS = 4;
/** It is nearly always within the first. */
const HEAD_SIZES = [4 * 1024, 256 * 1024];
const DIRECTORY = /"cwd": ?("(?:[^"\\]|\\.){0,4096}")/;

export type LogFile = {
  readonly type: 'session' | 'subagent' | 'debug';
  readonly path: string;
  /** The id of the session. A subagent of an older release does not have it in its path. */
  readonly session?: string;
  readonly size: number;
  readonly modified: number;
};

const projectsFolder = (host: Host): string => path.join(userFolder(host), 'projects');
const debugFolder = (host: Host): string => path.join(userFolder(host), 'debug');

const listNames = (folder: string): string[] => attempt(() => fs.readdirSync(folder)) ?? [];

const encodeDirectory = (directory: string): string => directory.replace(/[^A-Za-z0-9]/g, '-');

/** A longer name is cut and ends in a hash, which is not documented. */
const getFolderKey = (directory: string): string => encodeDirectory(directory).slice(0, MAX_FOLDER_NAME_LENGTH);

/** The folders that may hold the sessions that were started in the host's directory. They need not exist. */
function listProjectFolders(host: Host): string[] {
  const root = projectsFolder(host);
  const name = encodeDirectory(host.directory);
  const key = getFolderKey(host.directory);
  const names = name === key ? [name] : listNames(root).filter((other) => other.startsWith(key));
  const chosenName = host.env.CLAUDE_CODE_PROJECT_DIR_NAME;
  if (chosenName && !names.includes(chosenName)) names.push(chosenName);
  return names.map((folder) => path.join(root, folder));
}

export const findProjectFolders = (host: Host): string[] =>
  listProjectFolders(host).filter((folder) => fs.existsSync(folder));

/** The folders in which a session that is running now would write. */
export function listLiveFolders(host: Host): string[] {
  const folders = listProjectFolders(host);
  const sessions = folders
    .flatMap((folder) => listSessions(folder).transcripts)
    .filter(({ type }) => type === 'session');
  const latest = sessions.sort((a, b) => b.modified - a.modified).slice(0, MAX_LIVE_SESSIONS);
  const subagents = latest.map((file) => path.join(file.path.slice(0, -'.jsonl'.length), 'subagents'));
  return [...folders, ...subagents, debugFolder(host)];
}

export const listAllProjectFolders = (host: Host): string[] =>
  listNames(projectsFolder(host)).map((name) => path.join(projectsFolder(host), name));

/** `/a/b` and `/a-b` share a folder. Only the directory in a transcript tells whose it is. */
export const isOtherProject = (directory: string, startedIn: string | undefined): boolean =>
  startedIn !== undefined && startedIn !== directory && getFolderKey(startedIn) === getFolderKey(directory);

/** Whether Claude Code would give this folder to that directory. */
export const isFolderFor = (folder: string, directory: string): boolean =>
  path.basename(folder).slice(0, MAX_FOLDER_NAME_LENGTH) === getFolderKey(directory);

function describeFile(type: LogFile['type'], file: string, session: string | undefined): LogFile | undefined {
  const stats = attempt(() => fs.statSync(file));
  return stats?.isFile() ? { type, path: file, session, size: stats.size, modified: stats.mtimeMs } : undefined;
}

/** The transcripts that lie directly in a project's folder, and the names of all else there. */
export function listSessions(folder: string): { transcripts: LogFile[]; otherNames: string[] } {
  const transcripts: LogFile[] = [];
  const otherNames: string[] = [];
  for (const name of listNames(folder)) {
    if (!name.endsWith('.jsonl')) {
      otherNames.push(name);
      continue;
    }
    const session = name.startsWith('agent-') ? undefined : name.slice(0, -'.jsonl'.length);
    const file = describeFile(session === undefined ? 'subagent' : 'session', folder + path.sep + name, session);
    if (file) transcripts.push(file);
  }
  return { transcripts, otherNames };
}

export function listSubagents(folder: string, session: string): LogFile[] {
  const listBelow = (parent: string): LogFile[] =>
    (attempt(() => fs.readdirSync(parent, { withFileTypes: true })) ?? []).flatMap((entry) => {
      const file = parent + path.sep + entry.name;
      if (entry.isDirectory()) return listBelow(file);
      return entry.name.startsWith('agent-') && entry.name.endsWith('.jsonl')
        ? (describeFile('subagent', file, session) ?? [])
        : [];
    });
  const root = [folder, session, 'subagents'].join(path.sep);
  return fs.existsSync(root) ? listBelow(root) : [];
}

export function listTranscripts(folder: string): LogFile[] {
  const { transcripts, otherNames } = listSessions(folder);
  return transcripts.concat(otherNames.flatMap((name) => listSubagents(folder, name)));
}

/** The debug logs of these sessions. */
export function listDebugLogs(host: Host, transcripts: readonly LogFile[]): LogFile[] {
  const folder = debugFolder(host);
  const names = new Set(listNames(folder));
  if (names.size === 0) return [];
  return transcripts
    .filter(({ type, session }) => type === 'session' && names.has(`${session}.txt`))
    .flatMap(({ session }) => describeFile('debug', path.join(folder, `${session}.txt`), session) ?? []);
}

/** Undefined for a session's own transcript. */
export function readAgent(file: LogFile): { type?: string } | undefined {
  if (file.type !== 'subagent') return undefined;
  const text = attempt(() => fs.readFileSync(file.path.replace(/\.jsonl$/, '.meta.json'), 'utf8'));
  return { type: asString(parseLine(text ?? '')?.agentType) };
}

/** The directory in which a transcript's session was started: the first one that it names. */
export function readStartDirectory(file: LogFile): string | undefined {
  for (const size of HEAD_SIZES) {
    const quoted = DIRECTORY.exec(attempt(() => readBytes(file.path, 0, size).toString()) ?? '')?.[1];
    if (quoted) return attempt(() => JSON.parse(quoted));
    if (file.size <= size) break;
  }
  return undefined;
}
