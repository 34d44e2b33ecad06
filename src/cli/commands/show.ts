import { readRuns } from '../../activity/runs/read.ts';
import { getDefaultSince } from '../../activity/runs/report.ts';
import { finishSteps } from '../../activity/steps.ts';
import { checkHookRepairs } from '../../changes/fix/check-repairs.ts';
import { formatDiff } from '../../changes/plan/diff.ts';
import { findHook, type HookFilter } from '../../changes/select.ts';
import { listHookScripts } from '../../claude/command.ts';
import { loadInventory } from '../../claude/inventory.ts';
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
    const hook = findHook(inventory, name, { scope, event });
    const findings = checkHookRepairs(inventory, hook);
    const report = finishSteps(readRuns(inventory, getDefaultSince()));
    const runs = report.findHook(hook);
    if (isJson) {
      const exists = (path: string) => inventory.files.kind(path) !== undefined;
      const scripts = listHookScripts(inventory, hook).map((path) => ({ path, exists: exists(path) }));
      printJson({
        ...hookToJson(inventory, hook),
        scripts,
        differences: listDifferences(inventory, hook).map(({ other, change }) => ({
          path: change.path,
          other,
          diff: formatDiff(change),
        })),
        runs: runs && historyToJson(runs.history),
        findings: findings.map((finding) => findingToJson(host, finding)),
      });
    } else {
      print(presentHook(inventory, hook, findings, presentRecordBlock(report, runs, layout), layout));
    }
    return 0;
  },
};
