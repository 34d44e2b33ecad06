// Refuses input that an event can never have, since any answer about it would mislead.
import { Failure } from '../system/failure.ts';
import { formatSuggestion } from '../system/suggestions.ts';
import { findToolIgnoringCase } from './dead-matcher.ts';
import { findEvent, isToolEvent } from './events.ts';
import type { EventInput } from './sample-tools.ts';
import { FILE_TOOLS, RETIRED_TOOLS, SHELL_TOOLS, TOOL_ALIASES } from './tools.ts';

const refuse = (message: string) => new Failure('usage', message);

/** Besides the tool events, these have a file or folder in their input. */
const EVENTS_WITH_FILE = new Set([
  'InstructionsLoaded',
  'ConfigChange',
  'CwdChanged',
  'DirectoryAdded',
  'FileChanged',
  'WorktreeRemove',
]);

/** The situation with its tool's present name. */
export function checkSituation(event: string, { tool: givenTool, command, file, value }: EventInput): EventInput {
  if (command !== undefined && file !== undefined) throw refuse('Give a command or a file, not both.');
  const { isClosed, values = [], subject } = findEvent(event) ?? {};
  if (isClosed && value !== undefined && !values.includes(value))
    throw refuse(`The ${subject} of ${event} is never "${value}".${formatSuggestion(value, values)}`);
  const tool = givenTool && (TOOL_ALIASES.get(givenTool) ?? givenTool);
  const name = isToolEvent(event) ? (tool ?? value) : undefined;
  if (name !== undefined) {
    const meant = findToolIgnoringCase(name) ?? RETIRED_TOOLS.get(name);
    if (meant && meant !== name) throw refuse(`Claude Code has no tool "${name}". Did you mean ${meant}?`);
    if (command !== undefined && FILE_TOOLS.includes(name)) throw refuse(`${name} takes a file, not a command.`);
    if (file !== undefined && SHELL_TOOLS.includes(name)) throw refuse(`${name} takes a command, not a file.`);
  }
  return { tool, command, file, value };
}

/** Refuses an input field that this event does not pass to its hooks. */
export function requireUsedByEvent(event: string, { tool, command, file }: EventInput): void {
  if (isToolEvent(event) || event === 'PostToolBatch') return;
  const unused = { tool, command, file: EVENTS_WITH_FILE.has(event) ? undefined : file };
  const [name] = Object.entries(unused).find(([, given]) => given !== undefined) ?? [];
  const advice = event === 'UserPromptSubmit' ? ' Give the prompt as the value.' : '';
  if (name) throw refuse(`${event} has no ${name}.${advice}`);
}
