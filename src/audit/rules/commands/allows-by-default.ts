import { findApprovalWithWarning, findDefaultApproval } from '../../commands/approvals.ts';
import { type CommandHook, type CommandProblem, describeSite, eachCommand } from '../../commands/command-hook.ts';
import { findBlock } from '../../commands/refusals.ts';
import type { Rule } from '../../finding.ts';

export const allowsByDefault: Rule = {
  code: 'allows-by-default',
  severities: ['warning'],
  summary:
    'A guard that answers "allow" to whatever it does not refuse, or only warns about, which skips the permission prompts',
  warnsStrangers: true,
  check: eachCommand((command) => checkDefault(command) ?? checkWarnings(command)),
};

function checkDefault(command: CommandHook): CommandProblem | undefined {
  const approval = findDefaultApproval(command);
  if (!approval || !findBlock(command)) return undefined;
  return {
    severity: 'warning',
    message: `${describeSite(command, approval)} answers "allow" to every ${approval.tool} call that the guard does not refuse. That skips your permission prompts.`,
    advice: 'To have no objection, print nothing and exit 0.',
  };
}

function checkWarnings(command: CommandHook): CommandProblem | undefined {
  const approval = findApprovalWithWarning(command);
  if (!approval) return undefined;
  return {
    severity: 'warning',
    message: `${describeSite(command, approval)} answers "allow" to the calls that it warns about, so those run without a permission prompt.`,
    advice: 'Answer "ask", or leave the decision out.',
  };
}
