import { STOP_EVENTS } from '../../../claude/output/event-groups.ts';
import type { Process } from '../../../scripts/processes.ts';
import { describeSite, eachCommand } from '../../commands/command-hook.ts';
import { findPitfall, isFullySeen, keepsState, readsField, servesOneEvent } from '../../commands/fact-queries.ts';
import { isInBackground } from '../../commands/failure-effects.ts';
import { analyzeForOwnEvent } from '../../commands/reachable-code.ts';
import { findBlock } from '../../commands/refusals.ts';
import type { Rule } from '../../finding.ts';

const LIMIT_VARIABLE = /MAX_?(ITER|RETR|ATTEMPT|BLOCK)/i;

export const stopLoop: Rule = {
  code: 'stop-loop',
  severities: ['warning'],
  summary:
    'A Stop hook that can block and neither reads `stop_hook_active` nor keeps a limit of its own, so the turn may not end',
  check: eachCommand((command) => {
    const { hook, processes } = command;
    if (!STOP_EVENTS.has(hook.event) || isInBackground(hook)) return undefined;
    if (readsField(processes, 'stop_hook_active')) return undefined;
    // It may well read the flag, from an event that it expects in the wrong place.
    if (findPitfall(processes, 'missing-argument', ({ use }) => use === 'json')) return undefined;
    const block = findBlock(command);
    // What the script keeps for another event is no limit on this one.
    if (!block || mayHaveLimit(servesOneEvent(command, block) ? processes : analyzeForOwnEvent(command)))
      return undefined;
    return {
      severity: 'warning',
      message: `${describeSite(command, block)} can keep Claude working, and the hook never reads stop_hook_active. While its condition holds, the turn repeats, up to 8 more times.`,
      advice: 'Exit 0 when .stop_hook_active is true in the input.',
    };
  }),
};

/** A counter or a marker, which the hook keeps in place of Claude Code's flag. */
function mayHaveLimit(processes: readonly Process[]): boolean {
  if (!isFullySeen(processes) || keepsState(processes)) return true;
  return processes.some(
    ({ facts }) => facts.eventEscapes.length > 0 || facts.variables.some(({ name }) => LIMIT_VARIABLE.test(name)),
  );
}
