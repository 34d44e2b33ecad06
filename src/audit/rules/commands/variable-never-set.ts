import type { ScriptFacts, VariableRead } from '../../../scripts/facts.ts';
import type { Process } from '../../../scripts/processes.ts';
import { isFromEvent } from '../../../scripts/symbolic.ts';
import { memoizeWeak, unique } from '../../../system/collections.ts';
import { joinWords } from '../../../system/text.ts';
import {
  type CommandHook,
  type CommandProblem,
  describeSite,
  eachCommand,
  findFirst,
} from '../../commands/command-hook.ts';
import { getLanguage, hasUnseenCode, isFullySeen, readsField, readsStdin } from '../../commands/fact-queries.ts';
import { adviseReadingField, findMeantField } from '../../commands/input.ts';
import { getHookVariable } from '../../commands/machine.ts';
import type { Rule } from '../../finding.ts';

/** Without `CLAUDE_`, other names could well be the person's own. */
const BARE_NAME = /^(TOOL_\w+|FILE_PATHS?|(USER_)?PROMPT|NOTIFICATION_MESSAGE|SESSION_ID)$/;
const FIELD_NAME = /^(tool_\w+|file_?[pP]aths?|session_id|transcript_path)$/;
/** Names for the whole event. */
const EVENT_NAME =
  /^(CLAUDE_)?(HOOK_)?(INPUT|STDIN|PAYLOAD|ARGUMENTS|(INPUT|EVENT)_(JSON|DATA)|JSON_INPUT)$|^(CLAUDE_)?HOOK_(DATA|JSON)$|^(hook_)?input$/;
const WHOLE_EVENT = '';
/** A folder or a session's name can be had in other ways, so trying a variable first does no harm. */
const REPLACEABLE_FIELDS = new Set(['cwd', 'session_id']);
/** Claude Code fills this in only in a skill's text. */
const SKILL_FOLDER = 'CLAUDE_SKILL_DIR';
const MAX_NAMES = 4;

/** The field of the event that a variable was meant to hold. */
function findField(name: string): string | undefined {
  if (EVENT_NAME.test(name)) return WHOLE_EVENT;
  const stem = name.replace(/^CLAUDE_(HOOK_)?/, '');
  const field = stem !== name || BARE_NAME.test(name) || FIELD_NAME.test(name) ? findMeantField(stem) : undefined;
  const subfield = /TOOL_(?:INPUT|RESULT)_([a-z_]+)$/.exec(name)?.[1];
  return subfield && !field?.includes('.') ? `${field}.${subfield}` : field;
}

const listInvented = memoizeWeak(({ variables }: ScriptFacts) =>
  variables.filter(({ name, isChecked }) => (name === SKILL_FOLDER ? !isChecked : findField(name) !== undefined)),
);

/** In `notify.sh "$MESSAGE"`, where nothing reads stdin, even so plain a name can only stand for the event. */
function listHandedOn({ processes }: CommandHook, { facts, parent }: Process): VariableRead[] {
  if (parent || facts.variables.length === 0 || processes.length === 1 || readsStdin(processes)) return [];
  return facts.variables.filter(({ name, hasDefault, isChecked }) => {
    const field = hasDefault || isChecked || findField(name) !== undefined ? undefined : findMeantField(name);
    return field !== undefined && !REPLACEABLE_FIELDS.has(field);
  });
}

export const variableNeverSet: Rule = {
  code: 'variable-never-set',
  severities: ['error', 'warning', 'hint'],
  summary: 'A variable such as `$CLAUDE_FILE_PATHS`, `$TOOL_INPUT` or `$INPUT`, which Claude Code never sets',
  check: eachCommand((command) =>
    findFirst(command.processes, (process): CommandProblem | undefined => {
      const suspects = [...listInvented(process.facts), ...listHandedOn(command, process)];
      const reads = suspects.filter((read) => isReliedOn(command, process, read));
      const [first] = reads;
      if (!first) return checkSessionId(command, process);
      const names = unique(reads.map(({ name }) => `$${name}`)).slice(0, MAX_NAMES);
      const isSurelyBroken = first.file === undefined && /^(CLAUDE|TOOL)_/.test(first.name);
      return {
        severity: isSurelyBroken ? 'error' : 'warning',
        message: `${describeSite(command, first)} uses ${joinWords(names)}, which Claude Code never sets, so it works on empty text.`,
        advice: isLeftWithoutEvent(process, first.name)
          ? 'Export it, or pipe the event into the script.'
          : adviseOnVariable(first.name),
      };
    }),
  ),
};

/** `${CLAUDE_SESSION_ID:-unknown}` does no harm, but is the same in every session. */
function checkSessionId(command: CommandHook, { facts }: Process): CommandProblem | undefined {
  const { inventory, hook, processes } = command;
  const read = listInvented(facts).find(({ name, hasDefault }) => name === 'CLAUDE_SESSION_ID' && hasDefault);
  if (!read || getHookVariable(inventory, hook.source, read.name) !== undefined || !isFullySeen(processes))
    return undefined;
  const hasRealId =
    readsField(processes, 'session_id') || facts.variables.some(({ name }) => name === 'CLAUDE_CODE_SESSION_ID');
  if (hasRealId) return undefined;
  return {
    severity: 'hint',
    message: `${describeSite(command, read)} uses $${read.name}, which Claude Code never sets, so it always gets the default.`,
    advice: adviseReadingField('session_id'),
  };
}

function adviseOnVariable(name: string): string {
  if (name === SKILL_FOLDER) return "In a skill's hooks, its folder is ${CLAUDE_PLUGIN_ROOT}.";
  const field = findField(name) ?? findMeantField(name);
  return field
    ? adviseReadingField(field)
    : `The event comes as JSON on stdin: read it first, as with \`${name}=$(cat)\`.`;
}

function isReliedOn({ inventory, hook, processes }: CommandHook, process: Process, read: VariableRead): boolean {
  const { name, hasDefault, isChecked } = read;
  if (getHookVariable(inventory, hook.source, name) !== undefined) return false;
  if (isChecked && REPLACEABLE_FIELDS.has(findField(name) ?? '')) return false;
  if (name === SKILL_FOLDER) return true;
  // Beside reading the input, a variable that is only tried is a harmless fallback.
  const isShell = getLanguage(process) === 'shell';
  const isTried = hasDefault || isChecked || !isShell;
  if (isTried && readsStdin(processes) && !isLeftWithoutEvent(process, name)) return false;
  return name.startsWith('CLAUDE_') || !mayBeSetUnseen(process, isShell);
}

/** A script that looks for the event in a variable, which the script that read it did not export. */
function isLeftWithoutEvent({ launch, facts, parent }: Process, name: string): boolean {
  if (!launch || !parent || findField(name) !== WHOLE_EVENT || parent.facts.stdinReads.length === 0) return false;
  const { args, env, inline } = launch.program;
  const given = [...args.flat(), ...Object.values(env).flat(), inline?.code ?? ''];
  return facts.stdinReads.length === 0 && facts.launches.length === 0 && !given.some(isFromEvent);
}

/** Only shell code can set a variable for the code that comes after it. */
function mayBeSetUnseen({ facts, parent }: Process, isShell: boolean): boolean {
  return (isShell && hasUnseenCode(facts)) || (parent !== undefined && mayBeSetUnseen(parent, true));
}
