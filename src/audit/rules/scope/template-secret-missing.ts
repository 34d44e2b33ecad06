import { listTemplateInstalls } from '../../../catalogue/installs.ts';
import { listMissingSecrets } from '../../../catalogue/secret-options.ts';
import { isWritableScope } from '../../../claude/model.ts';
import { listAuditedHooks, reportOn } from '../../commands/command-hook.ts';
import type { Rule } from '../../finding.ts';

export const templateSecretMissing: Rule = {
  code: 'template-secret-missing',
  severities: ['warning'],
  summary: "An installed template whose secret option, such as notify's `url`, is not on this machine",
  check: (inventory) =>
    listTemplateInstalls(inventory).flatMap(({ template, options, source, hooks }) => {
      const [option] = listMissingSecrets(inventory, template, options);
      const hook = option && hooks.find((candidate) => listAuditedHooks(inventory).includes(candidate));
      if (!hook) return [];
      const scope = isWritableScope(source.scope) ? source.scope : undefined;
      return reportOn(inventory, hook, 'command', {
        severity: 'warning',
        message: `The ${option} of ${template.name} is not on this machine, so the hook runs without it.`,
        advice: '',
        steps: [
          { kind: 'install', template: template.name, scope, set: `${option}=-`, label: `Give the ${option} again` },
        ],
      });
    }),
};
