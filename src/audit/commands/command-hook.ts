// A command hook as the rules see it, and how a rule reports on one.
import { findTemplateUse } from '../../catalogue/installs.ts';
import { analyzeHook, getExecForm } from '../../claude/command.ts';
import { findEvent } from '../../claude/events.ts';
import type { Hook, Inventory } from '../../claude/model.ts';
import { describeReadOnly } from '../../claude/read-only.ts';
import { checkNeverFires } from '../../claude/status.ts';
import type { Site } from '../../scripts/facts.ts';
import type { Process } from '../../scripts/processes.ts';
import type { ParsedCommand } from '../../scripts/shell/model.ts';
import { memoizeWeak } from '../../system/collections.ts';
import { asString } from '../../system/json.ts';
import { shortPath } from '../../system/paths.ts';
import { atHook, type RuleReport } from '../finding.ts';
import { withoutHookSteps } from '../next-step.ts';
import { isPartOfProject } from '../sources.ts';
import { holdsArguments, parseJsonCommand } from './unreadable-commands.ts';

export type CommandHook = {
  readonly inventory: Inventory;
  readonly hook: Hook;
  /** The command; in exec form, with its arguments. */
  readonly text: string;
  /** The command word by word. Undefined if it is no valid shell command. */
  readonly reading: ParsedCommand | undefined;
  /** The command's process, then each script that it starts. Empty for a template, whose scripts are known. */
  readonly processes: readonly Process[];
  readonly isTemplate: boolean;
};

/** What a rule has to say about one hook. */
export type CommandProblem = Pick<RuleReport, 'severity' | 'message' | 'advice' | 'steps' | 'repair'>;

/** The hooks that run, and those that a repair may activate, so that their other faults are reported beforehand. */
export const listAuditedHooks = memoizeWeak((inventory: Inventory): readonly Hook[] =>
  inventory.hooks.filter((hook) => {
    if (hook.status !== 'inactive') return hook.status !== 'disabled';
    const { state, role } = hook.source;
    const isDormant = state === 'ignored' || hook.schemaIssue !== undefined || checkNeverFires(hook) !== undefined;
    return isDormant && role !== 'stray' && findEvent(hook.event) !== undefined;
  }),
);

export const listCommandHooks = memoizeWeak((inventory: Inventory): readonly CommandHook[] =>
  listAuditedHooks(inventory).flatMap((hook) => {
    const text = getExecForm(hook.fields)?.join(' ') ?? asString(hook.fields.command);
    const analysis = hook.fields.type === 'command' ? analyzeHook(inventory, hook) : undefined;
    if (!analysis || text === undefined) return [];
    const isTemplate = findTemplateUse(inventory, hook) !== undefined;
    const isCommand = !holdsArguments(inventory, hook) && !parseJsonCommand(text);
    const reading = isCommand && analysis.reading?.errors.length === 0 ? analysis.reading : undefined;
    return {
      inventory,
      hook,
      text,
      reading,
      isTemplate,
      processes: isCommand && !isTemplate ? analysis.processes : [],
    };
  }),
);

export function reportOn(inventory: Inventory, hook: Hook, field: string, problem: CommandProblem): RuleReport {
  const report = { ...atHook(hook, field), ...problem, hooks: [hook] };
  if (!describeReadOnly(inventory, hook.source)) return report;
  return {
    ...report,
    repair: undefined,
    steps: withoutHookSteps(problem.steps),
    isCommitted: isPartOfProject(hook.source),
  };
}

/** A rule's `check`, from one that looks at a single command hook. */
export const eachCommand =
  (check: (command: CommandHook) => CommandProblem | undefined, field = 'command') =>
  (inventory: Inventory, only?: Hook): RuleReport[] => {
    const reports: RuleReport[] = [];
    for (const command of listCommandHooks(inventory)) {
      const problem = only && only !== command.hook ? undefined : check(command);
      if (problem) reports.push(reportOn(inventory, command.hook, field, problem));
    }
    return reports;
  };

/** The start of a sentence about a place in a hook's code: "The command" or "Line 4 of guard.sh". */
export const describeSite = ({ inventory }: CommandHook, { file, line }: Site): string =>
  file === undefined ? 'The command' : `Line ${line} of ${shortPath(inventory.host, file)}`;

/** The first result that `find` gives. */
export function findFirst<Item, Result>(
  items: readonly Item[] | undefined,
  find: (item: Item) => Result | undefined | false,
): Result | undefined {
  for (const item of items ?? []) {
    const result = find(item);
    if (result) return result;
  }
  return undefined;
}
