import { isInBackground } from '../../commands/consequence.ts';
import { canBlock, knowsOf, servesManyEvents } from '../../commands/steering.ts';
import { eachCommand } from '../../commands/subject.ts';
import type { Rule } from '../../finding.ts';

export const stopLoop: Rule = {
  code: 'stop-loop',
  severities: ['warning'],
  summary: 'A Stop hook that can block and never reads `stop_hook_active`, so the turn may not end',
  check: eachCommand((subject) => {
    const { hook } = subject;
    if (!/^(Subagent)?Stop$/.test(hook.event) || isInBackground(hook) || !canBlock(subject)) return undefined;
    if (servesManyEvents(subject) || knowsOf(subject, 'stop_hook_active')) return undefined;
    return {
      severity: 'warning',
      message:
        'This hook can keep Claude working and never reads stop_hook_active. While its condition holds, the turn repeats, up to 8 more times.',
      advice: 'Exit 0 when .stop_hook_active is true in the input.',
    };
  }),
};
