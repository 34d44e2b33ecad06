import path from 'node:path';
import { LOCAL_FLAG } from '../../src/system/check-on-stop.ts';
import { folderAndParents, followIntoWorktree, readIfPresent, realPath } from '../../src/system/direct-files.ts';
import { hasFlag, type Payload } from '../runtime/invocation.ts';

/** The folder whose files are watched, and in which the command runs. */
export function findProjectFolder({ cwd }: Payload): string {
  const start = realPath(process.env.CLAUDE_PROJECT_DIR || cwd || process.cwd());
  const project = (hasFlag(LOCAL_FLAG) && folderAndParents(start).find(hasLocalInstall)) || start;
  return cwd ? followIntoWorktree(project, realPath(cwd)) : project;
}

const hasLocalInstall = (folder: string): boolean =>
  readIfPresent(path.join(folder, '.claude', 'settings.local.json'))?.includes('check-on-stop.cjs') ?? false;
