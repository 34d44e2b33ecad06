import { lacksGitBash } from '../../../claude/shells.ts';
import type { ShellWord } from '../../../scripts/shell/model.ts';
import {
  type CommandHook,
  type CommandProblem,
  describeSite,
  eachCommand,
  findFirst,
} from '../../commands/command-hook.ts';
import { getLanguage, isSameLine } from '../../commands/fact-queries.ts';
import { describeBlock, predictExitCode } from '../../commands/failure-effects.ts';
import { isShDash } from '../../commands/machine.ts';
import { replaceWords } from '../../commands/repairs.ts';
import type { Rule } from '../../finding.ts';

const ADVICE = 'Write /dev/null, which also works in Git Bash.';

export const nullRedirect: Rule = {
  code: 'null-redirect',
  severities: ['error', 'warning'],
  summary: "PowerShell's `> $null` or cmd's `> nul` in shell code. Under dash the first is exit 2, which blocks",
  fix: 'Writes `/dev/null` in the command',
  check: eachCommand((command) => checkVariable(command) ?? checkFile(command)),
};

function repair(command: CommandHook): CommandProblem['repair'] {
  const words = command.reading?.writes.filter(({ text }) => /^(\$null|nul)$/i.test(text)) ?? [];
  return replaceWords(command, new Map(words.map((word): [ShellWord, string] => [word, '/dev/null'])));
}

function checkVariable(command: CommandHook): CommandProblem | undefined {
  const { inventory, hook, processes, reading } = command;
  const read = findFirst(processes, ({ facts }) =>
    facts.variables.find(
      (variable) =>
        variable.name === 'null' &&
        facts.files.some((use) => use.access === 'write' && use.anchor === 'variable' && isSameLine(use, variable)),
    ),
  );
  // Windows without Git Bash gives commands to PowerShell.
  if (!read || (lacksGitBash(inventory.host) && !read.file)) return undefined;
  const call = reading?.calls.find(({ outputs }) => outputs.some(({ text }) => text === '$null'));
  const exitCode = call && predictExitCode(call, isShDash(inventory) && !call.program.within ? 2 : 1);
  return {
    severity: call && !call.flow.isConditional ? 'error' : 'warning',
    message: `${describeSite(command, read)} redirects to $null, which is empty outside PowerShell, so the redirect fails and its command does not run.${describeBlock(hook, exitCode)}`,
    advice: ADVICE,
    repair: read.file ? undefined : repair(command),
  };
}

function checkFile(command: CommandHook): CommandProblem | undefined {
  const use = findFirst(command.processes, (process) => {
    const isShell = getLanguage(process) === 'shell';
    return (
      isShell &&
      process.facts.files.find(
        ({ access, base, path }) => access === 'write' && base && path.slice(base.length + 1).toLowerCase() === 'nul',
      )
    );
  });
  if (!use) return undefined;
  return {
    severity: 'warning',
    message: `${describeSite(command, use)} redirects to nul, which outside cmd makes a file of that name in the working directory.`,
    advice: ADVICE,
    repair: use.file ? undefined : repair(command),
  };
}
