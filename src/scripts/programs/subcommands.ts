// Tools whose first operand says what they do.
import type { ProjectEffect } from '../facts.ts';

type Tool = {
  readonly effects: Partial<Record<ProjectEffect | 'lint', string>>;
  /** For any other subcommand. Without it, that is an unknown. */
  readonly otherwise?: ProjectEffect;
};

const PACKAGE_MANAGER: Tool = {
  effects: { none: 'config view root prefix whoami info', reads: 'ls list outdated audit' },
  otherwise: 'task',
};
const PYTHON_MANAGER: Tool = { effects: { none: 'cache self' }, otherwise: 'task' };

const TOOLS: Readonly<Record<string, Tool>> = {
  npm: PACKAGE_MANAGER,
  pnpm: PACKAGE_MANAGER,
  yarn: PACKAGE_MANAGER,
  bun: PACKAGE_MANAGER,
  uv: PYTHON_MANAGER,
  poetry: PYTHON_MANAGER,
  pipenv: PYTHON_MANAGER,
  node: { effects: {}, otherwise: 'task' },
  corepack: { effects: {}, otherwise: 'task' },
  bundle: { effects: {}, otherwise: 'task' },
  deno: { effects: { lint: 'fmt lint check' }, otherwise: 'task' },
  cargo: { effects: { check: 'check clippy test build fmt' }, otherwise: 'task' },
  go: { effects: { none: 'version env', check: 'vet build test', lint: 'fmt' }, otherwise: 'task' },
  dotnet: { effects: { check: 'build test format' }, otherwise: 'task' },
  mix: { effects: { check: 'compile test credo', lint: 'format' }, otherwise: 'task' },
  swift: { effects: { check: 'build test' }, otherwise: 'task' },
  dart: { effects: { lint: 'format analyze' }, otherwise: 'task' },
  flutter: { effects: { check: 'analyze test' }, otherwise: 'task' },
  terraform: { effects: { lint: 'fmt', check: 'validate' }, otherwise: 'task' },
  zig: { effects: { lint: 'fmt' }, otherwise: 'task' },
  docker: { effects: { none: 'ps info version inspect images', task: 'compose build' } },
  kubectl: { effects: { none: 'config get version' } },
};

/** Undefined if the tool or its subcommand is not known. */
export function findSubcommandEffect(name: string, subcommand: string | undefined): ProjectEffect | 'lint' | undefined {
  const tool = Object.hasOwn(TOOLS, name) ? TOOLS[name] : undefined;
  if (!tool) return undefined;
  if (subcommand === undefined) return name === 'yarn' || name === 'node' ? 'task' : 'none';
  const found = Object.entries(tool.effects).find(([, names]) => names.split(' ').includes(subcommand));
  return (found?.[0] as ProjectEffect | 'lint' | undefined) ?? tool.otherwise;
}

/** The index of the file in `go run FILE.go`, or -1. An option may change the folder, or take the next word. */
export const findGoFile = ([subcommand, file]: readonly string[]): number =>
  subcommand === 'run' && /^[^-].*\.go"?$/.test(file ?? '') ? 1 : -1;

const GIT_QUESTIONS = new Set(
  `status diff log show rev-parse rev-list ls-files ls-tree ls-remote grep blame describe merge-base cat-file check-ignore
   check-attr for-each-ref show-ref name-rev shortlog diff-index diff-files diff-tree cherry count-objects var version
   hash-object check-ref-format reflog fetch`.split(/\s+/),
);
/** Subcommands that only show something with one of these arguments, or with nothing but options. */
const GIT_LISTINGS: Readonly<Record<string, readonly string[]>> = {
  branch: ['--show-current', '--list', '--merged', '--no-merged', '--contains', '-r', '-a'],
  tag: ['-l', '--list', '--points-at', '--contains'],
  remote: ['get-url', 'show'],
  config: ['--get', '--get-all', '--get-regexp', '--list', '-l', 'get'],
  worktree: ['list'],
  submodule: ['status'],
};

/** `args` start with the subcommand. */
export function gitEffect([subcommand = 'version', ...args]: readonly string[]): ProjectEffect {
  if (GIT_QUESTIONS.has(subcommand)) return 'reads';
  const operands = args.filter((argument) => !argument.startsWith('-'));
  if (subcommand === 'stash') return operands[0] === 'list' || operands[0] === 'show' ? 'reads' : 'changes';
  if (subcommand === 'symbolic-ref') return operands.length < 2 ? 'reads' : 'changes';
  const listings = Object.hasOwn(GIT_LISTINGS, subcommand) ? GIT_LISTINGS[subcommand] : undefined;
  if (!listings) return 'changes';
  const asksForKey = subcommand === 'config' && operands.length === 1 && !args.includes('--unset');
  return operands.length === 0 || asksForKey || args.some((argument) => listings.includes(argument))
    ? 'reads'
    : 'changes';
}

const GH_QUESTIONS = new Set(['view', 'list', 'status', 'checks', 'diff', 'token']);

export function ghEffect(args: readonly string[]): ProjectEffect {
  const [group, action] = args.filter((argument) => !argument.startsWith('-'));
  if (group === undefined || group === 'search') return 'none';
  const sendsData = args.some((argument) => /^(-[XfF]|--(method|field|raw-field|input))/.test(argument));
  return (group === 'api' ? !sendsData : GH_QUESTIONS.has(action ?? '')) ? 'reads' : 'changes';
}
