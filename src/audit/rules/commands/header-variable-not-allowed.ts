import { isListed, listNamedVariables } from '../../../claude/http-request.ts';
import type { Hook, Inventory } from '../../../claude/model.ts';
import { type CommandProblem, listAuditedHooks, reportOn } from '../../commands/command-hook.ts';
import type { Rule } from '../../finding.ts';

export const headerVariableNotAllowed: Rule = {
  code: 'header-variable-not-allowed',
  severities: ['error'],
  summary: 'A variable in a header of an HTTP hook that `allowedEnvVars` lacks, so it is sent empty',
  check: (inventory) =>
    listAuditedHooks(inventory).flatMap((hook) => {
      const problem = hook.fields.type === 'http' && checkHeaders(inventory, hook);
      return problem ? reportOn(inventory, hook, 'headers', problem) : [];
    }),
};

function checkHeaders({ settings }: Inventory, { fields, scope }: Hook): CommandProblem | undefined {
  const names = listNamedVariables(fields);
  const unlisted = names.find((name) => !isListed(fields.allowedEnvVars, name));
  if (unlisted) {
    return {
      severity: 'error',
      message: `$${unlisted} is not in "allowedEnvVars", so the header is sent without it.`,
      advice: `Add "allowedEnvVars": ["${unlisted}"] to the hook.`,
    };
  }
  // A list in personal settings may not bind a managed hook.
  const policy = scope === 'managed' ? undefined : settings.httpHookAllowedEnvVars;
  const forbidden = policy && names.find((name) => !isListed(policy, name));
  if (!forbidden) return undefined;
  return {
    severity: 'error',
    message: `$${forbidden} is not in the setting "httpHookAllowedEnvVars", so the header is sent without it.`,
    advice: 'Add it there as well.',
  };
}
