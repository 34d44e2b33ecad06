import { type Hook, type Inventory, isWritableScope, type Source } from '../claude/model.ts';
import { describeReadOnly } from '../claude/read-only.ts';
import { groupBy, memoizeWeak } from '../system/collections.ts';
import { isObject } from '../system/json.ts';
import { joinWords, pluralize } from '../system/text.ts';
import { isCommentOrComma } from './editable.ts';
import type { RuleReport } from './finding.ts';
import { withoutHookSteps } from './next-step.ts';

const hooksBySource = memoizeWeak(({ hooks }: Inventory) =>
  groupBy(
    hooks.filter((hook) => hook.status !== 'disabled'),
    (hook) => hook.source,
  ),
);

/** The hooks that are written in a file. */
export const listHooksInFile = (inventory: Inventory, source: Source): readonly Hook[] =>
  hooksBySource(inventory).get(source) ?? [];

/** After a real syntax error the tree is a guess, and what seems wrong with its shape may be that same error. */
export const hasReliableTree = ({ document }: Source): boolean => !!document && document.faults.every(isCommentOrComma);

/** A rule's `check`, from one that looks at a single file that Claude Code reads from here. */
export const eachFile =
  (check: (source: Source, inventory: Inventory) => readonly RuleReport[]) =>
  (inventory: Inventory): RuleReport[] =>
    inventory.sources
      .filter(({ role, sameAs, state }) => role === 'read' && !sameAs && state !== 'absent')
      .flatMap((source) => {
        const reports = check(source, inventory);
        return isWritableScope(source.scope)
          ? reports
          : reports.flatMap((one) => adaptToReadOnly(inventory, source, one));
      });

/** In a managed file or an installed plugin only errors are reported, and a plugin's are hints, as the reader cannot mend them. */
function adaptToReadOnly(inventory: Inventory, source: Source, found: RuleReport): RuleReport[] {
  const report = { ...found, repair: undefined, steps: withoutHookSteps(found.steps) };
  const isEditable = source.scope === 'skill' || source.scope === 'agent' || source.plugin?.isInDevelopment;
  if (isEditable) return [{ ...report, isCommitted: isPartOfProject(source) }];
  if (report.severity !== 'error') return [];
  const advice = `${report.advice} That is for its owner to do, since ${describeReadOnly(inventory, source)}.`;
  return [{ ...report, advice, severity: source.scope === 'plugin' ? 'hint' : 'error' }];
}

/** Whether it is one of the project's own skills, agents or plugins. */
export const isPartOfProject = ({ scope, owner, plugin }: Source): boolean =>
  scope === 'skill' || scope === 'agent' ? owner !== undefined : plugin?.isInDevelopment === true;

export const PERMISSION_LISTS = ['deny', 'ask', 'allow'] as const;

export function listPermissionRules({ settings }: Source, list: string): readonly string[] {
  const rules = isObject(settings.permissions) ? settings.permissions[list] : undefined;
  return [rules].flat().filter((rule) => typeof rule === 'string');
}

/** "Claude Code ignores the whole file, so 4 hooks and 2 deny rules are off." */
export function describeIgnoredFile(inventory: Inventory, source: Source): string {
  const counts = [
    [listHooksInFile(inventory, source).length, 'hook'] as const,
    ...PERMISSION_LISTS.map((list) => [countRules(source)[list] ?? 0, `${list} rule`] as const),
  ].filter(([count]) => count > 0);
  if (counts.length === 0) return 'Claude Code ignores the whole file.';
  const total = counts.reduce((sum, [count]) => sum + count, 0);
  const verb = total === 1 ? 'is' : 'are';
  const lost = joinWords(counts.map(([count, noun]) => pluralize(count, noun)));
  return `Claude Code ignores the whole file, so ${lost} ${verb} off.`;
}

const countRules = memoizeWeak((source: Source) =>
  Object.fromEntries(PERMISSION_LISTS.map((list) => [list, listPermissionRules(source, list).length])),
);
