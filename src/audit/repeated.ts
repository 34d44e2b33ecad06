import { nameHook } from '../catalogue/name.ts';
import { listHookScripts } from '../claude/command.ts';
import { getHandlerKey } from '../claude/merge.ts';
import type { Hook, Inventory } from '../claude/model.ts';
import { getOrCreate, unique } from '../system/collections.ts';
import type { Host } from '../system/host.ts';
import { isWithin, shortPath } from '../system/paths.ts';
import { findDuplicate } from './duplicates/duplicates.ts';
import { atHook, type Finding, joinFirstFew, type Rule } from './finding.ts';
import type { NextStep } from './next-step.ts';

const MIN_PROJECTS = 3;

/** It compares projects, so it has no `check` of its own. */
export const REPEATED_HOOK: Omit<Rule, 'check'> = {
  code: 'repeated-in-projects',
  severities: ['hint'],
  summary: `With \`--recursive\`: ${MIN_PROJECTS} or more projects have the same hook, which one copy in user scope could replace`,
};

/** One kind of hook, with its first copy in each repository. A repository's worktrees count once. */
type Repetition = { readonly name: string; readonly copies: Map<string, Hook> };

/** Collects the hooks that several projects have in common. */
export class RepeatedHooks {
  readonly #repetitions = new Map<string, Repetition>();

  add(inventory: Inventory): void {
    const { host, files, repository, hooks } = inventory;
    const project = repository?.root === host.directory ? repository.mainRoot : host.directory;
    for (const hook of hooks) {
      const isOwn = (hook.scope === 'project' || hook.scope === 'local') && hook.source.owner === host.directory;
      if (!isOwn || hook.status !== 'active' || findDuplicate(inventory, hook)) continue;
      // Equal commands are different hooks if each project has its own version of the script.
      const scripts = listHookScripts(inventory, hook).filter((script) => isWithin(host.directory, script));
      const key = [
        hook.event,
        hook.matcher || '*',
        getHandlerKey(hook.fields),
        ...scripts.map((script) => files.text(script)),
      ];
      const { copies } = getOrCreate(this.#repetitions, key.join('\0'), () => ({
        name: nameHook(inventory, hook),
        copies: new Map(),
      }));
      if (!copies.has(project)) copies.set(project, hook);
    }
  }

  findings(host: Host): Finding[] {
    return [...this.#repetitions.values()].flatMap(({ name, copies }): Finding[] => {
      const hooks = [...copies.values()];
      const [first] = hooks;
      if (!first || hooks.length < MIN_PROJECTS) return [];
      const folders = hooks.map(({ source }) => shortPath(host, source.owner ?? '').replace(host.directory, '.'));
      const message = `The ${first.event} hook ${name} is the same in ${hooks.length} projects: ${joinFirstFew(folders)}.`;
      const advice = 'If it is for you and not for their teams, one copy in user scope serves them all.';
      const move: NextStep = {
        kind: 'move',
        ids: unique(hooks.map(({ id }) => id)),
        to: 'user',
        recursive: true,
        label: 'Move it there',
      };
      return [{ ...atHook(first), code: REPEATED_HOOK.code, severity: 'hint', message, advice, steps: [move], hooks }];
    });
  }
}
