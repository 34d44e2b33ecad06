// Finds JSON that is put together as text, and that what goes into it can break.
import type { EchoExpansion } from '../../scripts/facts.ts';
import { EVENT_TEXT, REPORT } from '../../scripts/symbolic.ts';
import type { CommandHook } from './command-hook.ts';
import { listStrings } from './json-samples.ts';
import { isShDash } from './machine.ts';
import type { ProcessOutput } from './responses.ts';

/** Unescaped text from the event or from a check, or a `\n` that `echo` turns into a line break. */
export type JsonHazard = 'event-text' | 'report' | 'echo';

const LINE_BREAK_ESCAPE = /(?<!\\)\\n/;

/** Under `sh`, dash does, and so does macOS. A project's hook also runs on teammates' machines. */
export const expandsEscapes = ({ inventory, hook }: CommandHook, echo: EchoExpansion): boolean =>
  echo === 'always' || hook.scope === 'project' || inventory.host.platform === 'darwin' || isShDash(inventory);

export function findJsonHazard(command: CommandHook, { output }: ProcessOutput): JsonHazard | undefined {
  const strings = output.texts.flatMap(listStrings).join('');
  if (output.echo && LINE_BREAK_ESCAPE.test(strings) && expandsEscapes(command, output.echo)) return 'echo';
  if (strings.includes(REPORT)) return 'report';
  return strings.includes(EVENT_TEXT) ? 'event-text' : undefined;
}
