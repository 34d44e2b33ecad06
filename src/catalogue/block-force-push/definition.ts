import { splitBranchList } from '../../system/branch-list.ts';
import type { Template, TemplateOptions, TestContext, TestSetup } from '../template.ts';
import { homeMade } from './home-made.ts';

/** Git forbids these in the name of a branch. Braces and a leading ! would be taken for patterns that do not exist. */
const INVALID_BRANCH = /[~^:?[\\{}]|\.\.|^[-!/]|\/$/;

function validateOptions({ branches = '' }: TemplateOptions): string | undefined {
  const invalid = splitBranchList(branches).find((pattern) => INVALID_BRANCH.test(pattern));
  return invalid && `branches cannot hold "${invalid}". List names with commas between; * is the only wildcard.`;
}

function testSetup({ options, hasOwnEvent }: TestContext): TestSetup {
  const [branch = 'main'] = splitBranchList(options.branches ?? '');
  return hasOwnEvent ? {} : { eventInput: { command: `git push --force origin ${branch.replaceAll('*', 'example')}` } };
}

export const blockForcePush: Template = {
  name: 'block-force-push',
  summary: 'Stops Claude from force-pushing, however the command is spelled',
  role: 'guard',
  suggestedScope: 'project',
  options: {
    'allow-lease': {
      description: 'Let a push through if it forces only with --force-with-lease',
      default: 'false',
      kind: 'boolean',
    },
    branches: {
      description: 'Guard only these branches, against deletion too, such as main,release/*',
      default: '',
      kind: 'text',
    },
  },
  // No `if` rule: Claude Code's filter misses real force pushes.
  // Without Git Bash, Windows has only the PowerShell tool, so that has a handler which needs no bash.
  registrations: () => ['Bash|Monitor', 'PowerShell'].map((matcher) => ({ event: 'PreToolUse', matcher })),
  testSetup,
  validateOptions,
  homeMade,
  hasFrontScript: true,
};
