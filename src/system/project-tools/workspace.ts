import { existsSync } from 'node:fs';
import path from 'node:path';
import {
  findRepositoryOnDisk,
  folderAndParents,
  followIntoWorktree,
  readIfPresent,
  realPath,
} from '../direct-files.ts';
import type { Environment, Host } from '../host.ts';
import { isWithin } from '../paths.ts';

/** Where checkers are looked for, and what they are started with. */
export type Workspace = {
  readonly project: string;
  /** Whether the project's own programs and executable configuration may run. */
  readonly isTrusted: boolean;
  /** From the file's folder up to the repository's root. Empty for a file outside the project. */
  readonly folders: readonly string[];
  /** Where installed tools are looked for. A worktree inside the main checkout also has that one's, as in Node. */
  readonly toolFolders: readonly string[];
  /** Version managers obey files in the working directory, so in an untrusted project this is the home folder. */
  readonly cwd: string;
  readonly env: Environment;
  readonly platform: NodeJS.Platform;
};

/** Version managers would otherwise download whichever version the project names. */
const NO_DOWNLOADS = { RUSTUP_AUTO_INSTALL: '0', MISE_AUTO_INSTALL: 'false', GOTOOLCHAIN: 'local' };

/** `folder` holds the file that is to be checked. */
export function createWorkspace(
  host: Omit<Host, 'templatesFolder'>,
  folder: string,
  mayRunProjectTools: boolean,
): Workspace {
  const { platform } = host;
  const project = followIntoWorktree(host.directory, folder);
  // A folder that holds the home folder, such as a dotfiles repository, is no project: ~/.local/bin is the person's own.
  const isProject = (each?: string): each is string => each !== undefined && !isWithin(each, host.home);
  const repository = findRepositoryOnDisk(project);
  const root = isProject(repository?.root) ? repository.root : project;
  const outerRoot = isProject(repository?.mainRoot) && isWithin(repository.mainRoot, root) ? repository.mainRoot : root;
  const toolFolders = folderAndParents(folder).filter((each) => isWithin(outerRoot, each));
  const folders = toolFolders.filter((each) => isWithin(root, each));
  const isTrusted = mayRunProjectTools && folders.length > 0;

  const pathVariable = Object.keys(host.env).find((key) => key.toUpperCase() === 'PATH') ?? 'PATH';
  const entries = (host.env[pathVariable] ?? '').split(path.delimiter).filter((entry) => path.isAbsolute(entry));
  const searchPath = isTrusted
    ? [...toolFolders.flatMap(listProgramFolders), ...entries]
    : withoutEntriesIn(
        [outerRoot, ...[host.directory, folder].map((each) => findRepositoryOnDisk(each)?.root)].filter(isProject),
        entries,
      );
  const env = {
    ...host.env,
    ...NO_DOWNLOADS,
    [pathVariable]: searchPath.join(path.delimiter),
    NO_COLOR: '1',
    NoDefaultCurrentDirectoryInExePath: '1',
  };
  const outsideProject = existsSync(host.home) ? host.home : path.parse(project).root;
  return { project, isTrusted, folders, toolFolders, cwd: isTrusted ? folder : outsideProject, env, platform };
}

const withoutEntriesIn = (untrusted: readonly string[], entries: readonly string[]): string[] =>
  entries.filter((entry) => !untrusted.some((folder) => isWithin(folder, realPath(entry))));

function listProgramFolders(folder: string): string[] {
  const scripts = process.platform === 'win32' ? 'Scripts' : 'bin';
  return ['node_modules/.bin', `.venv/${scripts}`, `venv/${scripts}`, 'vendor/bin']
    .map((name) => path.join(folder, name))
    .filter((each) => existsSync(each));
}

/** The nearest file with one of these names. */
export const findUp = (workspace: Workspace, names: readonly string[]): string | undefined =>
  workspace.folders.flatMap((folder) => names.map((name) => path.join(folder, name))).find((file) => existsSync(file));

/** The nearest file of this name in which the pattern is found. */
export function matchUp(workspace: Workspace, name: string, pattern: RegExp) {
  for (const folder of workspace.folders) {
    const file = path.join(folder, name);
    const match = readIfPresent(file)?.match(pattern);
    if (match) return { file, match };
  }
  return undefined;
}

/** A file of an installed package, if the project's code may run. */
export const findPackageFile = (workspace: Workspace, name: string): string | undefined =>
  workspace.isTrusted ? findUp({ ...workspace, folders: workspace.toolFolders }, [`node_modules/${name}`]) : undefined;
