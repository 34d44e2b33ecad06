// Turns the lines of one transcript into the events that fired and the runs that were written down.
import { type FactSink, hashText, type RunReport } from '../facts.ts';
import { decodeLine, type RawLine } from '../lines.ts';
import {
  type EntryBody,
  parseLine,
  type RecordedToolCall,
  readEntry,
  type ToolResult,
  type TranscriptEntry,
} from './entry.ts';
import type { IfRules } from './if-rules.ts';
import { skimLine } from './skim.ts';
import { listNewStopRuns } from './stop-runs.ts';
import { parseTimestamp } from './timestamp.ts';

/** Bounds what is remembered of a transcript whose calls get no results. */
const MAX_REMEMBERED = 1000;

/** The events that a transcript shows even when no hook writes anything. */
export const TRACEABLE_EVENTS: ReadonlySet<string> = new Set([
  'SessionStart',
  'UserPromptSubmit',
  'PreToolUse',
  'PostToolUse',
  'PostToolUseFailure',
  'PostToolBatch',
  'SubagentStart',
  'SubagentStop',
  'Stop',
  'PreCompact',
  'PostCompact',
]);

type Stamp = { readonly id: number; readonly time: number; readonly offset: number };

type OpenCall = Stamp & {
  readonly callId: string;
  readonly tool: string;
  readonly rules: readonly number[];
  /** The calls of one message that are open together share a group, as their hooks may run side by side. */
  readonly group: string;
  isAnswered: boolean;
  isBlocked: boolean;
};

/** One line can give several events. Each gets a unique id: the line's id plus one of these offsets. */
const ID_STEPS = { retraction: 1, result: 2, batch: 3, start: 4, stop: 5, compaction: 6, item: 8 };

export type ScanOptions = {
  readonly sink: FactSink;
  readonly rules: IfRules;
  /** Set for a subagent's transcript. */
  readonly agent?: { readonly type?: string };
  /** Whether the lines begin with the file's first. */
  readonly isFromStart: boolean;
};

export class TranscriptScanner {
  /** A new scanner that starts at this offset gives the same facts from there on. */
  checkpoint: number | undefined;
  /** The working directory of the first entry. */
  directory: string | undefined;
  /** Where the latest prompt and reply are. */
  promptOffset: number | undefined;
  replyOffset: number | undefined;

  readonly #options: ScanOptions;
  readonly #stopEvent: string;
  /** There are seldom more than a few, and searching those is faster than hashing an id. */
  #calls: OpenCall[] = [];
  /** The longest run so far of each firing. */
  readonly #longestRuns = new Map<string, number>();
  #hasStarted: boolean;
  #firstOffset: number | undefined;
  #time = 0;
  #unanswered = 0;
  #group: string | undefined;
  #reply: Stamp | undefined;
  #messageId: string | undefined;
  #hasBatchFired = false;
  #hasStopFired = false;
  #stopRuns: RunReport[] = [];
  #feedback: (Stamp & { readonly report: RunReport }) | undefined;

  constructor(options: ScanOptions) {
    this.#options = options;
    this.#stopEvent = options.agent ? 'SubagentStop' : 'Stop';
    this.#hasStarted = !options.isFromStart;
  }

  readonly visit = (line: RawLine): boolean => {
    let entry = skimLine(line, this.#options.rules.tools, this.#unanswered <= 1);
    if (entry === 'irrelevant') return true;
    // The first entry needs its time and its directory, which skimming may leave out.
    if (!entry || !this.#hasStarted) {
      const parsed = parseLine(decodeLine(line));
      entry = parsed && readEntry(parsed);
      if (!entry) return parsed !== undefined;
    }
    this.#add(entry, line.offset);
    return true;
  };

  #add({ body, uuid, timestamp, cwd }: TranscriptEntry, offset: number): void {
    this.#time = (timestamp && parseTimestamp(timestamp)) || this.#time;
    const stamp = { id: uuid ? hashText(uuid) : 0, time: this.#time, offset };
    // A plain result needs no id, as its events take the call's.
    if (!uuid && (timestamp || body.type !== 'results')) stamp.id = hashText(`${this.#time} ${offset}`);
    if (!this.#hasStarted) this.#start(body, stamp, cwd);
    if (this.#feedback) this.#settleFeedback(body);

    if (body.type === 'reply') this.#addReply(body, stamp, cwd);
    else if (body.type === 'results') this.#addResults(body.results, stamp);
    else if (body.type === 'run') this.#addAttachedRun(body.report, body.firingId, stamp);
    else if (body.type === 'prompt') this.#addPrompt(body, stamp);
    else if (body.type === 'stop-summary') this.#addStopSummary(body, stamp);
    else if (body.type === 'compaction') this.#addCompaction(body.trigger, stamp);
    else if (body.type === 'stop-feedback' && body.report.name !== undefined)
      this.#feedback = { ...stamp, report: { ...body.report, event: this.#stopEvent } };
  }

  #start(body: EntryBody, stamp: Stamp, cwd: string | undefined): void {
    this.#hasStarted = true;
    this.#firstOffset = stamp.offset;
    this.directory = cwd;
    const { agent } = this.#options;
    const run = body.type === 'run' && body.report.event === 'SessionStart' ? body.report : undefined;
    const source = run?.subject ?? (body.type === 'clear' ? 'clear' : 'startup');
    if (agent) this.#fire('SubagentStart', agent.type, stamp, ID_STEPS.start);
    else if (body.type !== 'compaction') this.#fire('SessionStart', source, stamp, ID_STEPS.start);
  }

  #fire(event: string, subject: string | undefined, { id, time, offset }: Stamp, step: number): void {
    this.#options.sink.addEvent({
      event,
      subject,
      id: id + step,
      time,
      offset,
      rules: undefined,
      isRetraction: false,
      call: undefined,
    });
  }

  #fireForCall(event: string, call: OpenCall, offset: number, step: number): void {
    const { tool: subject, time, rules } = call;
    const isRetraction = step === ID_STEPS.retraction;
    this.#options.sink.addEvent({ event, subject, id: call.id + step, time, offset, rules, isRetraction, call });
  }

  /** Resets the state at a line that does not depend on earlier ones, and sets the checkpoint there. */
  #forget(offset: number): void {
    // The first entry also stands for the session's start, which a scanner that began there would miss.
    if (offset !== this.#firstOffset) this.checkpoint = offset;
    this.#unanswered = 0;
    this.#calls = [];
    if (this.#longestRuns.size > 0) this.#longestRuns.clear();
    this.#stopRuns = [];
    this.#hasStopFired = false;
  }

  #addReply({ messageId, calls, endsTurn }: EntryBody & { type: 'reply' }, stamp: Stamp, cwd?: string): void {
    // A message is written as one line for each of its blocks.
    if (messageId === undefined || !this.#reply || messageId !== this.#messageId) {
      if (this.#unanswered === 0 || this.#calls.length > MAX_REMEMBERED) this.#forget(stamp.offset);
      this.#group = undefined;
      this.#hasBatchFired = false;
      this.#hasStopFired = false;
    }
    this.#reply = stamp;
    this.#messageId = messageId;
    this.replyOffset = stamp.offset;
    for (let index = 0; index < calls.length; index++) {
      this.#addCall(calls[index] as RecordedToolCall, stamp.id + (index + 1) * ID_STEPS.item, stamp, cwd);
    }
    if (endsTurn) this.#fireStop(stamp);
  }

  #addCall(call: RecordedToolCall, id: number, { time, offset }: Stamp, cwd: string | undefined): void {
    if (this.#unanswered++ === 0 || this.#group === undefined) this.#group = call.id;
    const rules = this.#options.rules.listPassed(call, cwd);
    const { id: callId, tool } = call;
    const open = { id, time, offset, callId, tool, rules, group: this.#group, isAnswered: false, isBlocked: false };
    this.#calls.push(open);
    this.#fireForCall('PreToolUse', open, offset, 0);
  }

  #findCall(callId: string): OpenCall | undefined {
    const oldest = Math.max(0, this.#calls.length - MAX_REMEMBERED);
    for (let index = this.#calls.length - 1; index >= oldest; index--) {
      if (this.#calls[index]?.callId === callId) return this.#calls[index];
    }
    return undefined;
  }

  #addResults(results: readonly ToolResult[], stamp: Stamp): void {
    for (let index = 0; index < results.length; index++) {
      const { callId, ending, block } = results[index] as ToolResult;
      const call = this.#findCall(callId);
      if (block && !call?.isBlocked) this.#addRun(block, callId, { ...stamp, id: stamp.id + index * ID_STEPS.item });
      if (!call || call.isAnswered) continue;
      call.isAnswered = true;
      this.#unanswered--;
      if (ending === 'invalid') this.#fireForCall('PreToolUse', call, stamp.offset, ID_STEPS.retraction);
      if (ending !== 'succeeded' && ending !== 'failed') continue;
      const event = ending === 'failed' ? 'PostToolUseFailure' : 'PostToolUse';
      this.#fireForCall(event, call, stamp.offset, ID_STEPS.result);
      if (!this.#hasBatchFired) this.#fire('PostToolBatch', undefined, call, ID_STEPS.batch);
      this.#hasBatchFired = true;
    }
  }

  #addAttachedRun(report: RunReport, firingId: string, stamp: Stamp): void {
    // Some releases tell of one block twice: in the call's result, and in an attachment.
    const isRepeated = report.event === 'PreToolUse' && report.outcome === 'blocked' && report.name === undefined;
    if (!isRepeated || !this.#findCall(firingId)?.isBlocked) this.#addRun(report, firingId, stamp);
  }

  #addRun(report: RunReport, firingId: string, { id, time, offset }: Stamp): void {
    const call = this.#findCall(firingId);
    if (call && report.event === 'PreToolUse' && report.outcome === 'blocked') call.isBlocked = true;
    if (report.event === 'Stop' && this.#stopRuns.length < MAX_REMEMBERED) this.#stopRuns.push(report);
    const waitMs = report.durationMs ? this.#addWait(report.event + (call?.group ?? firingId), report.durationMs) : 0;
    this.#options.sink.addRun({ report, id, time, offset, rules: call?.rules, waitMs });
  }

  /** The hooks of one firing run side by side, so it takes as long as the slowest. */
  #addWait(firing: string, durationMs: number): number {
    if (this.#longestRuns.size > MAX_REMEMBERED) this.#longestRuns.clear();
    const longest = this.#longestRuns.get(firing) ?? 0;
    if (durationMs > longest) this.#longestRuns.set(firing, durationMs);
    return Math.max(0, durationMs - longest);
  }

  #addPrompt({ block, isQueued }: EntryBody & { type: 'prompt' }, stamp: Stamp): void {
    if (!isQueued) {
      this.#forget(stamp.offset);
      this.#reply = undefined;
      this.promptOffset = stamp.offset;
    }
    if (!this.#options.agent) this.#fire('UserPromptSubmit', undefined, stamp, ID_STEPS.result);
    if (block) this.#addRun(block, '', stamp);
  }

  #fireStop(stamp: Stamp): void {
    if (!this.#hasStopFired) this.#fire(this.#stopEvent, this.#options.agent?.type, stamp, ID_STEPS.stop);
    this.#hasStopFired = true;
  }

  /** A reason in JSON can look like `[command]: text` too. It is followed by an attachment, which names the hook. */
  #settleFeedback(next: EntryBody): void {
    const feedback = this.#feedback;
    this.#feedback = undefined;
    const isJsonBlock = next.type === 'run' && next.report.outcome === 'blocked';
    if (feedback && !isJsonBlock) this.#addRun(feedback.report, '', feedback);
  }

  #addStopSummary(summary: EntryBody & { type: 'stop-summary' }, stamp: Stamp): void {
    // Not every release marks the reply that ends a turn.
    this.#fireStop(this.#reply ?? stamp);
    let id = stamp.id;
    for (const report of listNewStopRuns(summary, this.#stopRuns)) {
      id += ID_STEPS.item;
      this.#addRun(report, summary.firingId, { id, time: stamp.time, offset: stamp.offset });
    }
    this.#stopRuns = [];
    this.#reply = undefined;
    this.#hasStopFired = false;
  }

  #addCompaction(trigger: string | undefined, stamp: Stamp): void {
    this.#fire('PreCompact', trigger, stamp, 0);
    this.#fire('PostCompact', trigger, stamp, ID_STEPS.compaction);
    if (!this.#options.agent) this.#fire('SessionStart', 'compact', stamp, ID_STEPS.result);
  }
}
