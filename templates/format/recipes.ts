// How each formatter is called. Most read standard input, so one that is stopped cannot leave half a file.
import type { SpawnSyncReturns } from 'node:child_process';
import path from 'node:path';
import { readIfPresent } from '../../src/system/direct-files.ts';
import { type FormatterName, findRustEdition } from '../../src/system/project-tools/formatters.ts';
import { findUp, type Workspace } from '../../src/system/project-tools/workspace.ts';
import { isIgnoredByPint, isIgnoredByRustfmt, isIgnoredByShfmt, isListedIn, readBlackExclusions } from './ignored.ts';

export type FormatInput = {
  readonly file: string;
  readonly bytes: Buffer;
  readonly text: string;
  readonly workspace: Workspace;
};

export type Context = FormatInput & {
  readonly config: string | undefined;
  /** Holds the configuration. */
  readonly folder: string;
  run(args: readonly string[]): SpawnSyncReturns<string>;
};

type Recipe = {
  listArguments(context: Context): string[];
  /** Set if it changes the file itself, and does not print the result. */
  readonly rewritesFile?: boolean;
  /** For the ignore lists that it obeys only when it searches a folder. */
  isIgnored?(context: Context): boolean;
  /** Whether a failure is the file's fault. That is for `lint` to report. */
  isSyntaxError(output: string, file: string): boolean;
  /** Printed with a failure when its settings leave the file out. */
  readonly declined?: RegExp;
};

const matching = (pattern: RegExp) => (output: string) => pattern.test(output);

/** A broken configuration gives a syntax error too, so the line must name the edited file. */
const namingFile = (pattern: RegExp) => (output: string, file: string) =>
  output.split('\n').some((line) => pattern.test(line) && line.includes(path.basename(file)));

const RUSTFMT_CONFIGS = ['rustfmt.toml', '.rustfmt.toml'];

export const RECIPES: Readonly<Record<FormatterName, Recipe>> = {
  Biome: {
    listArguments: ({ file }) => ['format', '--write', '--colors=off', file],
    rewritesFile: true,
    isSyntaxError: namingFile(/ (parse|format) .*━/),
    declined: /No files were processed/,
  },
  Prettier: {
    listArguments: ({ file }) => ['--ignore-unknown', '--stdin-filepath', file],
    isIgnored: (context) => isListedIn(context, '.prettierignore') || isListedIn(context, '.gitignore'),
    isSyntaxError: namingFile(/^\[error\] .*: \w*(SyntaxError|ParseError|CompileError)/),
  },
  Ruff: {
    listArguments: ({ file }) => ['format', '--no-cache', '--force-exclude', '--stdin-filename', file, '-'],
    isIgnored: (context) => isListedIn(context, '.gitignore') || isListedIn(context, '.ignore'),
    isSyntaxError: namingFile(/Failed to parse/),
  },
  Black: {
    listArguments(context) {
      const { file, config } = context;
      const settings = config?.endsWith('.toml') ? ['--config', config] : [];
      return ['--quiet', ...settings, '--force-exclude', readBlackExclusions(context), '--stdin-filename', file, '-'];
    },
    isIgnored: (context) => isListedIn(context, '.gitignore'),
    isSyntaxError: matching(/Cannot parse|failed to parse source/i),
  },
  gofmt: { listArguments: () => [], isSyntaxError: matching(/^<standard input>:\d+/m) },
  // Given a file, it would also rewrite the modules that the file names.
  rustfmt: {
    listArguments({ workspace, text }) {
      const settings = findUp(workspace, RUSTFMT_CONFIGS);
      // On standard input it does not see the file's line endings.
      const keepsCrlf = text.includes('\r\n') && !readIfPresent(settings ?? '')?.includes('newline_style');
      return [
        '--color',
        'never',
        '--edition',
        findRustEdition(workspace),
        ...(settings ? ['--config-path', settings] : []),
        ...(keepsCrlf ? ['--config', 'newline_style=Windows'] : []),
      ];
    },
    isIgnored: (context) => isIgnoredByRustfmt(context, findUp(context.workspace, RUSTFMT_CONFIGS)),
    isSyntaxError: matching(/--> <stdin>:\d+/),
  },
  shfmt: {
    // A script without an extension would miss the section for `*.sh`, and get tabs.
    listArguments: ({ file }) => ['-filename', path.extname(file) ? file : `${file}.sh`],
    isIgnored: isIgnoredByShfmt,
    isSyntaxError: namingFile(/:\d+:\d+: /),
  },
  'PHP-CS-Fixer': {
    listArguments: ({ file, config }) => [
      'fix',
      `--config=${config}`,
      '--path-mode=intersection',
      '--using-cache=no',
      '--no-interaction',
      file,
    ],
    rewritesFile: true,
    isSyntaxError: matching(/errors reported during linting before fixing/),
  },
  Pint: {
    listArguments: ({ file }) => ['--no-interaction', file],
    rewritesFile: true,
    isIgnored: isIgnoredByPint,
    isSyntaxError: matching(/Parse error|syntax error/i),
  },
};
