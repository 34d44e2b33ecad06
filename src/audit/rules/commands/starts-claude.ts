import { matches, parseMatcher } from '../../../claude/matcher.ts';
import type { ScriptFacts, Start } from '../../../scripts/facts.ts';
import type { Process } from '../../../scripts/processes.ts';
import { memoizeWeak } from '../../../system/collections.ts';
import { isOutsideBranches } from '../../commands/approvals.ts';
import { type CommandHook, describeSite, eachCommand, findFirst } from '../../commands/command-hook.ts';
import { isFullySeen, keepsState } from '../../commands/fact-queries.ts';
import { analyzeForOrdinaryInput } from '../../commands/reachable-code.ts';
import { isEverywhere } from '../../commands/requirements.ts';
import type { Rule } from '../../finding.ts';

/** The events of every `claude -p` session, with what their matcher is compared with there. */
const SESSION_EVENTS: ReadonlyMap<string, string> = new Map([
  ['SessionStart', 'startup'],
  ['UserPromptSubmit', ''],
  ['Stop', ''],
  ['SessionEnd', 'other'],
]);
/** The second is its package, as `npx` starts it. */
const PROGRAMS = new Set(['claude', 'claude-code']);
const OPTION_WITHOUT_HOOKS = /^--(bare|safe-mode|settings|setting-sources)(=|$)/;
/** With these the child loads other settings, or none. */
const VARIABLES_WITHOUT_HOOKS = new Set(['CLAUDE_CONFIG_DIR', 'HOME', 'CLAUDE_CODE_SIMPLE', 'CLAUDE_CODE_SAFE_MODE']);

/** A hook has no terminal, so a prompt is enough. A single word may be a subcommand. */
const startsSession = ({ name, args }: Start): boolean =>
  PROGRAMS.has(name) && (args.includes('-p') || args.includes('--print') || /^[^-].* /.test(args[0] ?? ''));

const listSessions = memoizeWeak(({ starts }: ScriptFacts) => starts.filter(startsSession));

export const startsClaude: Rule = {
  code: 'starts-claude',
  severities: ['warning'],
  summary: 'A hook that starts `claude -p`, whose session fires the same hook again',
  check: eachCommand((command) => {
    const { hook, processes } = command;
    const value = SESSION_EVENTS.get(hook.event);
    if (value === undefined || processes.every(({ facts }) => listSessions(facts).length === 0)) return undefined;
    const firesInChild =
      hook.status !== 'conditional' && matches(hook.event, parseMatcher(hook.event, hook.matcher), value);
    if (!firesInChild || mayDetectChild(processes)) return undefined;
    const start = findFirst(analyzeForOrdinaryInput(command).filter(isOutsideBranches), ({ facts }) =>
      listSessions(facts).find((start) => !start.isInBranch && loadsSameHook(command, start)),
    );
    if (!start) return undefined;
    return {
      severity: 'warning',
      message: `${describeSite(command, start)} starts \`claude\`. That session fires this ${hook.event} hook again, which starts another, without end.`,
      advice: `Add \`--settings '{"disableAllHooks": true}'\` to that command.`,
    };
  }),
};

/** Whether it has a lock, or asks how Claude Code was started. */
function mayDetectChild(processes: readonly Process[]): boolean {
  const asks = ({ facts }: Process) =>
    facts.variables.some(({ name }) => name === 'CLAUDE_CODE_ENTRYPOINT') ||
    facts.starts.some(
      ({ name, wrapping, flow }) =>
        name === 'pgrep' || name === 'flock' || wrapping[0] === 'flock' || (name === 'mkdir' && flow.isTolerated),
    );
  return !isFullySeen(processes) || keepsState(processes) || processes.some(asks);
}

function loadsSameHook(command: CommandHook, { args, variables = [], directory }: Start): boolean {
  const isMarker = (name: string) =>
    VARIABLES_WITHOUT_HOOKS.has(name) ||
    command.processes.some(({ facts }) => facts.variables.some((read) => read.name === name));
  const staysInProject =
    (directory.anchor === 'cwd' || directory.anchor === 'project') &&
    directory.path === command.inventory.host.directory;
  return (
    (isEverywhere(command) || staysInProject) &&
    !args.some((word) => OPTION_WITHOUT_HOOKS.test(word)) &&
    !variables.some(isMarker)
  );
}
