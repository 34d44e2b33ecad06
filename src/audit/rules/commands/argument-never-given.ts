import { isToolEvent } from '../../../claude/events.ts';
import type { Start } from '../../../scripts/facts.ts';
import { describeSite, eachCommand } from '../../commands/command-hook.ts';
import { findPitfall, isFullySeen, readsStdin } from '../../commands/fact-queries.ts';
import { adviseReadingField, findMeantField } from '../../commands/input.ts';
import type { Rule } from '../../finding.ts';

/** Only a variable that is named after one of these shows that the argument was meant to come from the event. */
const TOOL_FIELDS = ['tool_input.file_path', 'tool_input.command', 'tool_input', 'tool_name'];
const OTHER_FIELDS: Readonly<Record<string, readonly string[]>> = {
  UserPromptSubmit: ['prompt'],
  Notification: ['message'],
};

const EVENT_NAME = /^((hook|json)_?(input|data)|input(_?(json|data))?|payload)$/i;

const findField = (variable: string): string | undefined => findMeantField(variable.replace(/^cmd$/i, 'command'));

/** A notifier often has a text of its own to fall back on. Without one, it hands on nothing. */
const getsEmptyText = ({ args }: Start): boolean => args.some((word) => word === '' || word.includes('""'));

export const argumentNeverGiven: Rule = {
  code: 'argument-never-given',
  severities: ['warning'],
  summary: 'A script takes the file, command, prompt or message from an argument, which the command does not give',
  check: eachCommand((command) => {
    const { hook, processes } = command;
    const fields = isToolEvent(hook.event) ? TOOL_FIELDS : (OTHER_FIELDS[hook.event] ?? []);
    const found = findPitfall(
      processes,
      'missing-argument',
      ({ variable, use }) =>
        use !== undefined ||
        (fields.length > 0 && EVENT_NAME.test(variable)) ||
        fields.includes(findField(variable) ?? ''),
    );
    if (!found || readsStdin(processes) || !isFullySeen(processes)) return undefined;
    if (hook.event === 'Notification' && !found.use && !found.process.facts.starts.some(getsEmptyText))
      return undefined;
    const field = findField(found.variable);
    return {
      severity: 'warning',
      message: `${describeSite(command, found)} takes ${found.variable} from an argument, but Claude Code passes none.`,
      advice:
        field && found.use !== 'json'
          ? adviseReadingField(field)
          : 'The event comes as JSON on stdin: read it from there.',
    };
  }),
};
