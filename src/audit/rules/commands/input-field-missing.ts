import { CHECKED_VERSION, EVENT_NAMES, isToolEvent } from '../../../claude/events.ts';
import { getInputFields } from '../../../claude/input-fields.ts';
import { parseMatcher } from '../../../claude/matcher.ts';
import type { FieldRead } from '../../../scripts/facts.ts';
import { type CommandHook, type CommandProblem, describeSite, eachCommand } from '../../commands/command-hook.ts';
import {
  hasUnseenCode,
  isFullySeen,
  isSameLine,
  listServedEvents,
  readsField,
  servesOneEvent,
} from '../../commands/fact-queries.ts';
import { findRightField } from '../../commands/field-aliases.ts';
import { listMatchedTools } from '../../commands/reachable-code.ts';
import { joinFirstFew, type Rule } from '../../finding.ts';

/** A hook that reads one of these fields was written for the event that has it. */
const HOMES: ReadonlyMap<string, string> = new Map([
  ['tool_name', 'PreToolUse or PostToolUse'],
  ['tool_input', 'PreToolUse or PostToolUse'],
  ['tool_response', 'PostToolUse'],
  ['prompt', 'UserPromptSubmit'],
]);
const EXIT_CODE_FIELD = /^(tool_response\.)?(exit_?code|return_?code|exit_?status)$/i;
const FILE_PATH_FIELD = /^tool_input\.(path|filePath|filepath|file|filename)$/;
const SUBJECT_FIELD = /^tool_input\.(file_path|command|cmd)$/;
/** The fields of `tool_input` for the tools that most hooks are about. The first is what the call acts on. */
const TOOL_FIELDS: ReadonlyMap<string, readonly string[]> = new Map([
  ['Bash', ['command', 'description', 'timeout', 'run_in_background', 'dangerouslyDisableSandbox']],
  ['Edit', ['file_path', 'old_string', 'new_string', 'replace_all']],
  ['Write', ['file_path', 'content']],
  ['Read', ['file_path', 'offset', 'limit', 'pages']],
]);

const NEW_TEXT_FIELDS: ReadonlyMap<string, string> = new Map([
  ['Write', 'tool_input.content'],
  ['Edit', 'tool_input.new_string'],
]);

/** A form's fields, such as `content` and `url`, are also common guesses, and show no mix-up of events. */
const MISTAKEN_EVENTS = EVENT_NAMES.filter((event) => !event.startsWith('Elicitation'));

/** These mostly end up as a label in a log. */
const LABEL_FIELDS = new Set(['hook_event_name', 'agent_type', 'notification_type', 'cwd', 'session_id']);

/** These say where an event comes from, and not what has happened. */
const CONTEXT_FIELDS = new Set(['session_id', 'cwd', 'stop_hook_active']);

/** `effect` completes "Line 3 of x reads .name, ...". */
type Mistake = { readonly effect: string; readonly advice: string; readonly isMinor?: boolean };

export const inputFieldMissing: Rule = {
  code: 'input-field-missing',
  severities: ['warning', 'hint'],
  summary:
    'A hook reads a field that its event lacks, such as `.tool_result`, or `.tool_name` on Stop; a hint if that may be only a label',
  check: eachCommand((command) => {
    let minor: CommandProblem | undefined;
    for (const { facts } of command.processes) {
      for (const read of facts.fields) {
        const mistake =
          checkExitCode(command, read) ??
          checkSuccess(command, read) ??
          checkNewText(command, read) ??
          (read.name.includes('.') ? checkToolField(command, read) : checkField(command, read));
        if (!mistake) continue;
        const message = `${describeSite(command, read)} reads .${read.name}, ${mistake.effect}.`;
        if (!mistake.isMinor) return { severity: 'warning', message, advice: mistake.advice };
        minor ??= { severity: 'hint', message, advice: mistake.advice };
      }
    }
    return minor;
  }),
};

function checkField(command: CommandHook, read: FieldRead): Mistake | undefined {
  const { inventory, hook, processes } = command;
  const { name } = read;
  const fields = getInputFields(hook.event, inventory.host);
  if (fields.has(name) || (read.isAtAnyDepth && mayBeInner(hook.event, name))) return undefined;
  const served = listServedEvents(command, read) ?? EVENT_NAMES;
  if (served.some((event) => getInputFields(event, inventory.host).has(name))) return undefined;

  const effect = `which the input of ${hook.event} does not have, so it is always empty`;
  const right = findRightField(name, fields);
  if (right) {
    // A script that also reads the right one only has a needless fallback.
    const isFallback =
      readsField(processes, right.split('.')[0] ?? right) || readsField(processes, `tool_input.${name}`);
    const choosesByEvent =
      right === 'hook_event_name' &&
      processes.some(({ facts }) => facts.comparisons.some(({ pattern }) => pattern === hook.event));
    const isMinor = LABEL_FIELDS.has(right) && !choosesByEvent;
    return isFallback ? undefined : { effect, advice: `Read .${right}.`, isMinor };
  }
  const home = HOMES.get(name);
  if (home) return { effect, advice: `Only the input of ${home} has it. Move the hook there, or do without.` };
  const owners = MISTAKEN_EVENTS.filter((event) => getInputFields(event, inventory.host).has(name));
  if (read.isAtAnyDepth || hasAlternative(command, read, fields)) return undefined;
  if (owners.length === 0) return checkInventedField(command, fields);
  return { effect, advice: `It is a field of ${joinFirstFew(owners)}. Do without it here.`, isMinor: true };
}

/** A batch holds whole tool calls, and a tool's own input or result may have any field but those of the call. */
const mayBeInner = (event: string, name: string): boolean =>
  event === 'PostToolBatch' || (isToolEvent(event) && !/^(tool|hook)/.test(name));

/** A name that no event has may be from a newer release or another agent, so it counts only if the hook has nothing else. */
function checkInventedField({ hook, processes }: CommandHook, known: ReadonlySet<string>): Mistake | undefined {
  const isSubject = ({ name }: FieldRead) => known.has(name) && !CONTEXT_FIELDS.has(name);
  const mayHaveMore = processes.some(({ facts }) => facts.eventEscapes.length > 0 || facts.fields.some(isSubject));
  if (mayHaveMore || !isFullySeen(processes)) return undefined;
  return {
    effect: `which the input of ${hook.event} does not have in Claude Code ${CHECKED_VERSION}`,
    advice: `\`hookrack events ${hook.event}\` shows what it has.`,
    isMinor: true,
  };
}

/** Whether it is one of several tries, as in `event.error || event.message`, or `tool_input.url` and then `url`. */
function hasAlternative({ processes }: CommandHook, read: FieldRead, known: ReadonlySet<string>): boolean {
  const isAlternative = (other: FieldRead) => {
    const [top = '', inner] = other.name.split('.');
    return known.has(top) && (inner === read.name || isSameLine(other, read));
  };
  return processes.some(({ facts }) => facts.fields.some(isAlternative));
}

/** The shell's result has no exit code, and a command that fails raises another event. */
function checkExitCode(command: CommandHook, read: FieldRead): Mistake | undefined {
  const { hook } = command;
  if (hook.event !== 'PostToolUse' || !EXIT_CODE_FIELD.test(read.name)) return undefined;
  if (!listMatchedTools(hook).includes('Bash') || !servesOneEvent(command, read)) return undefined;
  return {
    effect: 'but there is no exit code on PostToolUse, which fires only for commands that succeed',
    advice: 'Failed commands go to PostToolUseFailure, where .error starts with "Exit code".',
  };
}

/** Of the built-in tools that hooks are mostly about, none says whether it has succeeded. */
function checkSuccess(command: CommandHook, read: FieldRead): Mistake | undefined {
  const { hook } = command;
  if (hook.event !== 'PostToolUse' || read.name !== 'tool_response.success') return undefined;
  const tool = listMatchedTools(hook).find((name) => TOOL_FIELDS.has(name));
  if (!tool || parseMatcher(hook.event, hook.matcher).kind !== 'names' || !servesOneEvent(command, read))
    return undefined;
  return {
    effect: `which the result of ${tool} does not have`,
    advice: 'Do without it: PostToolUse fires only for calls that succeed.',
    isMinor: true,
  };
}

/** Write and Edit each have their own name for the new text. */
function checkNewText({ hook, processes }: CommandHook, read: FieldRead): Mistake | undefined {
  const right = NEW_TEXT_FIELDS.get(String(hook.matcher));
  if (!right || read.name === right || ![...NEW_TEXT_FIELDS.values()].includes(read.name)) return undefined;
  if (readsField(processes, right) || readsField(processes, 'tool_name')) return undefined;
  return {
    effect: `which the input of ${hook.matcher} does not have, so it is always empty`,
    advice: `Read .${right}, or correct the matcher.`,
  };
}

/** The fields of `tool_input` are known only if the matcher names built-in tools alone. */
function checkToolField(command: CommandHook, read: FieldRead): Mistake | undefined {
  const { hook, processes } = command;
  const isPathGuess = FILE_PATH_FIELD.test(read.name);
  if (!isPathGuess && !SUBJECT_FIELD.test(read.name)) return undefined;
  const matcher = parseMatcher(hook.event, hook.matcher);
  const tools = listMatchedTools(hook);
  if (matcher.kind !== 'names' || tools.length === 0 || !tools.every((tool) => TOOL_FIELDS.has(tool))) return undefined;
  const effect = `which the input of ${tools[0]} does not have, so it is always empty`;
  if (isPathGuess && !tools.includes('Bash'))
    return readsField(processes, 'tool_input.file_path')
      ? undefined
      : { effect, advice: 'Read .tool_input.file_path.' };

  const fields = tools.flatMap((tool) => TOOL_FIELDS.get(tool) ?? []).map((name) => `tool_input.${name}`);
  const mayServeOthers =
    [...matcher.names].some((name) => name.startsWith('mcp__')) ||
    [...fields, 'tool_name'].some((name) => readsField(processes, name)) ||
    processes.some(({ facts }) => facts.eventEscapes.length > 0 || hasUnseenCode(facts));
  return mayServeOthers ? undefined : { effect, advice: `Read .${fields[0]}, or correct the matcher.` };
}
