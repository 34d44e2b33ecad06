// Which programs test or lint a project, and how they report a failure.
import { toSet } from '../../system/collections.ts';
import type { Start } from '../facts.ts';

export type ProgramCheck = {
  readonly kind: 'tests' | 'lint';
  /** As a person would type it, such as `npm test`. */
  readonly command: string;
  /** Whether what it finds goes to stdout. Unset if that is not known. */
  readonly reportsOnStdout?: boolean;
  /** Whether an ordinary failure may be exit 2. */
  readonly mayExitTwo?: boolean;
};

const TEST_RUNNERS = toSet('pytest jest vitest mocha phpunit pest rspec');
const LINTERS = toSet(
  `eslint oxlint stylelint markdownlint flake8 pylint pyflakes mypy pyright bandit tsc vue-tsc shellcheck yamllint
   hadolint actionlint rubocop phpstan phpcs swiftlint golangci-lint staticcheck luacheck`,
);
/** These also format, so a subcommand or an option decides. */
const FORMATTERS = toSet('ruff biome prettier black rustfmt node');
const TASK_RUNNERS = toSet(
  'npm pnpm yarn bun deno make just task cargo go dotnet mix mvn gradle composer swift flutter',
);
const REPORTS_ON_STDOUT = toSet(
  'pytest eslint flake8 pylint pyflakes mypy pyright tsc vue-tsc shellcheck ruff rubocop',
);
const EXITS_TWO = toSet('make tsc vue-tsc pylint stylelint phpcs swiftlint');
const FIXING_OPTIONS = toSet('--fix --write --apply --autocorrect --auto-correct -a -A --version --help --init');
const TEST_TASK = /^tests?(:|$)/;
const LINT_TASK = /^(lint|clippy|vet)(:(?!fix)|$)/;
/** Tasks that may well start `tsc`. */
const TYPE_TASK = /^(check|type-?check|types|tsc)(:(?!fix)|$)/;

/** Undefined for any other program, and for a linter that is run for its fixes. */
export function classifyCheck({ name, args }: Pick<Start, 'name' | 'args'>): ProgramCheck | undefined {
  const traits = { reportsOnStdout: REPORTS_ON_STDOUT.has(name), mayExitTwo: EXITS_TWO.has(name) };
  if (args.some((argument) => FIXING_OPTIONS.has(argument))) return undefined;
  if (TEST_RUNNERS.has(name)) return { kind: 'tests', command: name, ...traits };
  if (LINTERS.has(name)) return { kind: 'lint', command: name, ...traits };
  if (FORMATTERS.has(name)) {
    const mode = args.find(
      (word, index) => word === '--check' || word === '--test' || (index === 0 && /^(check|lint|ci)$/.test(word)),
    );
    return mode ? { kind: mode === '--test' ? 'tests' : 'lint', command: `${name} ${mode}`, ...traits } : undefined;
  }
  if (!TASK_RUNNERS.has(name)) return undefined;
  const operands = args.filter((argument) => !argument.startsWith('-'));
  const words = operands.slice(0, operands[0] === 'run' ? 2 : 1);
  const task = words.at(-1) ?? '';
  const command = [name, ...words].join(' ');
  if (TEST_TASK.test(task)) return { kind: 'tests', command, ...traits };
  if (LINT_TASK.test(task)) return { kind: 'lint', command, ...traits };
  return TYPE_TASK.test(task) ? { kind: 'lint', command, mayExitTwo: name !== 'cargo' } : undefined;
}
