import { sharedSources } from '../../commands/sharing.ts';
import { reportOn } from '../../commands/subject.ts';
import type { Rule } from '../../finding.ts';
import { secretInHandler } from '../../personal.ts';

export const sharedSecret: Rule = {
  code: 'shared-secret',
  severities: ['warning'],
  summary: 'A token, password or webhook URL written out in a hook of the settings that a project shares',
  // A secret is committed whether or not its hook runs.
  check: (inventory) =>
    inventory.hooks.flatMap((hook) => {
      const secret = sharedSources(inventory).has(hook.source) && secretInHandler(hook.fields);
      if (!secret) return [];
      return reportOn(inventory, hook, 'type', {
        severity: 'warning',
        message: `This hook holds a secret (${secret}), and project settings are committed.`,
        advice: 'Take it from an environment variable, or move the hook to local scope. If it was pushed, replace it.',
      });
    }),
};
