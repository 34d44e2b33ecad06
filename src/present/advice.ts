import type { CheckedFinding } from '../changes/fix/check-repairs.ts';
import type { Host } from '../system/host.ts';
import { describeWithheld } from './harms.ts';
import type { Wording } from './next-steps.ts';

/** What to do about a finding. The text is empty where the steps say it all. */
export function describeAdvice(host: Host, finding: CheckedFinding): Wording {
  const { advice, repair, withheld, steps = [] } = finding;
  const plainFix = repair ? undefined : steps.find((step) => step.kind === 'fix' && step.keep === undefined);
  // Where `--fix` would not do it, the step is one to take by hand.
  const byHand = advice || (plainFix ? `${plainFix.label}.` : '');
  const reason = withheld ? ` hookrack leaves that to you. ${describeWithheld(host, withheld, finding)}` : '';
  return { text: byHand + reason, steps: steps.filter((step) => step !== plainFix) };
}
