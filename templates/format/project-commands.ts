// Some projects keep a formatter's settings in the command that runs it: a package script or a pre-commit hook.
import path from 'node:path';
import { readIfPresent } from '../../src/system/direct-files.ts';
import { attempt } from '../../src/system/files.ts';
import { pathWithin } from '../../src/system/paths.ts';
import { type Formatter, type FormatterName, findPreCommitHook } from '../../src/system/project-tools/formatters.ts';
import { matchUp, type Workspace } from '../../src/system/project-tools/workspace.ts';

type Conventions = {
  readonly preCommitId: string;
  /** Only options that choose a style or the files are passed on. Others might write, or load code. */
  readonly flags: RegExp;
  readonly valued: RegExp;
};

const CONVENTIONS: Partial<Record<FormatterName, Conventions>> = {
  Prettier: {
    preCommitId: 'prettier',
    flags: /^--(no-semi|(jsx-)?single-quote|use-tabs|no-bracket-spacing|bracket-same-line|no-editorconfig)$/,
    valued: /^--(config|ignore-path|(print|tab)-width|trailing-comma|arrow-parens|quote-props|prose-wrap|end-of-line)$/,
  },
  Ruff: { preCommitId: 'ruff-format', flags: /^--preview$/, valued: /^--(config|line-length|target-version)$/ },
  Black: {
    preCommitId: 'black',
    flags: /^(-[SC]|--skip-string-normalization|--skip-magic-trailing-comma|--preview)$/,
    valued: /^(-[lt]|--config|--line-length|--target-version)$/,
  },
  shfmt: {
    preCommitId: 'shfmt',
    flags: /^--?(ci|bn|sr|kp|fn|case-indent|binary-next-line|space-redirects|keep-padding|func-next-line)$/,
    valued: /^--?(i|indent|ln|language-dialect)$/,
  },
};

const FILE_OPTIONS = new Set(['--config', '--ignore-path']);
const PRETTIER_CALL = /[" ]prettier ((?:\\.|[^"\\&|;])*)/g;

/** The options that the project gives its formatter. Undefined if its pre-commit hooks leave the file out. */
export function findProjectOptions(
  { name, config }: Formatter,
  file: string,
  workspace: Workspace,
): string[] | undefined {
  const conventions = CONVENTIONS[name];
  if (!conventions) return [];
  const fromScripts = name === 'Prettier' ? findScriptOptions(workspace, conventions).flat() : [];
  const preCommit = findPreCommitHook(workspace, conventions.preCommitId);
  if (!preCommit) return fromScripts;

  const relative = pathWithin(path.dirname(preCommit.file), file) ?? '';
  const topLevel =
    readIfPresent(preCommit.file)
      ?.match(/^(?:files|exclude):.*(?:\r?\n .*)*/gm)
      ?.join('\n') ?? '';
  const hooks = preCommit.match.filter((hook) => !isExcluded(topLevel, relative) && !isExcluded(hook, relative));
  const hook = hooks.find((each) => isIncluded(topLevel, relative) && isIncluded(each, relative));
  // A formatter with a configuration of its own serves more files than pre-commit gives it.
  if (hook === undefined) return hooks.length > 0 && config !== preCommit.file ? fromScripts : undefined;
  const command = `${readSetting(hook, 'entry')} ${readSetting(hook, 'args')}`;
  return [...fromScripts, ...pickOptions(command, conventions, preCommit.file).flat()];
}

/** An option that only some of the scripts give is meant for certain files. */
function findScriptOptions(workspace: Workspace, conventions: Conventions): string[][] {
  const manifest = matchUp(workspace, 'package.json', /"scripts"\s*:\s*\{(?:\s*"(?:\\.|[^"\\])*"\s*[:,]?)*/);
  if (!manifest) return [];
  const [first = [], ...others] = Array.from(manifest.match[0].matchAll(PRETTIER_CALL), ([, command = '']) =>
    pickOptions(command.replaceAll('\\"', '"'), conventions, manifest.file),
  );
  return first.filter((option) => others.every((options) => options.map(String).includes(String(option))));
}

/** Each option with its value. `command` is a line of shell or a YAML list, from the file `source`. */
function pickOptions(command: string, { flags, valued }: Conventions, source: string): string[][] {
  const words = command.match(/[^\s,="'[\]]+/g)?.filter((word) => word !== '-') ?? [];
  return words.flatMap((word, index) => {
    if (flags.test(word)) return [[word]];
    const value = words[index + 1];
    if (!valued.test(word) || value === undefined) return [];
    if (!FILE_OPTIONS.has(word)) return [[word, value]];
    const file = path.resolve(path.dirname(source), value);
    return attempt(() => readIfPresent(file)) === undefined ? [] : [[word, file]];
  });
}

const isIncluded = (settings: string, file: string): boolean =>
  attempt(() => compilePattern(readSetting(settings, 'files')).test(file)) ?? false;

/** A pattern that only Python can read may leave the file out. */
const isExcluded = (settings: string, file: string): boolean =>
  attempt(() => compilePattern(readSetting(settings, 'exclude') || '^$').test(file)) ?? true;

/** The text of a key's value in YAML, with the lines that continue it and without comments. */
function readSetting(yaml: string, key: string): string {
  const pattern = new RegExp(String.raw`^( *)${key}:(.*(?:\r?\n\1[ -].*)*)`, 'm');
  return (pattern.exec(yaml)?.[2] ?? '').replace(/\s#.*/g, '').trim();
}

function compilePattern(scalar: string): RegExp {
  const text = scalar.startsWith('"') ? JSON.parse(scalar) : scalar.replace(/^[|>][-+]?|^'|'$/g, '').trim();
  return new RegExp(text.startsWith('(?x)') ? text.slice(4).replace(/\s/g, '') : text);
}
