// Most of a transcript's bytes are prompts, file contents and tool output, and parsing them is most of the cost of
// reading it. These shortcuts know how Claude Code lays out its commonest lines. Any other line is parsed.
// They rest on one fact: inside a string a quote is escaped, so `"key":` is never part of one.
import { memoizeBounded } from '../../system/collections.ts';
import { attempt } from '../../system/files.ts';
import { type RunReport, splitHookName } from '../facts.ts';
import { type RawLine, readLatin1 } from '../lines.ts';
import { type EntryBody, parseLine, type RecordedToolCall, readCall, type TranscriptEntry } from './entry.ts';

const HEAD_BYTES = 400;
/** A reply's content starts within this much of its start, and ends within this much of its end. */
const EDGE_BYTES = 1200;
const MAX_RUN_BYTES = 4096;
const CLOSING_BRACE = 0x7d;

const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
/** Members whose values hold no others. What follows them is at the same level. */
const SIMPLE_MEMBERS = String.raw`(?:"\w+":(?:"[^"\\]*"|null|true|false),)*?`;
const STAMP = String.raw`"uuid":"([\w-]+)","timestamp":"([\w:.-]+)"`;

const IRRELEVANT = [
  '"type":"(?!user"|assistant"|attachment"|system")',
  String.raw`"attachment":\{"type":"(?!hook_|async_hook_|queued_command)`,
  '"subtype":"(?:turn_duration|local_command|api_error)"',
].join('|');
const SUCCESS = String.raw`"tool_use_id":"([\w-]+)","type":"tool_result","content":`;
const FAILURE = '"type":"tool_result","content":"(Exit code )';
const RESULT = String.raw`"type":"user","message":\{"role":"user","content":\[\{(?:${SUCCESS}|${FAILURE})`;
const REPLY = String.raw`"message":\{${SIMPLE_MEMBERS}"id":"([\w-]+)"`;
const RUN = String.raw`"attachment":\{"type":"hook_(success|non_blocking_error)"`;
/** If none of its groups matches, the line is irrelevant. */
const HEAD = new RegExp(String.raw`^\{${SIMPLE_MEMBERS}(?:${RESULT}|${REPLY}|${RUN}|${IRRELEVANT})`);

const CONTENT_START = '"content":[';
const FIRST_BLOCK = /"content":\[\{"type":"(?:tool_use","id":"([\w-]+)","name":"([\w-]+)"|(?:text|thinking)")/;
const CONTENT_END = /\],"stop_reason":(?:"(\w+)"|null)/;
const REPLY_END = new RegExp(String.raw`"type":"assistant",${STAMP}[^{}]*\}$`);
const DIRECTORY = new RegExp(`"cwd":(${STRING})`);
const RUN_FIELDS = new RegExp(
  String.raw`,"hookName":"([\w:-]+)","toolUseID":"([\w-]+)"(?:,"(?:hookEvent|content|stdout|stderr)":${STRING})*` +
    String.raw`,"exitCode":(\d{1,3}),"command":(${STRING})(?:,"ending":${STRING})?,"durationMs":(\d{1,9})\},"type":"attachment",${STAMP}`,
  'y',
);

// Each starts with a rare character, which makes the search fast. Node is fastest with fewer than eight.
const MESSAGE_END = Buffer.from(']},"uui');
const NEXT_RESULT = Buffer.from('_use_id":');
const NEXT_CALL = '_use","id":';
const NEXT_CALL_BYTES = Buffer.from(NEXT_CALL);
/** The block ends with its content, or with a flag that says it is no error. */
const SUCCESS_END = /(?:["\]]|"is_error":false)\}$/;
const SUCCESS_END_BYTES = 20;
const FAILURE_END = /","is_error":true,"tool_use_id":"([\w-]+)"\}$/;
const FAILURE_END_BYTES = 120;

/**
 * The line's entry, `irrelevant` if it has none, or undefined if it must be parsed to tell. An entry from here lacks
 * a run's message, and a call's input unless its tool is one of `inputTools`. `isOneCallOpen` spares the search for a
 * second result.
 */
export function skimLine(
  line: RawLine,
  inputTools: ReadonlySet<string>,
  isOneCallOpen: boolean,
): TranscriptEntry | 'irrelevant' | undefined {
  const { bytes, start, end } = line;
  const head = line.state === 'whole' && HEAD.exec(readLatin1(bytes, start, Math.min(end, start + HEAD_BYTES)));
  if (!head) return undefined;
  const callId = head[1];
  const isResult = callId !== undefined || head[2] !== undefined;
  const messageId = head[3];
  const runType = head[4];
  if (!isResult && !messageId && !runType) return 'irrelevant';
  if (bytes[end - 1] !== CLOSING_BRACE) return undefined;
  const rest = start + head[0].length;
  if (isResult) return skimResult(bytes.subarray(rest, end), callId, isOneCallOpen);
  if (messageId) return skimReply(line, rest, messageId, inputTools);
  return end - rest > MAX_RUN_BYTES ? undefined : skimRun(readLatin1(bytes, rest, end), runType === 'success');
}

const createEntry = (body: EntryBody, uuid?: string, timestamp?: string, cwd?: string): TranscriptEntry => ({
  body,
  uuid,
  timestamp,
  cwd,
});

/** Takes a JSON string that was read as Latin-1. */
const decodeString = memoizeBounded((quoted): string | undefined =>
  attempt(() => JSON.parse(Buffer.from(quoted, 'latin1').toString())),
);

/**
 * One success, which has its call's id first, or one command that failed, which has it last. The tool's output follows
 * the message again, and is not searched.
 */
function skimResult(rest: Buffer, firstId: string | undefined, isOneCallOpen: boolean): TranscriptEntry | undefined {
  const end = rest.indexOf(MESSAGE_END);
  if (end < 0) return undefined;
  const isSuccess = firstId !== undefined;
  const back = readLatin1(rest, Math.max(0, end - (isSuccess ? SUCCESS_END_BYTES : FAILURE_END_BYTES)), end);
  const callId = isSuccess ? SUCCESS_END.test(back) && firstId : FAILURE_END.exec(back)?.[1];
  if (!callId) return undefined;
  // This finds a failure's own id too, which only means that the line is parsed.
  if (!isOneCallOpen && rest.subarray(0, end).includes(NEXT_RESULT)) return undefined;
  const ending = isSuccess ? 'succeeded' : 'failed';
  return createEntry({ type: 'results', results: [{ callId, ending, block: undefined }] });
}

/** One tool call, or text with none. */
function skimReply(
  { bytes, end }: RawLine,
  rest: number,
  messageId: string,
  inputTools: ReadonlySet<string>,
): TranscriptEntry | undefined {
  const isShort = end - rest <= 2 * EDGE_BYTES;
  const front = readLatin1(bytes, rest, isShort ? end : rest + EDGE_BYTES);
  const block = FIRST_BLOCK.exec(front);
  if (!block) return undefined;
  const nameEnd = block.index + block[0].length;
  const back = isShort ? front.slice(nameEnd) : readLatin1(bytes, end - EDGE_BYTES, end);
  const ending = REPLY_END.exec(back);
  const hasLaterCall = isShort
    ? back.includes(NEXT_CALL)
    : bytes.subarray(rest + nameEnd, end).includes(NEXT_CALL_BYTES);
  if (!ending || hasLaterCall) return undefined;

  const id = block[1];
  const tool = block[2] ?? '';
  if (id !== undefined && !inputTools.has(tool))
    return createReply(messageId, [{ id, tool, input: undefined }], false, ending);
  const contentEnd = CONTENT_END.exec(back);
  if (!contentEnd) return undefined;
  if (id === undefined) return createReply(messageId, [], contentEnd[1] === 'end_turn', ending);
  const blockStart = rest + block.index + CONTENT_START.length;
  const call = parseLine(bytes.toString('utf8', blockStart, end - back.length + contentEnd.index));
  const cwd = decodeString(DIRECTORY.exec(ending[0])?.[1] ?? '');
  return call && cwd !== undefined ? createReply(messageId, [readCall(call)], false, ending, cwd) : undefined;
}

/** `ending` is the match of `REPLY_END`. */
const createReply = (messageId: string, calls: RecordedToolCall[], endsTurn: boolean, ending: string[], cwd?: string) =>
  createEntry({ type: 'reply', messageId, calls, endsTurn }, ending[1], ending[2], cwd);

/** A command hook that succeeded or failed. */
function skimRun(rest: string, isSuccess: boolean): TranscriptEntry | undefined {
  RUN_FIELDS.lastIndex = 0;
  const fields = RUN_FIELDS.exec(rest);
  const name = fields ? decodeString(fields[4] ?? '') : undefined;
  if (!fields || name === undefined) return undefined;
  const { event, subject } = splitHookName(fields[1] ?? '');
  const outcome = isSuccess ? 'succeeded' : 'failed';
  const exitCode = isSuccess ? undefined : Number(fields[3]);
  const report: RunReport = { event, subject, name, outcome, durationMs: Number(fields[5]), exitCode };
  return createEntry({ type: 'run', report, firingId: fields[2] ?? '' }, fields[6], fields[7]);
}
