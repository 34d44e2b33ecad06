import type { JsonObject } from '../../src/system/json.ts';
import { FORMATTER_NAMES, findFormatter } from '../../src/system/project-tools/formatters.ts';
import { createWorkspace } from '../../src/system/project-tools/workspace.ts';
import { findChangedLines, type HookHost, mayRunProjectTools } from '../runtime/edited-file.ts';
import { printable, removeTerminalEscapes } from '../runtime/text.ts';
import type { FormatResult } from './format-file.ts';

/** Past this, Claude reads the file if it needs to. */
const MAX_SHOWN_CHARACTERS = 2000;
const MAX_CAUSE = 300;

/** The hook's answer, if it has one. A formatter's own trouble goes to the person, and not to Claude. */
export function describeOutcome(outcome: FormatResult): JsonObject | undefined {
  if (outcome.kind === 'broken') {
    const cause = printable(removeTerminalEscapes(outcome.cause).replace(/\s+/g, ' ')).slice(0, MAX_CAUSE);
    return { systemMessage: `format: ${outcome.formatter} could not format ${outcome.file}: ${cause}` };
  }
  if (outcome.kind !== 'changed') return undefined;
  // An edit names the text that it replaces, so Claude has to know the new text.
  const lines = outcome.after.split('\n');
  const { first, last } = findChangedLines(lines, outcome.before.split('\n'));
  const changed = lines.slice(first - 1, last).join('\n');
  const range = first === last ? `Line ${first}` : `Lines ${first} to ${last}`;
  const detail =
    changed.length <= MAX_SHOWN_CHARACTERS
      ? `${range} now ${first === last ? 'reads' : 'read'}:\n${changed}`
      : `${range} changed, so read the file before you edit there.`;
  const additionalContext = `${outcome.formatter} formatted ${outcome.file}. ${detail}`;
  return { hookSpecificOutput: { hookEventName: 'PostToolUse', additionalContext } };
}

/** In a session the hook is silent when it changes nothing. A test says why. */
export function describeForTest(outcome: FormatResult | undefined, host: HookHost): string {
  switch (outcome?.kind) {
    case 'unchanged':
      return `${outcome.formatter} found nothing to change.`;
    case 'declined':
      return `${outcome.formatter} leaves this file out.`;
    case 'invalid':
      return `${outcome.formatter} could not parse the file, so it stays as it is.`;
    case 'no-formatter':
      return outcome.missing
        ? `The project uses ${outcome.missing}, which is not installed or may not run in user scope.`
        : 'The project has no formatter for this file.';
    default: {
      const workspace = createWorkspace(host, host.directory, mayRunProjectTools());
      const ready = FORMATTER_NAMES.filter((name) => findFormatter(name, workspace)?.start);
      return `Formatters ready in this project: ${ready.join(', ') || 'none'}.`;
    }
  }
}
