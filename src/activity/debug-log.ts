// A debug log has a line for every run of a command hook, silent ones too. Its lines are not documented.

import { findEvent } from '../claude/events.ts';
import { AFTER_TOOL_EVENTS } from '../claude/output/event-groups.ts';
import { attempt } from '../system/files.ts';
import { type FactSink, hashText, type RunReport, type RunStatus, splitHookName } from './facts.ts';
import { decodeLine, type RawLine } from './lines.ts';
import { isSameName } from './names.ts';
import { parseLine } from './transcripts/entry.ts';

const HEAD_BYTES = 120;
const ABOUT_HOOKS = /^\S+ \[\w+\] "?(?:Hooks?:? |[A-Z]\w+(?::[^[]*)? \[)/;
const STAMPED = /^(\S+) \[\w+\] (.*?)\r?$/s;

const TIMED_RUN =
  /^Hooks: (\w+(?::[^[]*?)?) \[(.*)\] (?:\(plugin \S+\) )?(finished with status (-?\d+)|timed out after (\d+)ms|[a-z][a-z ]*) \((\d{1,9})ms\)$/s;
const UNTIMED_RUN = /^(\w+(?::[^[]*?)?) \[(.*)\] (?:completed with status (-?\d+)|cancelled)$/s;
const BACKGROUND_PROCESS = /^Hooks: Registering async hook async_hook_(\d{1,9})/;
/** The first line of some hook's output, if that is a block or the start of JSON that may be one. */
const PRINTED_BLOCK = /^Hooks: Checking first line for async: \{(?:\s*$|.*(?:"deny"|"block"|"continue": ?false))/s;
/** Only `--debug` has this line. `--debug=hooks` leaves it out. */
const BLOCKED_IN_JSON = /^Hook \w+ \((.*)\) (?:returned permissionDecision: deny|requested preventContinuation)/s;
/** With `--debug`, a hook's output comes straight after the line of its run. */
const PROMPT_ANSWER = /^Hook UserPromptSubmit \(\w+\) success:\n(.*)$/s;
/** Exit 0 with an answer that Claude Code refuses. It does not say whose. */
const INVALID_ANSWER = /^Hook \S+ \((\w+)\) error: status code 0\n/;
const RUN_ERROR = /^Hook \S+ \(\w+\) error:.*?\nstderr:\n(.*)$/s;

/** How long after a run's own line the log may still add to it. */
const FOLLOW_UP_MS = 200;
const MAX_HELD_RUNS = 100;

/** A message with a newline in it is written as a JSON string. */
function readMessage(line: string): { time: number; message: string } | undefined {
  const [, stamp = '', text = ''] = STAMPED.exec(line) ?? [];
  const time = Date.parse(stamp);
  const message: unknown = text.startsWith('"') ? attempt(() => JSON.parse(text)) : text;
  return time && typeof message === 'string' ? { time, message } : undefined;
}

function readExit(event: string, status: string): Pick<RunReport, 'outcome' | 'exitCode'> {
  const exitCode = Number(status);
  if (exitCode === 0) return { outcome: 'succeeded' };
  const canBlock = findEvent(event)?.blocks !== undefined || AFTER_TOOL_EVENTS.has(event);
  return exitCode === 2 && canBlock ? { outcome: 'blocked' } : { outcome: 'failed', exitCode };
}

function readRun(message: string): RunReport | undefined {
  const timed = TIMED_RUN.exec(message);
  const [, hookName, name] = timed ?? UNTIMED_RUN.exec(message) ?? [];
  const { event, subject } = splitHookName(hookName ?? '');
  if (!timed) {
    const status = UNTIMED_RUN.exec(message)?.[3];
    if (!findEvent(event)) return undefined;
    return { event, subject, name, ...(status ? readExit(event, status) : { outcome: 'timed-out' }) };
  }
  const [, , , ending, status, timeout, duration] = timed;
  // The time of a hook in the background is only that of its start.
  if (ending === 'moved to the background') return { event, subject, name, outcome: 'unknown' };
  const durationMs = Number(duration);
  if (status) return { event, subject, name, durationMs, ...readExit(event, status) };
  if (timeout) return { event, subject, name, durationMs, outcome: 'timed-out', timeoutMs: Number(timeout) };
  const outcome: RunStatus = ending === 'failed to start' ? 'failed' : 'unknown';
  return { event, subject, name, durationMs, outcome };
}

/** The run on the first of these lines, with its error if one of the others has it. */
export function readLoggedRun(lines: readonly string[]): RunReport | undefined {
  const [first = '', ...others] = lines.map((line) => readMessage(line)?.message ?? '');
  const run = readRun(first);
  const nextRun = others.findIndex(readRun);
  const errors = others.slice(0, nextRun < 0 ? undefined : nextRun).flatMap((text) => RUN_ERROR.exec(text)?.[1] ?? []);
  return run && { ...run, message: errors[0] };
}

type HeldRun = { report: RunReport; readonly time: number; readonly offset: number; readonly end: number };

export class DebugLogScanner {
  /** A new scanner that starts at this offset gives the same facts from there on. */
  checkpoint: number | undefined;

  readonly #sink: FactSink;
  readonly #fileId: number;
  #held: HeldRun[] = [];
  #process: number | undefined;
  #blockPrintedAt = 0;
  #busyUntil = 0;

  constructor(file: string, sink: FactSink) {
    this.#sink = sink;
    this.#fileId = hashText(file);
  }

  readonly visit = (line: RawLine): boolean => {
    const { bytes, start, end, offset } = line;
    if (!ABOUT_HOOKS.test(bytes.toString('latin1', start, Math.min(end, start + HEAD_BYTES)))) return false;
    const { time = 0, message = '' } = readMessage(decodeLine(line)) ?? {};
    const report = readRun(message);
    if (report) this.#hold({ report, time, offset, end: offset + end - start });
    else this.#addRemark(message, time);
    return report !== undefined;
  };

  #hold(run: HeldRun): void {
    const { outcome, durationMs = 0 } = run.report;
    const last = this.#held.at(-1);
    const isSeparate = last && run.time - last.time > Math.max(FOLLOW_UP_MS, durationMs);
    if (last && (isSeparate || this.#held.length >= MAX_HELD_RUNS)) {
      this.finish();
      this.checkpoint = last.end;
    }
    if (outcome === 'unknown') run.report = { ...run.report, process: this.#process };
    // The two times are rounded, so allow a millisecond.
    else if (run.time - durationMs <= this.#blockPrintedAt + 1) run.report = { ...run.report, mayHaveBlocked: true };
    this.#process = undefined;
    this.#held.push(run);
  }

  #addRemark(message: string, time: number): void {
    const process = BACKGROUND_PROCESS.exec(message)?.[1];
    if (process) this.#process = Number(process);
    if (PRINTED_BLOCK.test(message)) this.#blockPrintedAt = time;
    const blocker = BLOCKED_IN_JSON.exec(message)?.[1];
    const run =
      blocker === undefined ? undefined : this.#held.findLast(({ report }) => isSameName(report.name, blocker));
    if (run) run.report = { ...run.report, outcome: 'blocked' };
    const event = INVALID_ANSWER.exec(message)?.[1];
    if (event) this.#addInvalidAnswer(event);
    const answer = PROMPT_ANSWER.exec(message)?.[1];
    if (answer && parseLine(answer)?.decision === 'block') this.#addPromptBlock();
  }

  /** The transcript does not say whose it is. An HTTP hook has no line of its own, but it prints nothing either. */
  #addPromptBlock(): void {
    const run = this.#held.at(-1);
    if (run?.report.mayHaveBlocked) run.report = { ...run.report, outcome: 'blocked' };
  }

  /** The transcript tells of it too, unless another hook has blocked the prompt. */
  #addInvalidAnswer(event: string): void {
    const [only, another] = this.#held.filter(({ report }) => report.event === event && report.outcome === 'succeeded');
    if (only && !another) only.report = { ...only.report, outcome: 'failed', exitCode: 0 };
  }

  /** Hands over the runs that were waiting for later lines. */
  finish(): void {
    for (const { report, time, offset } of this.#held) {
      const waitMs = Math.max(0, Math.min(report.durationMs ?? 0, time - this.#busyUntil));
      if (report.durationMs) this.#busyUntil = Math.max(this.#busyUntil, time);
      this.#sink.addRun({ report, id: this.#fileId + offset, time, offset, waitMs });
    }
    this.#held = [];
  }
}
