// Package managers that start a program or a script for you: `npx prettier`, `uv run hook.py`.
import { SCRIPT_EXTENSION } from './interpreters.ts';

export type PackageRunner = {
  /** Where the program or script stands among the arguments. */
  readonly index: number;
  /** The interpreter, if that is a script. */
  readonly interpreter?: string;
  /** Whether it works in the environment of the project that it is started in, and may create one. */
  readonly usesProject: boolean;
  /** Where the folder stands that it changes into first. */
  readonly directoryIndex?: number;
};

const DOWNLOADERS = new Set(['npx', 'pnpx', 'bunx', 'uvx']);
/** For each tool, the subcommands that start something, and whether they take it from the project. */
const SUBCOMMANDS: Readonly<Record<string, Readonly<Record<string, boolean>>>> = {
  uv: { run: true },
  poetry: { run: true },
  pipenv: { run: true },
  pdm: { run: true },
  bundle: { exec: true },
  pipx: { run: false },
  npm: { exec: false },
  pnpm: { dlx: false, exec: true },
  yarn: { dlx: false, exec: true },
  bun: { x: false, run: false },
  deno: { run: false },
};
/** `pnpm eslint` and `yarn eslint` need no `exec`. Any other word there may be a task from package.json. */
const PROJECT_TOOLS = new Set(['tsx', 'eslint', 'oxlint', 'biome', 'prettier', 'jest', 'vitest']);
const VALUED_OPTION =
  /^(-p|--(with|with-requirements|python|project|package|config|env-file|from|extra|group|filter|workspace)|-[Fw])$/;
const DIRECTORY_OPTION = /^(--(directory|cwd|dir|prefix)|-C)$/;

/** What a runner starts. Undefined for any other program or subcommand. */
export function findRunner(name: string, args: readonly string[]): PackageRunner | undefined {
  const subcommands = Object.hasOwn(SUBCOMMANDS, name) ? SUBCOMMANDS[name] : undefined;
  if (!subcommands && !DOWNLOADERS.has(name)) return undefined;
  let usesProject = subcommands ? undefined : false;
  let directoryIndex: number | undefined;
  for (let index = 0; index < args.length; index++) {
    const argument = args[index] as string;
    if (DIRECTORY_OPTION.test(argument)) directoryIndex = ++index;
    else if (VALUED_OPTION.test(argument)) index++;
    else if (argument.startsWith('-')) continue;
    else if (usesProject === undefined) {
      const isProjectTool = (name === 'pnpm' || name === 'yarn') && PROJECT_TOOLS.has(argument);
      if (isProjectTool) return { index, usesProject: true, directoryIndex };
      if (!subcommands || !Object.hasOwn(subcommands, argument)) return undefined;
      usesProject = subcommands[argument] === true && !args.includes('--no-project') && !args.includes('--isolated');
    } else {
      const interpreter = chooseInterpreter(name, args, argument);
      // `bun run lint` is a task from package.json.
      if (name === 'bun' && args.includes('run') && !interpreter) return undefined;
      return { index, interpreter, usesProject, directoryIndex };
    }
  }
  return undefined;
}

function chooseInterpreter(runner: string, args: readonly string[], operand: string): string | undefined {
  if (runner === 'deno') return 'deno';
  if (runner === 'bun')
    return args[0] !== 'x' && (SCRIPT_EXTENSION.test(operand) || operand.includes('/')) ? 'bun' : undefined;
  return runner === 'uv' && (operand.endsWith('.py') || args.includes('--script')) ? 'python' : undefined;
}
