// One line of a transcript, reduced to what bears on hooks. The format is internal to Claude Code, so no field is
// trusted to be there, and a line that is not understood is no entry.
import { asString, isObject, type Json, type JsonObject } from '../../system/json.ts';
import type { RunReport } from '../facts.ts';
import { readAttachedRun, readBlockText, readStopSummary, readToolBlock, type StopSummary } from './run-reports.ts';

export type RecordedToolCall = { readonly id: string; readonly tool: string; readonly input?: JsonObject };

export type ToolResult = {
  readonly callId: string;
  /** `refused` never ran. `invalid` did not even reach the hooks. */
  readonly ending: 'succeeded' | 'failed' | 'refused' | 'invalid';
  readonly block: RunReport | undefined;
};

export type EntryBody =
  | { type: 'reply'; messageId?: string; calls: readonly RecordedToolCall[]; endsTurn: boolean }
  | { type: 'results'; results: readonly ToolResult[] }
  | { type: 'prompt'; text: string; isQueued?: boolean; block?: RunReport }
  | { type: 'clear' }
  | { type: 'compaction'; trigger?: string }
  | { type: 'run'; report: RunReport; firingId: string }
  | { type: 'stop-feedback'; report: RunReport }
  | ({ type: 'stop-summary'; firingId: string } & StopSummary);

export type TranscriptEntry = {
  readonly body: EntryBody;
  readonly uuid?: string;
  readonly timestamp?: string;
  readonly cwd?: string;
};

const STOP_FEEDBACK = /^(?:Subagent)?Stop hook feedback:\n/;
const BLOCKED_PROMPT = 'UserPromptSubmit operation blocked by hook:\n';
const ORIGINAL_PROMPT = '\n\nOriginal prompt: ';
/** Text that Claude Code puts in the user's place, and that no hook sees. */
const NOT_A_PROMPT = /^(?:<(?:command-name|local-command-\w+|bash-\w+)>|\[Request interrupted)/;
const SKILL_CALL = /^<command-message>[^<]*<\/command-message>\s*<command-name>([^<]*)<\/command-name>/;

export function parseLine(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export function readEntry(line: JsonObject): TranscriptEntry | undefined {
  const body = readBody(line);
  return body && { body, uuid: asString(line.uuid), timestamp: asString(line.timestamp), cwd: asString(line.cwd) };
}

function readBody(line: JsonObject): EntryBody | undefined {
  if (line.type === 'assistant' && isObject(line.message)) return readReply(line.message);
  if (line.type === 'user' && isObject(line.message)) return readUserLine(line, line.message.content);
  if (line.type === 'attachment' && isObject(line.attachment)) return readAttachment(line.attachment, line);
  return line.type === 'system' ? readSystemLine(line) : undefined;
}

export const listBlocks = (content: Json | undefined, type: string): JsonObject[] =>
  Array.isArray(content) ? content.filter((block) => isObject(block) && block.type === type) : [];

/** Content is a string, or a list of blocks. */
export function readText(content: Json | undefined): string {
  if (typeof content === 'string') return content;
  return listBlocks(content, 'text')
    .map((block) => asString(block.text) ?? '')
    .join('\n');
}

export const readCall = ({ id, name, input }: JsonObject): RecordedToolCall => ({
  id: asString(id) ?? '',
  tool: asString(name) ?? '',
  input: isObject(input) ? input : {},
});

function readReply(message: JsonObject): EntryBody {
  const calls = listBlocks(message.content, 'tool_use').map(readCall);
  const endsTurn = calls.length === 0 && message.stop_reason === 'end_turn';
  return { type: 'reply', messageId: asString(message.id), calls, endsTurn };
}

function readUserLine(line: JsonObject, content: Json | undefined): EntryBody | undefined {
  const results = listBlocks(content, 'tool_result');
  if (results.length > 0) return { type: 'results', results: results.map((block) => readResult(block, line)) };

  const text = readText(content);
  if (line.isMeta) {
    const lead = STOP_FEEDBACK.exec(text)?.[0];
    return lead ? { type: 'stop-feedback', report: readBlockText('Stop', text.slice(lead.length)) } : undefined;
  }
  if (text.startsWith('<command-name>/clear<')) return { type: 'clear' };
  if (line.isCompactSummary || NOT_A_PROMPT.test(text)) return undefined;
  return { type: 'prompt', text: restoreSkillCall(text) };
}

/** `/skill args` is stored as tags. */
function restoreSkillCall(text: string): string {
  const name = SKILL_CALL.exec(text)?.[1];
  if (name === undefined) return text;
  const args = /^\s*<command-args>(.*)<\/command-args>/s.exec(text.replace(SKILL_CALL, ''))?.[1];
  return args ? `${name} ${args}` : name;
}

function readResult(block: JsonObject, line: JsonObject): ToolResult {
  const callId = asString(block.tool_use_id) ?? '';
  if (block.is_error !== true) return { callId, ending: 'succeeded', block: undefined };
  const text = readText(block.content);
  const permission = isObject(line.permissionDecision) ? line.permissionDecision : undefined;
  // Older releases do not say whether the tool ran. An exit code shows that it did.
  const hasRun = permission?.decision === 'accept' || text.startsWith('Exit code ');
  if (hasRun) return { callId, ending: 'failed', block: undefined };
  if (text.startsWith('<tool_use_error>')) return { callId, ending: 'invalid', block: undefined };
  return { callId, ending: 'refused', block: readToolBlock(text, permission) };
}

function readAttachment(attachment: JsonObject, line: JsonObject): EntryBody | undefined {
  if (attachment.type === 'queued_command')
    return { type: 'prompt', text: readText(attachment.prompt), isQueued: true };
  const report = readAttachedRun(attachment, asString(line.version));
  return report && { type: 'run', report, firingId: asString(attachment.toolUseID) ?? '' };
}

function readSystemLine(line: JsonObject): EntryBody | undefined {
  if (line.subtype === 'stop_hook_summary')
    return { type: 'stop-summary', firingId: asString(line.toolUseID) ?? '', ...readStopSummary(line) };
  if (line.subtype === 'compact_boundary') {
    const trigger = isObject(line.compactMetadata) ? asString(line.compactMetadata.trigger) : undefined;
    return { type: 'compaction', trigger };
  }
  const content = asString(line.content);
  if (!content?.startsWith(BLOCKED_PROMPT)) return undefined;
  const [reason = '', ...prompt] = content.slice(BLOCKED_PROMPT.length).split(ORIGINAL_PROMPT);
  return { type: 'prompt', text: prompt.join(ORIGINAL_PROMPT), block: readBlockText('UserPromptSubmit', reason) };
}

/** Every run that an entry tells of, whether or not another line does too. */
export function listReports({ body }: TranscriptEntry): readonly RunReport[] {
  if (body.type === 'run' || body.type === 'stop-feedback') return [body.report];
  if (body.type === 'results') return body.results.flatMap(({ block }) => block ?? []);
  if (body.type === 'stop-summary') return [...body.reports, ...body.failures];
  return body.type === 'prompt' && body.block ? [body.block] : [];
}
