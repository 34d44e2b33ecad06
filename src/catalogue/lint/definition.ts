import { compileGlobList } from '../../system/glob.ts';
import { DEFAULT_TIMEOUT_SECONDS, OWN_PROJECT_FLAG } from '../../system/project-tools/defaults.ts';
import { hasQuotedPlaceholder } from '../../system/project-tools/file-command.ts';
import { PROJECT_TOOLS_OPTION } from '../project-tools.ts';
import type { Template, TestContext, TestSetup } from '../template.ts';
import { advice } from './advice.ts';
import { homeMade } from './home-made.ts';

/** The first extension in a list of globs that is not excluded. */
const FIRST_EXTENSION = /(?:^|,)[^!,]*?\.\{?(\w+)/;
const BROKEN_JSON = '{ "name": "example" "version": 1 }\n';
const BROKEN_CODE = ') this is broken in any language (\n<?php ) (\n';

function testSetup({ options, hasOwnEvent, scratchPath }: TestContext): TestSetup {
  if (hasOwnEvent) return {};
  const extension = FIRST_EXTENSION.exec(options.glob ?? '')?.[1] ?? 'json';
  const path = scratchPath(`broken.${extension}`);
  return {
    scratch: { path, text: extension === 'json' ? BROKEN_JSON : BROKEN_CODE },
    eventInput: { file: path },
    note: 'It is given a temporary file with a syntax error. You can name a file of yours instead.',
  };
}

export const lint: Template = {
  name: 'lint',
  summary: 'Checks each file that Claude edits or writes, and hands the errors back',
  role: 'checker',
  suggestedScope: 'project',
  options: {
    command: {
      description: 'Your own checker or formatter. The file is its last argument, or goes where {file} is.',
      default: '',
      kind: 'text',
    },
    glob: { description: 'Only these files, such as *.{js,ts},!dist/**', default: '', kind: 'text' },
    linters: {
      description:
        'Use ESLint, Biome, Oxlint, Ruff and ShellCheck where the project configures them; false checks only syntax',
      default: 'true',
      kind: 'boolean',
    },
    'project-tools': PROJECT_TOOLS_OPTION,
    timeout: {
      description: 'Seconds that a checker may take',
      default: String(DEFAULT_TIMEOUT_SECONDS),
      kind: 'number',
    },
  },
  registrations: () => [{ event: 'PostToolUse', matcher: 'Edit|Write' }],
  scopeArguments: (scope) => (scope === 'user' ? [] : [`--${OWN_PROJECT_FLAG}`]),
  testSetup,
  homeMade,
  advice,

  validateOptions({ command = '', glob = '', timeout }) {
    // Claude Code gives a hook 600 seconds, and the syntax check must still fit after a linter.
    if (!(Number(timeout) > 0 && Number(timeout) <= 500)) return 'timeout must be more than 0 and at most 500 seconds.';
    if (hasQuotedPlaceholder(command)) return 'In command, put {file} outside quotes: it is quoted for you.';
    try {
      compileGlobList(glob);
      return undefined;
    } catch {
      return `glob has unbalanced braces or a faulty [range]: ${glob}`;
    }
  },
};
