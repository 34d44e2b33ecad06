// Formatters skip these files when they search a folder, but would format one that is named to them.
import path from 'node:path';
import { directGitContext, readIfPresent } from '../../src/system/direct-files.ts';
import { attempt } from '../../src/system/files.ts';
import { isInIgnoreLists } from '../../src/system/git.ts';
import { compileGlobList, matchesStars } from '../../src/system/glob.ts';
import { isWithin, pathWithin } from '../../src/system/paths.ts';
import { matchUp, type Workspace } from '../../src/system/project-tools/workspace.ts';

type Subject = { readonly file: string; readonly workspace: Workspace };
type Configured = Subject & { readonly config: string | undefined; readonly folder: string };

/** Whether the ignore files of this name, in the file's folder and those above it, list the file. */
export function isListedIn({ file, workspace }: Subject, name: string): boolean {
  const lists = workspace.folders.map((folder) => ({ folder, list: path.join(folder, name) })).reverse();
  return isInIgnoreLists(directGitContext.files, lists, file);
}

/** What Black leaves out unless `exclude` replaces it. */
const BLACK_EXCLUDES = String.raw`/(\.direnv|\.eggs|\.nox|\.tox|__pypackages__|_build|buck-out|build|dist)/`;
const TOML_STRING = /'''(.*?)'''|"""(.*?)"""|'([^'\n]*)'|"((?:\\.|[^"\\\n])*)"/s;

/** All three of Black's lists, as one regular expression for `--force-exclude`. */
export function readBlackExclusions({ config }: Configured): string {
  const section = /^\s*\[tool\.black\](.*?)(?=^\[[\w[]|(?!.))/ms.exec(readIfPresent(config ?? '') ?? '')?.[1] ?? '';
  const read = (key: string) => {
    const [, literal, long, short, basic] =
      new RegExp(`^\\s*${key}\\s*=\\s*(?:${TOML_STRING.source})`, 'ms').exec(section) ?? [];
    return literal ?? short ?? (long ?? basic)?.replace(/\\(["\\])/g, '$1');
  };
  const patterns = [read('exclude') ?? BLACK_EXCLUDES, read('extend[-_]exclude'), read('force[-_]exclude')];
  // With a line break in it, Black reads a pattern as a verbose one, which may end in a comment.
  const group = (pattern = '') => (pattern.includes('\n') ? `(?:${pattern}\n)` : `(?:${pattern})`);
  return (
    patterns
      .filter((pattern) => pattern?.trim())
      .map(group)
      .join('|') || '(?!)'
  );
}

export function isIgnoredByRustfmt({ file }: Subject, config: string | undefined): boolean {
  if (config === undefined) return false;
  const list = /^\s*ignore\s*=\s*\[([^\]]*)/m.exec(readIfPresent(config) ?? '')?.[1] ?? '';
  const patterns = Array.from(list.replace(/#.*/g, '').matchAll(/["']([^"']+)["']/g), ([, pattern]) =>
    pattern === '/' ? '*' : pattern,
  );
  return patterns.length > 0 && compileGlobList(patterns.join(','))(pathWithin(path.dirname(config), file) ?? '');
}

/** `shfmt -f` lists the scripts in a folder that are not ignored. Its `--apply-ignore` came only with version 3.8. */
export function isIgnoredByShfmt(context: Subject & { run(args: readonly string[]): { stdout: string } }): boolean {
  const { file, workspace, run } = context;
  if (!matchUp(workspace, '.editorconfig', /^\s*ignore\s*=\s*true/m)) return false;
  return !run(['-f', path.dirname(file)])
    .stdout.split(/\r?\n/)
    .includes(file);
}

/** As in Pint's ConfigurationFactory, which also leaves out dot files and dot folders. */
const PINT_EXCLUDES = ['storage', 'bootstrap/cache', 'build'];
const PINT_EXCLUDED_NAMES = ['_ide_helper.php', '_ide_helper_actions.php', '_ide_helper_models.php'];

export function isIgnoredByPint({ file, folder }: Configured): boolean {
  const settings = attempt(() => JSON.parse(readIfPresent(path.join(folder, 'pint.json')) ?? '{}'));
  const read = (key: string): string[] => [settings?.[key] ?? []].flat().map(String);
  const relative = pathWithin(folder, file) ?? '';
  const included = read('in').map((each) => path.resolve(folder, each));
  const isOutside = included.length > 0 && !included.some((each) => each.includes('*') || isWithin(each, file));
  return (
    isOutside ||
    `/${relative}`.includes('/.') ||
    [...PINT_EXCLUDES, ...read('exclude')].some((excluded) =>
      `/${relative}`.includes(`/${excluded.replace(/^\.?\/|\/$/g, '')}/`),
    ) ||
    read('notPath').some((part) => relative.includes(part)) ||
    [...PINT_EXCLUDED_NAMES, ...read('notName')].some((pattern) => matchesStars(pattern, path.basename(file)))
  );
}
