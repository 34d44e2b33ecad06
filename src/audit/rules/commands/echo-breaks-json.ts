import { isToolEvent } from '../../../claude/events.ts';
import { STOP_EVENTS } from '../../../claude/output/event-groups.ts';
import { type CommandHook, describeSite, eachCommand } from '../../commands/command-hook.ts';
import { findPitfall } from '../../commands/fact-queries.ts';
import { expandsEscapes } from '../../commands/fragile-json.ts';
import { isShDash } from '../../commands/machine.ts';
import { listMatchedTools } from '../../commands/reachable-code.ts';
import { GUARD_EVENTS } from '../../commands/refusals.ts';
import type { Rule } from '../../finding.ts';

export const echoBreaksJson: Rule = {
  code: 'echo-breaks-json',
  severities: ['warning'],
  summary:
    '`echo "$event" | jq` under `sh`, whose `echo` expands backslashes, so that any event with a line break is no longer JSON',
  check: eachCommand((command) => {
    const echo = findPitfall(command.processes, 'echoed-event', ({ expands }) => expandsEscapes(command, expands));
    if (!echo || !mayHoldLineBreak(command)) return undefined;
    // Bash syntax there is reported already, and running it with bash mends both.
    if (echo.expands === 'under-sh' && findPitfall([echo.process], 'bashism') && isShDash(command.inventory))
      return undefined;
    const cause =
      echo.expands === 'always'
        ? 'with its backslashes expanded'
        : 'through the `echo` of sh, which expands backslashes';
    const effect = GUARD_EVENTS.has(command.hook.event) ? ', and a guard lets it past' : '';
    return {
      severity: 'warning',
      message: `${describeSite(command, echo)} passes on the event ${cause}. If it holds text of several lines, the JSON cannot be parsed${effect}.`,
      advice: 'Write `printf %s "$event"` in place of `echo "$event"`.',
    };
  }),
};

function mayHoldLineBreak({ hook }: CommandHook): boolean {
  const { event } = hook;
  if (!isToolEvent(event)) return STOP_EVENTS.has(event) || GUARD_EVENTS.has(event) || event === 'PostCompact';
  const tools = listMatchedTools(hook);
  return event !== 'PreToolUse' || tools.length === 0 || tools.some((tool) => tool !== 'Read' && tool !== 'Glob');
}
