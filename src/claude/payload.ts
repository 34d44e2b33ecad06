import type { Host } from '../system/host.ts';
import type { JsonObject } from '../system/json.ts';
import { findEvent, isToolEvent } from './events.ts';
import { createSampleCall, type EventInput, resolveSamplePath } from './sample-tools.ts';

export type { EventInput } from './sample-tools.ts';

export const SAMPLE_SESSION_ID = '00000000-0000-4000-8000-000000000000';
const SAMPLE_ID = '00000000-0000-4000-8000-000000000001';
const MODEL = 'claude-sonnet-4-5';
const PROMPT = 'Explain this project.';
const BEFORE_ANY_PROMPT = ['SessionStart', 'Setup', 'InstructionsLoaded'];

const MODE = { permission_mode: 'default' };
const TURN = { ...MODE, effort: { level: 'medium' }, model: MODEL, context_window: { context_window_size: 200_000 } };
const STOP = {
  ...TURN,
  stop_hook_active: false,
  last_assistant_message: 'Done.',
  background_tasks: [],
  session_crons: [],
};
const TASK = { task_id: '1', task_subject: 'Add a test', task_description: 'Cover the new option.' };
const AGENT = { agent_id: 'a0123456789abcdef' };
const SWITCH = {
  from_model: MODEL,
  to_model: 'claude-opus-4-5',
  requested_model: 'opus',
  source: 'command',
  context_tokens: 3000,
  prompt_cache_warm: false,
  cache_ttl: '5m',
  estimated_cache_write_usd: 0.01,
  pricing: 'catalog',
};
const ELICITATION = { mcp_server_name: 'example', mode: 'form' };

function chooseTool(event: string, { tool, value, file, command }: EventInput): string {
  const implied = file !== undefined && command === undefined ? 'Write' : 'Bash';
  return tool ?? (isToolEvent(event) ? value : undefined) ?? implied;
}

function getEventFields(event: string, eventInput: EventInput, host: Host, transcript: string): JsonObject {
  const { value, file } = eventInput;
  const at = (name: string) => resolveSamplePath(name, host);
  const tool_name = chooseTool(event, eventInput);
  const { input: tool_input, response: tool_response } = createSampleCall(tool_name, eventInput, host);
  const call = { tool_name, tool_input, tool_use_id: 'toolu_sample' };
  const command_name = isToolEvent(event) ? 'review' : (value ?? 'review');
  const skill = { command_name, command_source: 'userSettings' };
  const fields: Readonly<Record<string, () => JsonObject>> = {
    InstructionsLoaded: () => ({ file_path: at(file ?? 'CLAUDE.md'), memory_type: 'Project' }),
    UserPromptSubmit: () => ({ ...MODE, prompt: value ?? PROMPT }),
    UserPromptExpansion: () => ({
      ...MODE,
      expansion_type: 'slash_command',
      ...skill,
      command_args: '',
      prompt: `/${command_name}`,
    }),
    PreSkillShellCommand: () => ({ ...TURN, ...call, ...skill, invoked_by: 'claude' }),
    PreToolUse: () => ({ ...TURN, ...call }),
    PermissionRequest: () => ({ ...TURN, tool_name, tool_input, permission_suggestions: [] }),
    PermissionDenied: () => ({ ...TURN, ...call, reason: 'Auto mode denied the call.' }),
    PostToolUse: () => ({ ...TURN, ...call, tool_response, duration_ms: 12 }),
    PostToolUseFailure: () => ({
      ...TURN,
      ...call,
      error: 'command' in tool_input ? 'Exit code 1\nIt failed.' : 'It failed.',
      is_interrupt: false,
      duration_ms: 12,
    }),
    PostToolBatch: () => ({ ...TURN, tool_calls: [{ ...call, tool_response: 'hello' }] }),
    Notification: () => ({
      message: (value ?? 'permission').includes('permission')
        ? 'Claude needs your permission'
        : 'Claude is waiting for your input',
    }),
    MessageDisplay: () => ({ turn_id: SAMPLE_ID, message_id: SAMPLE_ID, index: 0, final: true, delta: 'Done.' }),
    SubagentStart: () => AGENT,
    SubagentStop: () => ({ ...STOP, ...AGENT, agent_transcript_path: transcript }),
    TaskCreated: () => TASK,
    TaskCompleted: () => TASK,
    Stop: () => STOP,
    StopFailure: () => ({ error_details: 'The request failed.', last_assistant_message: 'API Error' }),
    Interrupt: () => ({ ...TURN, reason: 'stop', via: 'terminal' }),
    TeammateIdle: () => ({ ...MODE, teammate_name: 'reviewer', team_name: 'example' }),
    ConfigChange: () => ({ source: 'project_settings', file_path: at(file ?? '.claude/settings.json') }),
    CwdChanged: () => ({ old_cwd: host.directory, new_cwd: at(file ?? 'src') }),
    DirectoryAdded: () => ({ directory: at(file ?? '../other') }),
    FileChanged: () => ({ file_path: at(file ?? value ?? '.env'), event: 'change' }),
    WorktreeCreate: () => ({ name: 'example' }),
    WorktreeRemove: () => ({ worktree_path: at(file ?? '.claude/worktrees/example') }),
    PreCompact: () => ({ custom_instructions: null }),
    PostCompact: () => ({ compact_summary: 'The conversation so far, in short.' }),
    PreModelSwitch: () => SWITCH,
    PostModelSwitch: () => SWITCH,
    Elicitation: () => ({
      ...ELICITATION,
      message: 'Which account?',
      requested_schema: { type: 'object', properties: { account: { type: 'string' } } },
    }),
    ElicitationResult: () => ({ ...ELICITATION, action: 'accept', content: { account: 'example' } }),
    SessionEnd: () => ({ reason: 'prompt_input_exit' }),
  };
  return (Object.hasOwn(fields, event) && fields[event]?.()) || {};
}

/** One exchange, a message to a line, as Claude Code records it. */
export const SAMPLE_TRANSCRIPT = [
  { role: 'user', content: PROMPT },
  { role: 'assistant', model: MODEL, content: [{ type: 'text', text: STOP.last_assistant_message }] },
]
  .map((message) => `${JSON.stringify({ type: message.role, sessionId: SAMPLE_SESSION_ID, message })}\n`)
  .join('');

/** What Claude Code would put on a hook's stdin. `transcript` is the file to name for the session and for a subagent. */
export function createSamplePayload(event: string, eventInput: EventInput, host: Host, transcript: string): JsonObject {
  const fields = getEventFields(event, eventInput, host, transcript);
  const { subject, values } = findEvent(event) ?? {};
  const isSubjectSet = !subject || subject === 'tool_name' || subject === 'file_path';
  return {
    session_id: SAMPLE_SESSION_ID,
    transcript_path: transcript,
    cwd: host.directory,
    ...(BEFORE_ANY_PROMPT.includes(event) ? {} : { prompt_id: SAMPLE_ID }),
    hook_event_name: event,
    ...fields,
    ...(isSubjectSet ? {} : { [subject]: eventInput.value ?? fields[subject] ?? values?.[0] }),
  };
}
