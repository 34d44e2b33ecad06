import { DEFAULT_RETRIES, DEFAULT_TIMEOUT_SECONDS, LOCAL_FLAG } from '../../system/check-on-stop.ts';
import type { Template } from '../template.ts';
import { homeMade } from './home-made.ts';
import { findTestCommand } from './test-command.ts';

/** Claude Code gives a hook 600 seconds, and the files are listed before and after the command. */
const MAX_TIMEOUT_SECONDS = 540;

export const checkOnStop: Template = {
  name: 'check-on-stop',
  summary: 'Runs your tests when Claude stops after changing files, and sends it back if they fail',
  role: 'checker',
  suggestedScope: 'project',
  options: {
    command: {
      description: "What to run. Left empty, it is the project's test script, except in user scope.",
      default: '',
      kind: 'text',
    },
    retries: {
      description: 'How often Claude is sent back in one turn. After that the turn ends, and you are told.',
      default: String(DEFAULT_RETRIES),
      kind: 'number',
    },
    timeout: {
      description: 'Seconds that the command may take',
      default: String(DEFAULT_TIMEOUT_SECONDS),
      kind: 'number',
    },
  },

  registrations: () => [{ event: 'Stop' }, { event: 'UserPromptSubmit', accompanies: 'Stop' }],
  scopeArguments: (scope) => (scope === 'local' ? [`--${LOCAL_FLAG}`] : []),

  testSetup: ({ options }) =>
    options.command
      ? { note: 'A test runs the command whether or not a file has changed.' }
      : { options: { command: 'echo 1 test failed && exit 1' }, note: 'It is given a command that fails.' },

  homeMade,

  // In user scope the command would run the code of any repository, so the person has to name it.
  suggestOptions: (folder, scope) => ({ command: (scope !== 'user' && findTestCommand(folder)) || '' }),

  validateOptions({ command = '', retries, timeout }) {
    if (!command.trim()) {
      return "check-on-stop needs a command, such as command='npm test'. In project and local scope, the project's test script is the default, unless it watches for changes.";
    }
    if (!Number.isInteger(Number(retries))) return 'retries must be a whole number.';
    const isInRange = Number(timeout) > 0 && Number(timeout) <= MAX_TIMEOUT_SECONDS;
    return isInRange ? undefined : `timeout must be more than 0 and at most ${MAX_TIMEOUT_SECONDS} seconds.`;
  },

  advice: ({ scope, options }) => [
    {
      text: `\`${options.command}\` will run when Claude stops after a turn that changed files.`,
      step: { kind: 'test', label: 'Run it now' },
    },
    ...(scope === 'user'
      ? ["It runs in every repository that Claude changes, and may run that repository's code as you."]
      : []),
  ],
};
