// Finds what keeps happening to a hook, in the project's latest sessions.
import fs from 'node:fs';
import type { DueRun } from '../../../activity/runs/history.ts';
import { readRecentChances } from '../../../activity/runs/recent.ts';
import { findTemplateUse, listOwnProcesses } from '../../../catalogue/installs.ts';
import { listHookScripts } from '../../../claude/command.ts';
import type { Hook, Inventory } from '../../../claude/model.ts';
import { memoizeWeak } from '../../../system/collections.ts';
import { attempt } from '../../../system/files.ts';
import { isInBackground } from '../../commands/failure-effects.ts';
import { atHook, type RuleReport } from '../../finding.ts';

/** An intermittent problem must show in this many of the last ten expected runs, including the latest. */
const WINDOW = { size: 10, minimum: 7 };
const NOT_EXECUTABLE = 126;

export type Pattern = {
  readonly hook: Hook;
  /** Newest first. */
  readonly runs: readonly [DueRun, ...DueRun[]];
  /** "each of its last 5 runs", or "8 of the last 10 events that it matched". */
  readonly extent: string;
};

export type PatternRule = {
  /** How many in a row make a pattern. */
  minimum: number;
  /** Whether a few expected runs in between may have gone otherwise. */
  allowsGaps: boolean;
  fits(chance: DueRun, hook: Hook): boolean;
  describe(pattern: Pattern): Pick<RuleReport, 'severity' | 'message' | 'advice'>;
};

/** The past says nothing about what a plan would lead to. */
const getChances = memoizeWeak((inventory: Inventory) =>
  inventory.files.isPlanned ? new Map<Hook, DueRun[]>() : readRecentChances(inventory),
);

/** A rule's `check`, from what a run must be like. */
export const findPatterns =
  (rule: PatternRule) =>
  (inventory: Inventory): RuleReport[] =>
    [...getChances(inventory)].flatMap(([hook, chances]) => {
      // Only synchronous runs record a name and an outcome. If the hook is async now, those runs are outdated.
      const canReport = (hook.status === 'active' || hook.status === 'conditional') && !isInBackground(hook);
      // The first search spares reading the scripts of a hook that is doing well.
      const isSuspect = canReport && findPattern(hook, chances, rule);
      const pattern = isSuspect && findPattern(hook, dropOutdated(inventory, hook, chances), rule);
      if (!pattern) return [];
      const step = { kind: 'runs', ids: [hook.id], label: 'See its runs' } as const;
      return { ...atHook(hook), ...rule.describe(pattern), hooks: [hook], steps: [step] };
    });

function findPattern(hook: Hook, chances: readonly DueRun[], rule: PatternRule): Pattern | undefined {
  const fits = (chance: DueRun) => rule.fits(chance, hook);
  const [latest] = chances;
  if (!latest || !fits(latest)) return undefined;
  const end = chances.findIndex((chance) => !fits(chance));
  const streak = end < 0 ? chances.length : end;
  if (streak >= rule.minimum)
    return { hook, runs: [latest, ...chances.slice(1, streak)], extent: `each of its last ${streak} runs` };

  const window = chances.slice(0, WINDOW.size);
  const runs = [latest, ...window.slice(1).filter(fits)] as const;
  if (!rule.allowsGaps || runs.length < WINDOW.minimum) return undefined;
  return { hook, runs, extent: `${runs.length} of the last ${window.length} events that it matched` };
}

/** Only the expected runs since the hook's scripts last changed. A changed command has another name, and so no runs. */
function dropOutdated(inventory: Inventory, hook: Hook, chances: readonly DueRun[]): DueRun[] {
  const loaded = listOwnProcesses(inventory, hook).flatMap(({ facts }) => facts.scripts);
  const installed = findTemplateUse(inventory, hook)?.scripts ?? [];
  const scripts = [...listHookScripts(inventory, hook), ...installed, ...loaded.map(({ path }) => path)];
  const edited = findLatestChange(scripts, 'mtimeMs');
  // `chmod +x` leaves the modification time as it is.
  const touched = findLatestChange(scripts, 'ctimeMs');
  // A run without a name is this hook's only if the settings were then as they are now.
  const settings = inventory.sources.map(({ path }) => path);
  const configured = Math.max(edited, findLatestChange(settings, 'mtimeMs'));
  return chances.filter(({ time, kind }) => {
    if (kind.type === 'run' && kind.nameHash === undefined) return time > configured;
    return time > (kind.exitCode === NOT_EXECUTABLE ? touched : edited);
  });
}

function findLatestChange(files: readonly string[], field: 'mtimeMs' | 'ctimeMs'): number {
  const times = files.map((file) => attempt(() => fs.statSync(file, { throwIfNoEntry: false })?.[field]) ?? 0);
  return times.reduce((latest, time) => Math.max(latest, time), 0);
}
