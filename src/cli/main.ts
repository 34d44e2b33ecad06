import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { errorCode, Failure } from '../base/failure.ts';
import type { Host } from '../base/host.ts';
import type { ExitCode } from './command.ts';
import { list } from './commands/list.ts';
import { noticeInterruption } from './commands/recover.ts';
import { currentHost } from './host.ts';
import { printJson, tell } from './output.ts';
import { parseArguments } from './program.ts';

async function run(argv: readonly string[]): Promise<ExitCode> {
  const invocation = parseArguments(argv);
  if (!invocation) return 0;
  const { operands, options } = invocation;
  const host = currentHost(options.C);
  const canDraw = process.stdout.isTTY && process.stdin.isTTY && host.env.TERM !== 'dumb';
  if (!invocation.command && !options.json && canDraw) return openUi(host);
  const command = invocation.command ?? list;
  const session = { host, isJson: !!options.json, isYes: !!options.yes, isDryRun: !!options.dryRun };
  await noticeInterruption(session, command);
  // The parser has built `options` from this command's own flags.
  return command.run(session, operands, options as never);
}

async function openUi(host: Host): Promise<ExitCode> {
  const ui: { runUi(host: Host): Promise<void> } = await import(pathToFileURL(path.join(__dirname, 'ui.mjs')).href);
  await ui.runUi(host);
  return 0;
}

function report(error: unknown): ExitCode {
  // An error from the system names its cause well enough; anything else is a bug, and its stack helps to find it.
  const isExpected = error instanceof Failure || (error instanceof Error && 'syscall' in error);
  const message = error instanceof Error ? error.message : String(error);
  if (process.argv.includes('--json'))
    printJson({ error: { code: error instanceof Failure ? error.code : 'failed', message } });
  if (isExpected) tell(`hookrack: ${message}`);
  else console.error(error);
  return 2;
}

for (const stream of [process.stdout, process.stderr]) {
  // The reader has gone, as with `| head`. A change in progress still runs to its end.
  stream.on('error', (error) => {
    if (errorCode(error) !== 'EPIPE') process.exitCode = 2;
  });
}

run(process.argv.slice(2))
  .catch(report)
  .then((code) => {
    process.exitCode ||= code;
  });
