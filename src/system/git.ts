// Git's files are read directly: running git could run a program named in the repository's configuration.
import ignore from 'ignore';
import { getOrCreate, memoizeWeak } from './collections.ts';
import { attempt, type Files } from './files.ts';
import { isInIndex } from './git-index.ts';
import { type Host, platformPath } from './host.ts';
import { parentFolders, pathWithin } from './paths.ts';

type Place = { readonly host: Host; readonly files: Files };

/** As much of a `DiskContext` as it takes to find a repository and read its index. Installed hooks have no more. */
export type GitContext = {
  readonly host: Pick<Host, 'platform'>;
  readonly files: {
    /** Undefined if nothing is there. */
    kind(file: string): object | undefined;
    text(file: string): string | undefined;
    realPath(file: string): string;
    read(file: string): { readonly bytes: Buffer } | undefined;
  };
};

export type Repository = {
  readonly root: string;
  /** The main checkout's root, which differs from `root` in a linked worktree. */
  readonly mainRoot: string;
  readonly gitFolder: string;
  /** The git folder that all worktrees share. */
  readonly commonFolder: string;
};

export function findRepository({ host, files }: GitContext, directory: string): Repository | undefined {
  const { join, resolve, basename, dirname } = platformPath(host);
  const root = [directory, ...parentFolders(host, directory)].find((folder) => files.kind(join(folder, '.git')));
  if (root === undefined) return undefined;
  const pointer = /^gitdir: *(.+)/.exec(files.text(join(root, '.git')) ?? '')?.[1];
  const gitFolder = resolve(root, pointer?.trim() ?? '.git');
  const commonFolder = resolve(gitFolder, files.text(join(gitFolder, 'commondir'))?.trim() ?? '.');
  const isLinked = commonFolder !== gitFolder && basename(commonFolder) === '.git';
  return { root, mainRoot: isLinked ? files.realPath(dirname(commonFolder)) : root, gitFolder, commonFolder };
}

export const excludeFile = (host: Pick<Host, 'platform'>, repository: Repository): string =>
  platformPath(host).join(repository.commonFolder, 'info', 'exclude');

type TextReader = Pick<GitContext['files'], 'text'>;

const rulesByFile = /* @__PURE__ */ memoizeWeak((_: TextReader) => new Map<string, ignore.Ignore>());

/** Whether git's ignore rules cover `file`. A tracked file is committed all the same. */
export function isIgnored(place: Place, repository: Repository, file: string): boolean {
  const { host, files } = place;
  const { join } = platformPath(host);
  const lists = [
    { folder: repository.root, list: globalExcludeFile(place) },
    { folder: repository.root, list: excludeFile(host, repository) },
    ...parentFolders(host, file)
      .filter((folder) => pathWithin(repository.root, folder) !== undefined)
      .reverse()
      .map((folder) => ({ folder, list: join(folder, '.gitignore') })),
  ];
  return isInIgnoreLists(files, lists, file);
}

/** Each `list` is a file in the format of .gitignore that applies below its `folder`. A later one overrides an earlier. */
export function isInIgnoreLists(
  files: TextReader,
  lists: readonly { folder: string; list: string }[],
  file: string,
): boolean {
  return lists.reduce((verdict, { folder, list }) => {
    const text = files.text(list);
    const relative = pathWithin(folder, file);
    if (!text || !relative) return verdict;
    const rules = getOrCreate(rulesByFile(files), list, () => ignore({ ignorecase: false }).add(text));
    const result = attempt(() => rules.test(relative));
    return result?.ignored || (verdict && !result?.unignored);
  }, false);
}

function globalExcludeFile({ host, files }: Place): string {
  const { join } = platformPath(host);
  const folder = join(host.env.XDG_CONFIG_HOME || join(host.home, '.config'), 'git');
  const config = [join(host.home, '.gitconfig'), join(folder, 'config')].map((file) => files.text(file)).join('\n');
  const named = /^[ \t]*excludesfile[ \t]*=[ \t]*"?([^"\r\n]+)/im.exec(config)?.[1]?.trim();
  return named?.replace(/^~(?=\/)/, () => host.home) ?? join(folder, 'ignore');
}

/** Whether `file` is in git's index; undefined when the index is too large or cannot be read. */
export function isTracked({ host, files }: GitContext, repository: Repository, file: string): boolean | undefined {
  const indexFile = platformPath(host).join(repository.gitFolder, 'index');
  if (!files.kind(indexFile)) return false;
  const index = attempt(() => files.read(indexFile))?.bytes;
  return index && isInIndex(repository, index, pathWithin(repository.root, file) ?? file);
}
