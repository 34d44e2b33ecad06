import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import path from 'node:path';
import { describeError } from '../../src/system/failure.ts';
import { attempt } from '../../src/system/files.ts';
import { translateForCmd } from '../../src/system/project-tools/file-command.ts';

export type CommandResult =
  | { readonly kind: 'passed' }
  | { readonly kind: 'failed'; readonly code: number | null; readonly signal: string | null; readonly output: string }
  | { readonly kind: 'timed-out' }
  | { readonly kind: 'cannot-run'; readonly output: string };

const isWindows = process.platform === 'win32';

/** Only the end of the output is kept, however much there is. */
const KEPT_CHARACTERS = 200_000;
/** A server that the command left running may hold the pipes open for ever. */
const DRAIN_MS = 500;

/** What `sh` and `cmd` exit with when they cannot start a program. */
const CANNOT_START = new Set<number | null>([126, 127, 9009]);
/** As in `./test.sh: line 4: helper: command not found`. That script did start, so the fault may be Claude's. */
const ERROR_INSIDE_SCRIPT = /^(?!(?:\S*\/)?(?:ba|da|z)?sh:)\S+: (?:line )?\d+: /m;
/** How launchers say that the project lacks the command. A test could print the same, so it must come first. */
const MISSING_COMMAND = [
  /^'[^']+' is not recognized as an internal or external command/,
  /^npm (?:error|ERR!) (?:Missing script|code ENOENT)/,
  /^ERR_PNPM_NO_(?:SCRIPT|IMPORTER_MANIFEST_FOUND)\b/,
  /^g?make: \*\*\* No rule to make target [`'][^']+'\. /,
  /^error: could not find `Cargo\.toml`/,
];

/** Runs the command in the system's shell, without input. If this hook is ended, as by Esc, so is the command. */
export function runCommand(command: string, directory: string, timeoutSeconds: number): Promise<CommandResult> {
  // One pipe keeps the two streams in order.
  const child = spawn(isWindows ? translateForCmd(command) : `exec 2>&1\n${command}`, {
    shell: true,
    cwd: directory,
    // Without a terminal to ask on, npx would download what is missing.
    env: { ...process.env, npm_config_yes: 'false' },
    stdio: ['ignore', 'pipe', 'pipe'],
    // A process group of its own lets a timeout end its children too.
    detached: !isWindows,
    windowsHide: true,
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      output = (output + text).slice(-KEPT_CHARACTERS);
    });
  }
  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) {
    process.on(signal, () => {
      killWithChildren(child);
      process.exit(1);
    });
  }

  return new Promise((resolve) => {
    const timer = setTimeout(() => {
      killWithChildren(child);
      resolve({ kind: 'timed-out' });
    }, timeoutSeconds * 1000);
    const finish = () => resolve(interpretExit(child, output));
    child.on('error', (error) => resolve({ kind: 'cannot-run', output: describeError(error) }));
    child.on('close', finish).on('exit', () => {
      clearTimeout(timer);
      setTimeout(finish, DRAIN_MS);
    });
  });
}

function interpretExit({ exitCode: code, signalCode: signal }: ChildProcess, output: string): CommandResult {
  if (code === 0) return { kind: 'passed' };
  const couldNotStart = CANNOT_START.has(code) && !ERROR_INSIDE_SCRIPT.test(output);
  const isMissing = couldNotStart || MISSING_COMMAND.some((sign) => sign.test(output.trimStart()));
  return isMissing ? { kind: 'cannot-run', output } : { kind: 'failed', code, signal, output };
}

function killWithChildren({ pid }: ChildProcess): void {
  if (pid === undefined) return;
  if (!isWindows) return void attempt(() => process.kill(-pid, 'SIGKILL'));
  const taskkill = path.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
  spawnSync(taskkill, ['/pid', String(pid), '/t', '/f'], { windowsHide: true });
}
