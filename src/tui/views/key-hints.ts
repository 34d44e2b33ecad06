import type { Finding } from '../../audit/finding.ts';
import type { StepAction } from '../../audit/next-step.ts';
import { describeAdvice } from '../../present/advice.ts';
import { wrapText } from '../../present/blocks.ts';
import type { Layout } from '../../present/layout.ts';
import { type Line, span } from '../../present/line.ts';
import { joinWithSteps, say } from '../../present/next-steps.ts';
import type { Host } from '../../system/host.ts';
import { isFixable } from '../hooks/use-operations.tsx';
import { type Binding, KEY_TABLE } from '../key-table.ts';
import { labelBinding } from '../keys.ts';

const { bindings } = KEY_TABLE.problems;

/** The steps that a key takes right where the advice is shown. Hooks and Problems have the same keys for them. */
const STEP_BINDINGS: Readonly<Partial<Record<StepAction['kind'], Binding>>> = {
  remove: bindings.remove,
  disable: bindings.toggle,
  enable: bindings.toggle,
  move: bindings.move,
  test: bindings.test,
  install: bindings.install,
  add: bindings.add,
  restore: bindings.fix,
};

/** What can be done about a finding, each with its key. */
export function presentKeyHints(host: Host, finding: Finding, layout: Layout): Line[] {
  const presentHint = (binding: Binding, label: string) =>
    wrapText(label, layout, { lead: [span(`${labelBinding(binding)} `, 'heading')] });
  const steps = describeAdvice(host, finding).steps.filter(({ kind }) => kind !== 'fix');
  return [
    ...(isFixable(finding) ? presentHint(bindings.fix, finding.isChoice ? 'Keep one copy' : 'Fix it') : []),
    ...steps.flatMap((step) => {
      const binding = STEP_BINDINGS[step.kind];
      return binding ? presentHint(binding, step.label) : wrapText(joinWithSteps(say('', step), layout), layout);
    }),
  ];
}
