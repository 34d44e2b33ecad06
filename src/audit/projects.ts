import { userFolder } from '../claude/locations.ts';
import { findRepositoryPlugins } from '../claude/plugins/repository.ts';
import { getOrCreate, memoizeWeak, unique } from '../system/collections.ts';
import type { Files } from '../system/files.ts';
import { type Host, platformPath } from '../system/host.ts';
import { pathWithin } from '../system/paths.ts';

/** Folders that hold other people's code, or a tool's own data. */
const SKIPPED_FOLDERS = new Set([
  ...['node_modules', 'bower_components', 'vendor', 'site-packages', '__pycache__', 'venv', '.venv'],
  ...['.git', '.hg', '.svn', '.jj'],
  ...['.npm', '.pnpm-store', '.yarn', '.nvm', '.bun', '.cargo', '.rustup', '.gradle', '.m2', '.tox'],
  ...['.cache', '.next', '.nuxt', '.turbo', '.terraform', '.local', '.Trash'],
]);

type Search = {
  readonly onFolder?: (found: number) => void;
  readonly depth?: number;
  readonly onRepository?: (root: string) => void;
  /** Called for each folder that has a `.claude-plugin` or a `hooks` in it. */
  readonly onPossiblePlugin?: (root: string) => void;
};

/** `name` is for people to read: its folder, from the start directory. */
export type Project = { readonly name: string; readonly directory: string };

/** The library is loaded on first use, as most commands search no folders. */
function createCrawler() {
  const { fdir: Crawler }: typeof import('fdir') = require('fdir');
  return new Crawler().withBasePath();
}

/** The folders at or below the start directory that have a `.claude`, parents first. Symlinked folders are not entered. */
export function findProjectsBelow(
  host: Host,
  files: Files,
  { onFolder, onRepository, onPossiblePlugin, depth = Infinity }: Search = {},
): string[] {
  const { join, resolve, basename, dirname } = platformPath(host);
  const personal = [userFolder(host), join(host.home, '.claude')].map((folder) => files.realPath(folder));
  const found: string[] = [];
  const collectClaudeFolder = (path: string) => {
    const isClaudeFolder = basename(path) === '.claude';
    if (isClaudeFolder) found.push(resolve(path));
    return isClaudeFolder;
  };
  createCrawler()
    .withMaxDepth(depth)
    .exclude((name, path) => {
      onFolder?.(found.length);
      if (name === '.git') onRepository?.(resolve(path, '..'));
      if (name === '.claude-plugin' || name === 'hooks') onPossiblePlugin?.(resolve(path, '..'));
      return SKIPPED_FOLDERS.has(name) || collectClaudeFolder(path) || personal.includes(resolve(path));
    })
    // A `.claude` that is a symlink arrives as a file.
    .filter(collectClaudeFolder)
    .crawl(host.directory)
    .sync();
  return found
    .filter((folder) => files.kind(folder)?.isDirectory && !personal.includes(files.realPath(folder)))
    .map((folder) => dirname(folder))
    .sort();
}

export const toProject = (host: Host, directory: string): Project => ({
  name: pathWithin(host.directory, directory) || 'this folder',
  directory,
});

const isHidden = (host: Host, folder: string): boolean => /(^|\/)\../.test(toProject(host, folder).name);

/**
 * The folders with a `.claude`, and the git repositories that have none yet. Of those, a submodule or a clone in a
 * hidden folder is someone else's code, and a repository in the home folder holds dotfiles.
 */
export function findProjects(host: Host, files: Files): Project[] {
  const repositories: string[] = [];
  const configured = findProjectsBelow(host, files, { onRepository: (root) => repositories.push(root) });
  const isOwn = (root: string) => files.realPath(root) !== files.realPath(host.home) && !isHidden(host, root);
  const directories = unique([...configured, ...repositories.filter(isOwn)]).sort();
  return directories.map((directory) => toProject(host, directory));
}

/** The folders with a `.claude`, and those with a plugin's source. A marketplace stands for the plugins that it lists. */
export function findAuditedFolders(host: Host, files: Files, onFolder: Search['onFolder']): string[] {
  const candidates: string[] = [];
  const onPossiblePlugin = (root: string) => candidates.push(root);
  const folders = findProjectsBelow(host, files, { onFolder, onPossiblePlugin });
  const known = new Set<string>();
  for (const folder of unique(candidates).sort()) {
    if (known.has(folder) || isHidden(host, folder)) continue;
    const plugins = findRepositoryPlugins({ host: withDirectory(host, folder), files });
    if (plugins.length > 0) folders.push(folder);
    for (const { root } of plugins) known.add(root);
  }
  return unique(folders).sort();
}

/** A project's own files, down to `depth` folders and up to `limit` files. */
export function listProjectFiles(directory: string, depth: number, limit: number): string[] {
  const crawler = createCrawler().withMaxDepth(depth).withMaxFiles(limit);
  return crawler
    .exclude((name) => SKIPPED_FOLDERS.has(name))
    .crawl(directory)
    .sync();
}

const hostsByDirectory = memoizeWeak((_: Host) => new Map<string, Host>());

/** The same object each time, so that a project that is loaded twice has its scripts analysed once. */
export const withDirectory = (host: Host, directory: string): Host =>
  getOrCreate(hostsByDirectory(host), directory, () => ({ ...host, directory, isDirectoryChosen: true }));
