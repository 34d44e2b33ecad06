import type { Template } from '../template.ts';
import { advice } from './advice.ts';
import { hasQuotedPlaceholder } from './command-line.ts';
import { covers } from './covers.ts';
import { OWN_PROJECT_FLAG, TIMEOUT_SECONDS } from './defaults.ts';
import { globMatcher } from './glob.ts';

/** Between a program and its flag: spaces in a shell, quotes and commas in a script's list of arguments. */
const GAP = String.raw`["']?[\s,[]+["']?`;
const CHECKERS = [
  `(?:php|PHP(?:_BIN)?(?::-php)?)\\}?${GAP}(?:-d\\s*\\S+\\s+)*(?:-l|--syntax-check)`,
  `(?:node|ruby)${GAP}(?:--check|-w?c)`,
  `(?:ba|z)?sh${GAP}-n`,
  `ruff${GAP}check`,
  `biome${GAP}(?:lint|check)`,
  'eslint|oxlint|shellcheck|py_compile',
];
const RUNS_A_CHECKER = new RegExp(`(?<![\\w.-])(?:${CHECKERS.join('|')})(?![\\w.-])`);
const READS_THE_FILE = /file_?path/i;

function resembles(text: string): boolean {
  const code = text.replace(/^[ \t]*(?:#|\/\/).*/gm, '');
  return RUNS_A_CHECKER.test(code) && READS_THE_FILE.test(code);
}

export const lint: Template = {
  name: 'lint',
  summary: 'Checks each file that Claude edits or writes, and hands the errors back',
  suggestedScope: 'project',
  options: {
    command: {
      description: 'Your own checker or formatter. The file is its last argument, or goes where {file} is.',
      default: '',
      kind: 'text',
    },
    glob: { description: 'Only these files, such as *.{js,ts},!dist/**', default: '', kind: 'text' },
    linters: {
      description: 'Use ESLint, Biome, Oxlint, Ruff and ShellCheck where they apply; false checks only syntax',
      default: 'true',
      kind: 'boolean',
    },
    'project-tools': {
      description: "In user scope too, run each project's own tools. Any repository can then run code as you.",
      default: 'false',
      kind: 'boolean',
    },
    timeout: { description: 'Seconds that a checker may take', default: String(TIMEOUT_SECONDS), kind: 'number' },
  },
  registrations: () => [{ event: 'PostToolUse', matcher: 'Edit|Write' }],
  scopeArguments: (scope) => (scope === 'user' ? [] : [`--${OWN_PROJECT_FLAG}`]),
  homeMadeEvents: ['PostToolUse'],
  resembles,
  covers,
  advice,

  objection({ command = '', glob = '', timeout }) {
    // Claude Code gives a hook 600 seconds, and the syntax check must still fit after a linter.
    if (!(Number(timeout) > 0 && Number(timeout) <= 500)) return 'timeout must be more than 0 and at most 500 seconds.';
    if (hasQuotedPlaceholder(command)) return 'In command, put {file} outside quotes: it is quoted for you.';
    try {
      globMatcher(glob);
      return undefined;
    } catch {
      return `glob has unbalanced braces or a faulty [range]: ${glob}`;
    }
  },
};
