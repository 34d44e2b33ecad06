// Analyses a hook again for a given input, leaving out the branches that this input cannot reach.

import { analyzeHandler, getScriptContext } from '../../claude/command.ts';
import { isToolEvent } from '../../claude/events.ts';
import { getInputFields } from '../../claude/input-fields.ts';
import { filterByMatcher, type Matcher, parseMatcher } from '../../claude/matcher.ts';
import { getFiringEvent, type Hook } from '../../claude/model.ts';
import { TOOLS } from '../../claude/tools.ts';
import type { Assumptions } from '../../scripts/context.ts';
import type { Process } from '../../scripts/processes.ts';
import { EVENT_DATA } from '../../scripts/symbolic.ts';
import { getOrCreate, memoizeWeak } from '../../system/collections.ts';
import type { CommandHook } from './command-hook.ts';
import { servesOneEvent } from './fact-queries.ts';

const filterTools = memoizeWeak((matcher: Matcher) => filterByMatcher('PreToolUse', matcher, TOOLS) ?? []);

/** The built-in tools that the hook's matcher accepts. */
export const listMatchedTools = ({ event, matcher }: Hook): readonly string[] =>
  isToolEvent(event) ? filterTools(parseMatcher(event, matcher)) : [];

/** Hooks that have the same command share their processes, and so these runs. */
const runsByProcesses = memoizeWeak((_: readonly Process[]) => new Map<string, readonly Process[]>());

function analyzeRun({ inventory, hook, processes }: CommandHook, assumptions: Assumptions): readonly Process[] {
  return getOrCreate(runsByProcesses(processes), JSON.stringify(assumptions), () => {
    const context = { ...getScriptContext(inventory, hook.source), assumptions };
    return analyzeHandler(inventory, context, hook.fields)?.processes ?? [];
  });
}

/** By these fields, a script that serves several events may tell which one it has. */
const TELLING_FIELDS = ['tool_name', 'tool_input', 'tool_response', 'prompt'];
/** Not known, but never empty. */
const SOME_TEXT = `x${EVENT_DATA}`;
const SOME_PATH = `/${EVENT_DATA}`;

function assumeEvent(command: CommandHook, event: string): Assumptions['fields'] {
  const present = getInputFields(event, command.inventory.host);
  // In a script for one event, reading a field that it lacks is a mistake, and the code behind that still counts.
  const isShared = command.processes.some(({ launch }) => !servesOneEvent(command, { file: launch?.program.script }));
  const absent = isShared ? TELLING_FIELDS.filter((name) => !present.has(name)) : [];
  return { ...Object.fromEntries(absent.map((name) => [name, null])), hook_event_name: event };
}

const assumeTool = (tool: string): Assumptions['fields'] => ({
  tool_name: tool,
  'tool_input.command': tool === 'Bash' ? SOME_TEXT : null,
  'tool_input.file_path': tool === 'Bash' ? null : SOME_PATH,
});

/** Any run on the hook's own event. Code for other events, or that a variable switches on, is left out. */
export const analyzeForOwnEvent = (command: CommandHook): readonly Process[] =>
  analyzeRun(command, { fields: assumeEvent(command, getFiringEvent(command.hook)), matchesNothing: false });

/** The same, had the hook's command been given another event. */
export function analyzeForOtherEvent(command: CommandHook, event: string): readonly Process[] {
  const fields = { tool_name: SOME_TEXT, prompt: SOME_TEXT, ...assumeEvent(command, event) };
  return analyzeRun(command, { fields, matchesNothing: false });
}

/**
 * A run on the hook's own event, with input that matches none of the hook's patterns.
 * `tool` is Bash, Write or Edit. Without it, the tool's name matches no pattern either.
 */
export function analyzeForOrdinaryInput(command: CommandHook, tool?: string): readonly Process[] {
  const fields = { ...assumeEvent(command, getFiringEvent(command.hook)), ...(tool && assumeTool(tool)) };
  return analyzeRun(command, { fields, matchesNothing: true });
}

/** Any run on the hook's own event for this tool. */
export function analyzeForTool(command: CommandHook, tool: string): readonly Process[] {
  const fields = { ...assumeEvent(command, getFiringEvent(command.hook)), tool_name: tool };
  return analyzeRun(command, { fields, matchesNothing: false });
}
