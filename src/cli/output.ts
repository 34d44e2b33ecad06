import fs from 'node:fs';
import { paragraph } from '../present/blocks.ts';
import type { Layout } from '../present/layout.ts';
import type { Line, Span, Tone } from '../present/line.ts';
import { nameStepAsCommand } from '../present/next-steps.ts';
import { errorCode } from '../system/failure.ts';
import { toSafeJson } from '../system/text.ts';

const { env } = process;

// Setting up process.stdout for a pipe takes a tenth of a whole run, so it is touched only for a terminal.
export const isTerminal = fs.fstatSync(1).isCharacterDevice() && process.stdout.isTTY === true;

const hasColor = !env.NO_COLOR && (env.FORCE_COLOR ? env.FORCE_COLOR !== '0' : isTerminal && env.TERM !== 'dumb');

/** The codes that switch each style on and off. */
const STYLES: Readonly<Partial<Record<Tone, readonly [number, number]>>> = {
  strong: [1, 22],
  heading: [1, 22],
  muted: [2, 22],
  bad: [31, 39],
  good: [32, 39],
  warning: [33, 39],
  accent: [36, 39],
};

/** Output that is not a terminal is laid out for 80 columns. */
export const layout: Layout = {
  width: Math.max((isTerminal && process.stdout.columns) || 80, 40),
  wrapsProse: isTerminal,
  foldsCode: false,
  nameStep: nameStepAsCommand,
  hasFlags: true,
};

function paintSpan({ text, tone }: Span): string {
  const style = hasColor ? STYLES[tone] : undefined;
  return style ? `\x1b[${style[0]}m${text}\x1b[${style[1]}m` : text;
}

/** A plain string is printed as it is, so it must not hold text from a file. */
export type Printable = Line | string;

const paint = (lines: readonly Printable[]): string =>
  lines.map((line) => (typeof line === 'string' ? line : line.map(paintSpan).join(''))).join('\n');

function write(text: string): void {
  if (isTerminal) return void process.stdout.write(text);
  let rest = Buffer.from(text);
  while (rest.length > 0) {
    try {
      rest = rest.subarray(fs.writeSync(1, rest));
    } catch (error) {
      // The reader has gone, as with `| head`. A change in progress still runs to its end.
      if (errorCode(error) === 'EPIPE' || errorCode(error) === 'ECONNRESET') return;
      if (errorCode(error) !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

export function print(lines: readonly Printable[]): void {
  if (lines.length > 0) write(`${paint(lines)}\n`);
}

export function printJson(value: unknown): void {
  write(`${toSafeJson(value)}\n`);
}

/** Prints to stderr what is not a result: progress, questions, errors. The console ignores a closed stream. */
export function printToStderr(message: string | readonly Line[]): void {
  const lines = typeof message === 'string' ? paragraph(message, layout) : message;
  if (lines.length > 0) console.error('%s', paint(lines));
}
