import picocolors from 'picocolors';
import { visible, visibleJson } from '../base/text.ts';
import { wrapped } from '../base/width.ts';

const { env, stdout } = process;

export const colors = picocolors.createColors(
  !env.NO_COLOR && (env.FORCE_COLOR ? env.FORCE_COLOR !== '0' : !!stdout.isTTY && env.TERM !== 'dumb'),
);

/** Output that is not a terminal is laid out for 80 columns. */
export const columns = Math.max((stdout.isTTY && stdout.columns) || 80, 40);

export function print(lines: readonly string[]): void {
  if (lines.length > 0) stdout.write(`${lines.join('\n')}\n`);
}

export function printJson(value: unknown): void {
  stdout.write(`${visibleJson(value)}\n`);
}

/** For what is not a result: progress, questions, errors. */
export function tell(text: string): void {
  process.stderr.write(`${prose(text).join('\n')}\n`);
}

/** Text from anywhere, made visible and wrapped. Lines after the first are indented as far as `lead` is long. */
export function block(text: string, lead = '', maxLines?: number): string[] {
  const margin = ' '.repeat(lead.length);
  return wrapped(visible(text), columns - lead.length, maxLines).map(
    (line, index) => (index === 0 ? lead : margin) + line,
  );
}

/** The same, but left on one line for a pipe, where a sentence should be found whole. */
export const prose = (text: string, lead = ''): string[] => (stdout.isTTY ? block(text, lead) : [lead + visible(text)]);
