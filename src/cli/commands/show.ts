import { readRuns } from '../../activity/runs/read.ts';
import { getDefaultSince } from '../../activity/runs/report.ts';
import { finishSteps } from '../../activity/steps.ts';
import { checkHookRepairs } from '../../changes/fix/check-repairs.ts';
import { formatDiff } from '../../changes/plan/diff.ts';
import { findHook, type HookFilter, selectHooks } from '../../changes/select.ts';
import { listHookScripts } from '../../claude/command.ts';
import { loadInventory } from '../../claude/inventory.ts';
import type { Hook, Inventory } from '../../claude/model.ts';
import { listDifferences, presentHook } from '../../present/hook-details.ts';
import { presentRecordBlock } from '../../present/runs/report.ts';
import { type Command, HOOK, HOOK_EVENT, HOOK_SCOPE } from '../command.ts';
import { findingToJson, hookToJson } from '../json.ts';
import { layout, print, printJson } from '../output.ts';
import { historyToJson } from '../runs-json.ts';

export const show: Command<HookFilter> = {
  name: 'show',
  group: 'inspect',
  summary: 'Show one hook in full, with its script, copies, runs and findings',
  operands: [HOOK],
  flags: [HOOK_SCOPE, HOOK_EVENT],
  examples: ['show guard.sh', 'show notify --event Stop', 'show 3fa --json'],

  run({ host, isJson }, [name = ''], { scope, event }) {
    const inventory = loadInventory(host);
    const hooks = isJson
      ? [findHook(inventory, name, { scope, event })]
      : selectHooks(inventory, [name], { scope, event });
    const report = finishSteps(readRuns(inventory, getDefaultSince()));
    for (const [index, hook] of hooks.entries()) {
      const findings = checkHookRepairs(inventory, hook);
      const runs = report.findHook(hook);
      if (index > 0) print(['']);
      if (isJson) {
        printJson({
          ...hookToJson(inventory, hook),
          ...scriptsToJson(inventory, hook),
          runs: runs && historyToJson(runs.history),
          findings: findings.map((finding) => findingToJson(host, finding)),
        });
      } else {
        print(presentHook(inventory, hook, findings, presentRecordBlock(report, runs, layout), layout));
      }
    }
    return 0;
  },
};

function scriptsToJson(inventory: Inventory, hook: Hook): object {
  const exists = (path: string) => inventory.files.kind(path) !== undefined;
  return {
    scripts: listHookScripts(inventory, hook).map((path) => ({ path, exists: exists(path) })),
    differences: listDifferences(inventory, hook).map(({ other, change }) => ({
      path: change.path,
      other,
      diff: formatDiff(change),
    })),
  };
}
