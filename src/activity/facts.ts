// What transcripts and debug logs tell us, reduced to two things: an event fired, or a hook ran.

/** `unknown` is a run whose end was not written down, such as one in the background. */
export type RunStatus = 'succeeded' | 'failed' | 'blocked' | 'timed-out' | 'unknown';

/** A run as Claude Code wrote it down. */
export type RunReport = {
  readonly event: string;
  /** What the matcher was compared with, such as the tool. */
  readonly subject?: string;
  /** The hook's command, URL, prompt or status message. Some runs name no hook. */
  readonly name?: string;
  readonly outcome: RunStatus;
  readonly durationMs?: number;
  readonly exitCode?: number;
  readonly timeoutMs?: number;
  /** The process number of a run in the background. */
  readonly process?: number;
  /** Set by a debug log when some hook printed a block just before this one ended. */
  readonly mayHaveBlocked?: boolean;
  /** Its error, or its reason for blocking. */
  readonly message?: string;
};

type Position = {
  /** The same for a line and for its copy in a fork. */
  readonly id: number;
  readonly time: number;
  /** Where the line starts in its file. */
  readonly offset: number;
  /** The `if` rules that the tool call passes, by their index. Undefined if the call is not known. */
  readonly rules?: readonly number[];
};

/** An event's time is that of its cause, so it never comes after its runs. */
export type FiredEvent = Position & {
  readonly event: string;
  readonly subject?: string;
  /** Takes back a PreToolUse: the call turned out to be invalid, so no hook saw it. */
  readonly isRetraction?: boolean;
  readonly call?: { readonly callId: string; readonly offset: number };
};

export type RecordedRun = Position & {
  readonly report: RunReport;
  /** How much longer it made Claude Code wait, given the hooks that ran beside it. */
  readonly waitMs: number;
};

export type FactSink = {
  addEvent(event: FiredEvent): void;
  addRun(run: RecordedRun): void;
};

/** 52 bits, which leaves room to add to it. Loading node:crypto would cost more than most reads do. */
export function hashText(text: string): number {
  // `| 0` lets V8 keep them as integers.
  let low = 0x811c9dc5 | 0;
  let high = 0x9e3779b9 | 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high ^ code, 0x85ebca6b);
    high ^= high >>> 15;
  }
  return (high >>> 12) * 2 ** 32 + (low >>> 0);
}

/** zlib is loaded on first use, as a project without transcripts needs none of this. */
export const crc32 = (bytes: Uint8Array): number => process.getBuiltinModule('node:zlib').crc32(bytes);

/** Splits `PreToolUse:Bash`, as Claude Code names a firing. */
export function splitHookName(hookName: string): { event: string; subject?: string } {
  const colon = hookName.indexOf(':');
  return colon < 0
    ? { event: hookName, subject: undefined }
    : { event: hookName.slice(0, colon), subject: hookName.slice(colon + 1) };
}
