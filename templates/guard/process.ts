// A guard simulates the command and runs none of it. These parts stand in for processes, files and variables.
import path from 'node:path';
import type { Guard } from './guard.ts';

/** Stands for text that only running the command would reveal. It is a noncharacter, so real text does not hold it. */
export const UNKNOWN = '\uffff';
export const isKnown = (text: string): boolean => !text.includes(UNKNOWN);

/** A variable of the simulation: the file that a test must have found absent for this command to run. */
export const ABSENT_FILE = 'absent file';

/** Looked up on demand, so that a variable which nobody reads costs nothing. `PWD` is the working directory. */
export type EnvLookup = (name: string) => string | undefined;

/** Standard input. Reading takes text off it. */
export type Input = { text: string };

/** A program that the command would start. Nothing is ever really started. */
export type SimulatedProcess = {
  readonly argv: readonly string[];
  readonly env: EnvLookup;
  readonly input: Input;
  /** Writes one of these texts to standard output. Absent when nobody would read it. */
  readonly print?: ((...alternatives: string[]) => void) | undefined;
  readonly simulation: Simulation;
  /** The simple command in the script that started it. */
  readonly origin?: object | undefined;
};

export type ConfigChange = {
  readonly action: 'set' | 'add' | 'unset';
  readonly key: string;
  readonly value: string;
  /** The only folder it applies under, if it does not apply everywhere. */
  readonly within?: string;
};

/** What all the simulated processes of one command share. */
export type Simulation = {
  readonly guard: Guard;
  /** Files that the command has written so far, by absolute path. */
  readonly files: Map<string, string>;
  readonly configChanges: ConfigChange[];
  /** The `origin` of each command that must have succeeded for the present one to run, as `a` in `a && b`. */
  readonly succeeded: Set<object | undefined>;
  /** Until a program has started, the folders on disk are all that there are. */
  hasStartedProgram: boolean;
  /** Does one unit of work, or throws if the command is past a limit. */
  step<Result>(work: () => Result): Result;
  start(process: SimulatedProcess): void;
  /** These run a script in a new shell, with `process.argv` as its name and arguments. */
  runShell(script: string, process: SimulatedProcess): void;
  runPowerShell(script: string, process: SimulatedProcess): void;
};

export const withVariables =
  (env: EnvLookup, changes: ReadonlyMap<string, string | undefined>): EnvLookup =>
  (name) =>
    changes.has(name) ? changes.get(name) : env(name);

/** Git Bash spells `C:\repo` as `/c/repo`. */
export const toNativePath = (file: string): string =>
  process.platform === 'win32' ? file.replace(/^(?:\/cygdrive)?\/([a-z])(?:\/|$)/i, '$1:/') : file;

export const resolvePath = (env: EnvLookup, file: string): string => path.resolve(env('PWD') ?? '', toNativePath(file));

/** A folder whose name is unknown is taken to lie below the current one. */
export function inDirectory(env: EnvLookup, folder: string | undefined): EnvLookup {
  if (!folder) return env;
  const resolved = resolvePath(env, folder);
  // In `$X/..`, resolving has dropped the unknown part.
  const directory = isKnown(resolved) && !isKnown(folder) ? path.join(resolved, UNKNOWN) : resolved;
  return withVariables(env, new Map([['PWD', directory]]));
}

export const inUnknownDirectory = (process: SimulatedProcess): SimulatedProcess => ({
  ...process,
  env: inDirectory(process.env, UNKNOWN),
});

export function readAll(input: Input): string {
  const { text } = input;
  input.text = '';
  return text;
}

const STDIN_NAMES = new Set(['-', '/dev/stdin', '/dev/fd/0']);

/** A file's text, if the command itself wrote it. Files on disk are not read. */
export const readFile = ({ simulation, env, input }: Omit<SimulatedProcess, 'argv'>, file: string): string =>
  STDIN_NAMES.has(file) ? readAll(input) : (simulation.files.get(resolvePath(env, file)) ?? `${UNKNOWN}\n`);

export function writeFile(
  { simulation, env }: Omit<SimulatedProcess, 'argv'>,
  file: string,
  text: string,
  appends: boolean,
): void {
  if (file === '/dev/null') return;
  const target = resolvePath(env, file);
  simulation.files.set(target, (appends ? (simulation.files.get(target) ?? '') : '') + text);
}

export const splitAssignment = (word: string): [name: string, value: string | undefined] => {
  const [name = '', value] = word.split(/=(.*)/s);
  return [name, value];
};
