import { writeFileSync } from 'node:fs';
import type { Verdict } from './check.ts';

/** Claude Code passes on 10,000 characters of a hook's output. */
const MAX_OUTPUT = 8000;
const MAX_LINE = 500;
const MAX_CAUSE = 300;

// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const ESCAPES = /\x1b\[[0-?]*[ -/]*[@-~]|[\x00-\x08\x0b-\x1f\x7f-\x9f]/g;

const shorten = (text: string, limit: number): string =>
  text.length > limit ? `${text.slice(0, limit)}… (${text.length - limit} more characters)` : text;

/** Lines are cut first, so that one line of minified code cannot push out the message below it. */
function tidy(output: string): string {
  const lines = output.replace(ESCAPES, '').replace(/^\n+/, '').trimEnd().split('\n');
  return shorten(lines.map((line) => shorten(line, MAX_LINE)).join('\n'), MAX_OUTPUT);
}

/** Only exit 2 shows stderr to Claude. A checker's own trouble goes to the person, as a `systemMessage`. */
export function report(file: string, verdicts: readonly Verdict[]): void {
  const notices: string[] = [];
  for (const verdict of verdicts) {
    if (verdict.kind === 'faulty') {
      writeFileSync(2, `${shorten(verdict.checker, MAX_LINE)} found a problem in ${file}:\n${tidy(verdict.output)}\n`);
      process.exitCode = 2;
      return;
    }
    if (verdict.kind === 'broken') {
      const cause = shorten(tidy(verdict.cause).replace(/\s+/g, ' '), MAX_CAUSE);
      notices.push(`lint: ${verdict.checker} could not check ${file}: ${cause}`);
    }
  }
  if (notices.length > 0) writeFileSync(1, `${JSON.stringify({ systemMessage: notices.join('\n') })}\n`);
}
