import fs from 'node:fs';
import path from 'node:path';
import { readIfPresent } from '../runtime/files.ts';

/** Adds a log to the list of logs. */
export function enlist(list: string, file: string): void {
  const line = `${JSON.stringify(file)}\n`;
  try {
    if (readIfPresent(list)?.includes(line)) return;
    fs.mkdirSync(path.dirname(list), { recursive: true, mode: 0o700 });
    fs.appendFileSync(list, line, { mode: 0o600 });
  } catch {
    // The command is recorded, and a state folder that cannot be written is one reason to put the log elsewhere.
  }
}
