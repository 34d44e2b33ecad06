import { writeFileSync } from 'node:fs';
import { removeTerminalEscapes } from '../runtime/text.ts';
import type { CheckResult } from './check.ts';

/** Claude Code passes on 10,000 characters of a hook's output. */
const MAX_OUTPUT = 8000;
const MAX_LINE = 500;
const MAX_CAUSE = 300;

const shorten = (text: string, limit: number): string =>
  text.length > limit ? `${text.slice(0, limit)}… (${text.length - limit} more characters)` : text;

/** Lines are cut first, so that one line of minified code cannot push out the message below it. */
function tidy(output: string): string {
  const lines = removeTerminalEscapes(output).replace(/^\n+/, '').trimEnd().split('\n');
  return shorten(lines.map((line) => shorten(line, MAX_LINE)).join('\n'), MAX_OUTPUT);
}

/** Only exit 2 shows stderr to Claude. A checker's own trouble goes to the person, as a `systemMessage`. */
export function report(file: string, results: readonly CheckResult[]): void {
  const failure = results.find((result) => result.kind === 'failed');
  if (failure) {
    const output = tidy(failure.problems.map((problem) => problem.output).join('\n'));
    writeFileSync(2, `${shorten(failure.checker, MAX_LINE)} found a problem in ${file}:\n${output}\n`);
    process.exitCode = 2;
    return;
  }
  const notices = results
    .filter((result) => result.kind === 'broken')
    .map(({ checker, cause }) => {
      const oneLine = shorten(tidy(cause).replace(/\s+/g, ' '), MAX_CAUSE);
      return `lint: ${checker} could not check ${file}: ${oneLine}`;
    });
  if (notices.length > 0) writeFileSync(1, `${JSON.stringify({ systemMessage: notices.join('\n') })}\n`);
}
