import { Failure } from '../base/failure.ts';
import type { Host } from '../base/host.ts';
import type { ExitCode } from './command.ts';
import { COMMANDS } from './commands/index.ts';
import { list } from './commands/list.ts';
import { noticeInterruption } from './commands/recover.ts';
import { completions } from './completion.ts';
import { currentHost } from './host.ts';
import { isTerminal, print, printJson, tell } from './output.ts';
import { parseArguments } from './program.ts';

type LoadUi = () => Promise<{ runUi(host: Host): Promise<void> }>;

async function run(loadUi: LoadUi): Promise<ExitCode> {
  const argv = process.argv.slice(2);
  if (argv[0] === '__complete') {
    print(completions(COMMANDS, argv.slice(1)));
    return 0;
  }
  const invocation = parseArguments(argv);
  if (!invocation) return 0;
  const { operands, options } = invocation;
  const host = currentHost(options.C);
  if (!invocation.command && !options.json && isTerminal && process.stdin.isTTY && host.env.TERM !== 'dumb') {
    await (await loadUi()).runUi(host);
    return 0;
  }
  const command = invocation.command ?? list;
  const session = { host, isJson: !!options.json, isYes: !!options.yes, isDryRun: !!options.dryRun };
  await noticeInterruption(session, command);
  // The parser has built `options` from this command's own flags.
  return command.run(session, operands, options as never);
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

export async function main(loadUi: LoadUi): Promise<void> {
  process.exitCode = await run(loadUi).catch(report);
}
