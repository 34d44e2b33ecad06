// Which formatter a project uses for a file. Nothing is run here.
import path from 'node:path';
import { findProgram } from '../find-program.ts';
import { findConfiguredLinter, withExtensions } from './linters.ts';
import { findPackageFile, findUp, matchUp, type Workspace } from './workspace.ts';

export type FormatterName =
  'Biome' | 'Prettier' | 'Ruff' | 'Black' | 'gofmt' | 'rustfmt' | 'shfmt' | 'Pint' | 'PHP-CS-Fixer';

export type Formatter = {
  readonly name: FormatterName;
  /** The file that shows that the project uses it. Undefined for a language's own formatter. */
  readonly config: string | undefined;
  /** The program and its first arguments. Undefined when it is not installed or may not run. */
  readonly start: readonly string[] | undefined;
};

type Finder = {
  readonly files: RegExp;
  /** Absent for a language's own formatter, which needs no configuration. */
  findConfig?(workspace: Workspace): string | undefined;
  findStart(workspace: Workspace): readonly string[] | undefined;
};

const PRETTIER_CONFIGS = [
  '.prettierrc',
  ...withExtensions('.prettierrc', 'json json5 yaml yml toml js cjs mjs ts cts mts'),
  ...withExtensions('prettier.config', 'js cjs mjs ts cts mts'),
];
/** Its settings, the name of a file or package that holds them, or a script that runs it. A version is none of these. */
const PRETTIER_IN_PACKAGE = /"prettier"\s*:\s*(?:\{|"(?:@|\.|[\w-]*prettier))|[" ]prettier (?:-|[\\'.]|[\w/]*\*|src\b)/;
const SHFMT_SETTINGS = /^\s*(?:shell_variant|switch_case_indent|binary_next_line|space_redirects)\s*=/m;
/** A section for shell scripts that sets only the line ending chooses no style. */
const SHELL_INDENTATION = /^\s*\[.*\b(?:sh|bash|shell)\b.*\][^[]*^\s*indent_(?:style|size)\s*=/m;
const SHELL_SHEBANG = /^#!.*\b(?:ba)?sh\b/;

/** Each match is a hook from its id on. Some mirrors add to the id how they install the program. */
export function findPreCommitHook(workspace: Workspace, id: string) {
  const idLine = String.raw`^( *)[- ] +id:\s*["']?${id}(?:-(?:jupyter|src|docker|py))?(?![\w-]).*`;
  const pattern = new RegExp(String.raw`${idLine}(?:\r?\n\1 (?! *- +id:).*)*`, 'gm');
  return matchUp(workspace, '.pre-commit-config.yaml', pattern);
}

const findBlackConfig = (workspace: Workspace): string | undefined =>
  matchUp(workspace, 'pyproject.toml', /^\s*\[tool\.black\]/m)?.file ?? findPreCommitHook(workspace, 'black')?.file;

const usesYapfOrAutopep8 = (workspace: Workspace): boolean =>
  Boolean(
    findUp(workspace, ['.style.yapf']) ??
      matchUp(workspace, 'pyproject.toml', /^\s*\[tool\.(?:yapf|autopep8)\]/m) ??
      findPreCommitHook(workspace, '(?:yapf|autopep8)'),
  );

/** Many projects lint with Ruff and format with something else. */
function findRuffConfig(workspace: Workspace): string | undefined {
  const forFormatting =
    matchUp(workspace, 'pyproject.toml', /^\s*\[tool\.ruff\.format\]/m)?.file ??
    ['ruff.toml', '.ruff.toml'].map((name) => matchUp(workspace, name, /^\s*\[format\]/m)?.file).find(Boolean) ??
    findPreCommitHook(workspace, 'ruff-format')?.file;
  if (forFormatting) return forFormatting;
  const forLinting = findConfiguredLinter('Ruff', workspace)?.config;
  return forLinting && !findBlackConfig(workspace) && !usesYapfOrAutopep8(workspace) ? forLinting : undefined;
}

const onPath = (name: string) => (workspace: Workspace) => {
  const program = findProgram(name, workspace);
  return program === undefined ? undefined : [program];
};

/** A package's script is named, not its shim in .bin, which on Windows would need a shell. */
const inPackage = (name: string, scripts: readonly string[]) => (workspace: Workspace) => {
  const script = scripts.map((each) => findPackageFile(workspace, each)).find(Boolean);
  if (script) return [process.execPath, script];
  return workspace.isTrusted && workspace.platform !== 'win32' ? onPath(name)(workspace) : undefined;
};

/** Their configuration is PHP, or the program is the project's own. */
const inComposer = (name: string) => (workspace: Workspace) => {
  if (!workspace.isTrusted) return undefined;
  if (workspace.platform !== 'win32') {
    const program = findProgram(name, workspace);
    if (program) return [program];
  }
  const script = findUp(workspace, [`vendor/bin/${name}`, `tools/${name}/vendor/bin/${name}`]);
  const php = findProgram('php', workspace);
  return script && php ? [php, script] : undefined;
};

const FINDERS: Readonly<Record<FormatterName, Finder>> = {
  Biome: {
    files: /\.([cm]?[jt]sx?|jsonc?|css|graphql|gql|html|vue|svelte|astro)$/,
    findConfig: (workspace) => findConfiguredLinter('Biome', workspace)?.config,
    findStart: inPackage('biome', ['@biomejs/biome/bin/biome']),
  },
  Prettier: {
    // The last four need a plugin, without which Prettier leaves them alone.
    files:
      /\.([cm]?[jt]sx?|json[c5]?|s?css|less|graphql|gql|html?|vue|mdx?|markdown|ya?ml|hbs|handlebars|svelte|astro|xml|toml)$/,
    findConfig: (workspace) =>
      findUp(workspace, PRETTIER_CONFIGS) ??
      matchUp(workspace, 'package.json', PRETTIER_IN_PACKAGE)?.file ??
      findUp(workspace, ['.prettierignore']),
    findStart: inPackage('prettier', ['prettier/bin/prettier.cjs', 'prettier/bin-prettier.js']),
  },
  // The configuration of the next five is only data, so the person's own copy is safe in any repository.
  Ruff: { files: /\.pyi?$/, findConfig: findRuffConfig, findStart: onPath('ruff') },
  Black: { files: /\.pyi?$/, findConfig: findBlackConfig, findStart: onPath('black') },
  gofmt: { files: /\.go$/, findStart: onPath('gofmt') },
  rustfmt: { files: /\.rs$/, findStart: onPath('rustfmt') },
  shfmt: {
    files: /\.(sh|bash)$/,
    findConfig: (workspace) =>
      (
        matchUp(workspace, '.editorconfig', SHFMT_SETTINGS) ??
        matchUp(workspace, '.editorconfig', SHELL_INDENTATION) ??
        findPreCommitHook(workspace, 'shfmt')
      )?.file,
    findStart: onPath('shfmt'),
  },
  'PHP-CS-Fixer': {
    files: /\.php$/,
    findConfig: (workspace) => findUp(workspace, ['.php-cs-fixer.php', '.php-cs-fixer.dist.php']),
    findStart: inComposer('php-cs-fixer'),
  },
  // Laravel projects use Pint without a configuration of their own.
  Pint: {
    files: /(?<!\.blade)\.php$/,
    findConfig: (workspace) =>
      findUp(workspace, ['pint.json']) ?? matchUp(workspace, 'composer.json', /"laravel\\?\/pint"/)?.file,
    findStart: inComposer('pint'),
  },
};

export const FORMATTER_NAMES = Object.keys(FINDERS) as readonly FormatterName[];

/** Undefined if the project does not use it. */
export function findFormatter(name: FormatterName, workspace: Workspace): Formatter | undefined {
  const { findConfig, findStart } = FINDERS[name];
  const config = findConfig?.(workspace);
  return findConfig && !config ? undefined : { name, config, start: findStart(workspace) };
}

/**
 * The formatters that the project has for a file, the one with the nearest configuration first.
 * `text` tells the language of a file without an extension. Other people's code gets none.
 */
export function listFormatters(file: string, text: string, workspace: Workspace): Formatter[] {
  const isVendored = workspace.folders.slice(0, -1).some((folder) => VENDORED_FOLDERS.has(path.basename(folder)));
  if (workspace.folders.length === 0 || isVendored) return [];
  const name = path.extname(file) === '' && SHELL_SHEBANG.test(text) ? `${file}.sh` : file;
  const depth = ({ config = '' }: Formatter) => path.dirname(config).length;
  return FORMATTER_NAMES.filter((each) => FINDERS[each].files.test(name))
    .flatMap((each) => findFormatter(each, workspace) ?? [])
    .sort((one, other) => depth(other) - depth(one));
}

const VENDORED_FOLDERS = new Set(['node_modules', 'vendor', 'testdata', '.venv', 'venv', '.git']);

/** rustfmt's own default is 2015, which rejects `async`. */
export function findRustEdition(workspace: Workspace): string {
  const pattern = /^\s*(?:package\.)?edition\s*=\s*["'](\d{4})/m;
  const stated = ['Cargo.toml', 'rustfmt.toml', '.rustfmt.toml'].map(
    (name) => matchUp(workspace, name, pattern)?.match[1],
  );
  return stated.find(Boolean) ?? (findUp(workspace, ['Cargo.toml']) ? '2015' : '2021');
}
