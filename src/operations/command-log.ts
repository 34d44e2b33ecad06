import { defaultLogFiles, logFile } from '../../templates/command-log/location.ts';
import { installsOf } from '../catalogue/installs.ts';
import type { Inventory } from '../claude/model.ts';
import { type LogEntry, type LogFilter, readLog } from '../log/read.ts';

const logInstalls = (inventory: Inventory) =>
  installsOf(inventory).filter(({ template }) => template.name === 'command-log');

export const isLogInstalled = (inventory: Inventory): boolean => logInstalls(inventory).length > 0;

/** Entries from the default log and from wherever the installs here write. Without `isEverywhere`, only this project's. */
export function loggedCommands(
  inventory: Inventory,
  filter: Omit<LogFilter, 'project'>,
  isEverywhere = false,
): LogEntry[] {
  const { host, repository } = inventory;
  const files = [...defaultLogFiles(host), ...logInstalls(inventory).map(({ options }) => logFile(host, options))];
  const project = repository && repository.root !== host.home ? repository.root : host.directory;
  return readLog(files, { ...filter, project: isEverywhere ? undefined : project });
}
