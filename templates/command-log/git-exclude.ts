import fs from 'node:fs';
import path from 'node:path';
import { ancestors, readIfPresent } from '../runtime/files.ts';
import { withRotated } from './location.ts';

/** Lists the log in its repository's `info/exclude`. Starting git to find that file would double the hook's time. */
export function keepOutOfGit(file: string): void {
  const folder = fs.realpathSync.native(path.dirname(file));
  const root = ancestors(folder).find((candidate) => fs.existsSync(path.join(candidate, '.git')));
  const gitFolder = root && commonGitFolder(root);
  if (!root || !gitFolder) return;

  const name = path.relative(root, path.join(folder, path.basename(file))).replaceAll(path.sep, '/');
  const exclude = path.join(gitFolder, 'info', 'exclude');
  const text = readIfPresent(exclude) ?? '';
  const present = text.split(/\r?\n/);
  const missing = withRotated(`/${name.replace(/[\\*?[]| $/g, '\\$&')}`).filter((line) => !present.includes(line));
  if (missing.length === 0) return;
  fs.mkdirSync(path.dirname(exclude), { recursive: true });
  fs.appendFileSync(exclude, `${text === '' || text.endsWith('\n') ? '' : '\n'}${missing.join('\n')}\n`);
}

/** In a worktree or submodule `.git` is a file that points elsewhere, and worktrees share one exclude file. */
function commonGitFolder(root: string): string | undefined {
  const pointer = readIfPresent(path.join(root, '.git'))?.match(/^gitdir: (.*)/)?.[1];
  const own = path.resolve(root, pointer ?? '.git');
  const common = path.resolve(own, readIfPresent(path.join(own, 'commondir'))?.trim() ?? '.');
  return fs.existsSync(path.join(common, 'HEAD')) ? common : undefined;
}
