import type { Readable } from 'node:stream';
import type { Launch } from '../../claude/launch.ts';
import type { Run } from '../../claude/outcome.ts';
import { describeError } from '../../system/failure.ts';
import { attempt } from '../../system/files.ts';

export type TimedRun = Run & { readonly milliseconds: number; readonly isCut: boolean };
export type RunOptions = {
  /** Aborting ends the hook and all that it started. */
  readonly signal?: AbortSignal;
  /** Hands the hook this process's stdout, in place of capturing it. */
  readonly sharesStdout?: boolean;
};

export const MAX_OUTPUT_BYTES = 1024 * 1024;
/** How long Claude Code waits for a pipe that a hook's background child holds open. */
const LINGER_MS = 500;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export const toTimerDelay = (seconds: number): number => Math.min(Math.ceil(seconds * 1000), LONGEST_TIMER_MS);

function capture(stream: Readable | null) {
  const chunks: Buffer[] = [];
  let size = 0;
  stream?.on('data', (chunk: Buffer) => {
    if (size < MAX_OUTPUT_BYTES) chunks.push(chunk.subarray(0, MAX_OUTPUT_BYTES - size));
    size += chunk.length;
  });
  return () => {
    stream?.destroy();
    return { text: Buffer.concat(chunks).toString(), isCut: size > MAX_OUTPUT_BYTES };
  };
}

/** Runs a hook in a process group of its own and without a terminal, as Claude Code does. */
export async function runProcess(launch: Launch, input: string, options: RunOptions = {}): Promise<TimedRun> {
  // The first use of `performance` takes a millisecond.
  const started = process.uptime();
  const run = await supervise(launch, input, options).catch((error) => {
    const startError = `${launch.program}: ${describeError(error)}.`;
    return { exitCode: null, stdout: '', stderr: '', timedOut: false, isCut: false, startError };
  });
  return { milliseconds: Math.round((process.uptime() - started) * 1000), ...run };
}

async function supervise(launch: Launch, input: string, { signal, sharesStdout }: RunOptions) {
  const { spawn, spawnSync } = process.getBuiltinModule('node:child_process');
  const { once, setMaxListeners } = process.getBuiltinModule('node:events');
  const { program, args, env, cwd, timeoutSeconds, refusal } = launch;
  if (refusal) throw new Error(refusal);
  const isWindows = process.platform === 'win32';
  const child = spawn(program, args, {
    env,
    cwd,
    detached: !isWindows,
    stdio: ['pipe', sharesStdout ? 'inherit' : 'pipe', 'pipe'],
  });
  await once(child, 'spawn');
  const [endStdout, endStderr] = [capture(child.stdout), capture(child.stderr)];
  // A hook need not read its input.
  child.stdin?.on('error', () => {}).end(input);

  const kill = () =>
    isWindows
      ? spawnSync('taskkill', ['/pid', String(child.pid), '/t', '/f'])
      : attempt(() => process.kill(-Number(child.pid), 'SIGKILL'));
  let timedOut = false;
  const timer = setTimeout(() => {
    timedOut = true;
    kill();
  }, toTimerDelay(timeoutSeconds));
  // Any number of hooks may share the signal.
  if (signal) setMaxListeners(0, signal);
  signal?.addEventListener('abort', kill);
  if (signal?.aborted) kill();

  const closed = new Promise((resolve) => child.once('close', resolve));
  await once(child, 'exit');
  clearTimeout(timer);
  signal?.removeEventListener('abort', kill);
  await Promise.race([closed, new Promise((resolve) => setTimeout(resolve, LINGER_MS).unref())]);
  child.stdin?.destroy();
  const [stdout, stderr] = [endStdout(), endStderr()];
  return {
    exitCode: child.exitCode,
    stdout: stdout.text,
    stderr: stderr.text,
    timedOut,
    isCut: stdout.isCut || stderr.isCut,
  };
}
