import { isInBackground } from '../../commands/consequence.ts';
import { canBlock, knowsOf, servesManyEvents } from '../../commands/steering.ts';
import { eachCommand } from '../../commands/subject.ts';
import type { Rule } from '../../finding.ts';

/** Claude Code's own flag, or a counter or marker file that the hook keeps in its place. */
const HAS_BRAKE = /stop_?hook_?active|max_?(iter|retr|attempt|block)|\btouch( ["$/~]|\()/i;

export const stopLoop: Rule = {
  code: 'stop-loop',
  severities: ['warning'],
  summary:
    'A Stop hook that can block and neither reads `stop_hook_active` nor keeps a limit of its own, so the turn may not end',
  check: eachCommand((subject) => {
    const { hook } = subject;
    if (!/^(Subagent)?Stop$/.test(hook.event) || isInBackground(hook) || !canBlock(subject)) return undefined;
    if (servesManyEvents(subject) || knowsOf(subject, HAS_BRAKE)) return undefined;
    return {
      severity: 'warning',
      message:
        'This hook can keep Claude working and never reads stop_hook_active. While its condition holds, the turn repeats, up to 8 more times.',
      advice: 'Exit 0 when .stop_hook_active is true in the input.',
    };
  }),
};
