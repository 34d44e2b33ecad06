// Describes the tests that stand between the start of a process and the code that is being followed.
import { unique } from '../../system/collections.ts';
import { locate, type ScriptContext } from '../context.ts';
import type { BranchGuard, Reach } from '../facts.ts';
import { listAbsentPaths, type Probe } from './conditions.ts';
import type { Control } from './control.ts';

export function describeReach(context: ScriptContext, { path, probes, isConditional }: Control): Reach {
  const locateMissing = (all: readonly Probe[] = []) => listAbsentPaths(all).map((file) => locate(context, file));
  const guard: BranchGuard | undefined = path && {
    kind: path.isHandler ? 'handler' : 'test',
    isAboutInput: path.condition?.isAboutInput ?? false,
    pattern: path.condition?.pattern,
    missing: locateMissing(path.condition?.probes),
  };
  const found = unique(probes.filter(({ isPresent }) => isPresent).map((probe) => probe.path));
  return { isConditional, guard, missing: locateMissing(probes), present: found.map((file) => locate(context, file)) };
}
