// What a hook that may send Claude back remembers about a session. The notifier reads it too, since all hooks of one
// Stop run at the same time and Claude Code tells none of them what the others decide.
import fs from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { attempt } from '../../src/system/files.ts';
import { stateFolder } from '../../src/system/host.ts';
import type { Payload } from './invocation.ts';

const FORMAT_VERSION = 1;
const KEEP_MS = 7 * 24 * 60 * 60 * 1000;

export type Fingerprint = {
  readonly content: string;
  /** The same with sizes and times for the files that git has no id for. While it stays, they need not be read. */
  readonly stats?: string | undefined;
};

/** Times are in milliseconds since 1970. */
export type TurnRecord = {
  /** The prompt that the hook last saw. It will run at this prompt's Stop. */
  readonly promptId?: string;
  /** The fingerprint of the files that need no check. */
  readonly baseline?: Fingerprint;
  /** Whether files may have changed since the baseline without being checked. */
  readonly isTurnOpen?: boolean;
  /** How often Claude was sent back in this turn. */
  readonly retries?: number;
  /** Whether the person knows that the check cannot run here. */
  readonly hasWarned?: boolean;
  /** The process that is deciding about a Stop right now. */
  readonly pid?: number;
  readonly startedAt?: number;
  readonly endedAt?: number;
  readonly sentBackAt?: number;
  /** Whether the latest Stop found the check failing. */
  readonly isFailing?: boolean;
};

/** Holds one record for each such hook. Undefined if the payload names no session. */
export function findSessionFolder({ session_id: id }: Payload): string | undefined {
  if (typeof id !== 'string' || !/^[\w-]{1,128}$/.test(id)) return undefined;
  return path.join(stateFolder({ home: homedir(), platform: process.platform, env: process.env }), 'turns', id);
}

export function listRecordFiles(folder: string): string[] {
  const names = fs.existsSync(folder) ? fs.readdirSync(folder) : [];
  return names.filter((name) => name.endsWith('.json')).map((name) => path.join(folder, name));
}

/** A record that is absent, damaged or of another version is an empty one. */
export function readRecord(file: string): TurnRecord {
  const record = attempt(() => JSON.parse(fs.readFileSync(file, 'utf8')));
  return record?.version === FORMAT_VERSION ? record : {};
}

/** The rename keeps a reader from seeing half of it. */
export function writeRecord(file: string, record: TurnRecord): void {
  const folder = path.dirname(file);
  const isNewSession = fs.mkdirSync(folder, { recursive: true, mode: 0o700 }) !== undefined;
  const temporary = `${file}.${process.pid}`;
  fs.writeFileSync(temporary, JSON.stringify({ ...record, version: FORMAT_VERSION }), { mode: 0o600 });
  fs.renameSync(temporary, file);
  if (isNewSession) attempt(() => removeOldSessions(path.dirname(folder)));
}

function removeOldSessions(parent: string): void {
  for (const name of fs.readdirSync(parent)) {
    const folder = path.join(parent, name);
    if (Date.now() - fs.statSync(folder).mtimeMs > KEEP_MS) fs.rmSync(folder, { recursive: true, force: true });
  }
}
