import { readRuns } from '../../activity/runs/read.ts';
import { getDefaultSince } from '../../activity/runs/report.ts';
import { finishSteps } from '../../activity/steps.ts';
import { checkHookRepairs } from '../../changes/fix/check-repairs.ts';
import { formatDiff } from '../../changes/plan/diff.ts';
import { findHook, type HookFilter, selectHooks } from '../../changes/select.ts';
import { listHookScripts } from '../../claude/command.ts';
import { loadInventory } from '../../claude/inventory.ts';
import type { Hook, Inventory } from '../../claude/model.ts';
import { stack } from '../../present/blocks.ts';
import { listDifferences, presentHook } from '../../present/hook-details.ts';
import type { Line } from '../../present/line.ts';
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
    if (isJson) printJson(detailsToJson(inventory, findHook(inventory, name, { scope, event })));
    else print(presentDetails(inventory, selectHooks(inventory, [name], { scope, event })));
    return 0;
  },
};

const readReport = (inventory: Inventory) => finishSteps(readRuns(inventory, getDefaultSince()));

function presentDetails(inventory: Inventory, hooks: readonly Hook[]): Line[] {
  const report = readReport(inventory);
  const pages = hooks.map((hook) => {
    const record = presentRecordBlock(report, report.findHook(hook), layout);
    return presentHook(inventory, hook, checkHookRepairs(inventory, hook), record, layout);
  });
  return stack(pages);
}

function detailsToJson(inventory: Inventory, hook: Hook): object {
  const runs = readReport(inventory).findHook(hook);
  const exists = (path: string) => inventory.files.kind(path) !== undefined;
  return {
    ...hookToJson(inventory, hook),
    scripts: listHookScripts(inventory, hook).map((path) => ({ path, exists: exists(path) })),
    differences: listDifferences(inventory, hook).map(({ other, change }) => ({
      path: change.path,
      other,
      diff: formatDiff(change),
    })),
    runs: runs && historyToJson(runs.history),
    findings: checkHookRepairs(inventory, hook).map((finding) => findingToJson(inventory.host, finding)),
  };
}
