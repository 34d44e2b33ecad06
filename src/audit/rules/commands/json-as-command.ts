import { findEvent } from '../../../claude/events.ts';
import { eachCommand } from '../../commands/command-hook.ts';
import { parseJsonCommand } from '../../commands/unreadable-commands.ts';
import type { Rule } from '../../finding.ts';

const SETTINGS_KEYS = ['type', 'command', 'hooks', 'matcher'];

export const jsonAsCommand: Rule = {
  code: 'json-as-command',
  severities: ['error'],
  summary: "A hook's settings, or its answer, pasted as JSON where a shell command belongs",
  check: eachCommand(({ text, reading }) => {
    const json = reading ? undefined : parseJsonCommand(text);
    if (!json) return undefined;
    if (SETTINGS_KEYS.some((key) => key in json) || Object.keys(json).some(findEvent)) {
      return {
        severity: 'error',
        message: 'This is a hook written as JSON, not a shell command, so the shell finds nothing to run.',
        advice: 'Give only its command.',
        steps: [{ kind: 'import', label: 'Or import the JSON' }],
      };
    }
    return {
      severity: 'error',
      message: 'This is JSON, not a shell command, so the shell finds nothing to run.',
      advice: "To answer with it, print it: `echo '{...}'`.",
    };
  }),
};
