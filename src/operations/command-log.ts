import { logFile } from '../../templates/command-log/location.ts';
import { installsOf } from '../catalogue/installs.ts';
import type { Inventory } from '../claude/model.ts';
import { knownLogs } from '../log/known.ts';
import { type LogEntry, type LogFilter, readLog } from '../log/read.ts';

const logInstalls = (inventory: Inventory) =>
  installsOf(inventory).filter(({ template }) => template.name === 'command-log');

export const isLogInstalled = (inventory: Inventory): boolean => logInstalls(inventory).length > 0;

/** Every log on this machine, with those that the installs here have yet to write. */
export function logFiles(inventory: Inventory): string[] {
  const wanted = logInstalls(inventory).map(({ options }) => logFile(inventory.host, options));
  return knownLogs(inventory, wanted);
}

/** Without `isEverywhere`, only this project's. */
export function loggedCommands(
  inventory: Inventory,
  filter: Omit<LogFilter, 'project'>,
  isEverywhere = false,
): LogEntry[] {
  const { host, repository } = inventory;
  const project = repository && repository.root !== host.home ? repository.root : host.directory;
  return readLog(logFiles(inventory), { ...filter, project: isEverywhere ? undefined : project });
}
