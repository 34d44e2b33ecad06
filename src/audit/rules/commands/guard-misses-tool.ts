import { parseMatcher } from '../../../claude/matcher.ts';
import { TOOLS } from '../../../claude/tools.ts';
import { joinWords } from '../../../system/text.ts';
import { type CommandHook, type CommandProblem, describeSite, eachCommand } from '../../commands/command-hook.ts';
import { isFullySeen, readsField } from '../../commands/fact-queries.ts';
import { analyzeForOwnEvent, analyzeForTool, listMatchedTools } from '../../commands/reachable-code.ts';
import { listBlocks } from '../../commands/refusals.ts';
import { mayExitTwo } from '../../commands/responses.ts';
import { quoteBriefly, type Rule } from '../../finding.ts';

const TOOLS_BY_LOWER_CASE = new Map(TOOLS.map((tool) => [tool.toLowerCase(), tool]));

export const guardMissesTool: Rule = {
  code: 'guard-misses-tool',
  severities: ['warning'],
  summary: 'A guard that refuses only for a tool that its matcher leaves out, or whose name it has in the wrong case',
  check: eachCommand((command) => {
    const { hook, processes } = command;
    if (hook.event !== 'PreToolUse' || !readsField(processes, 'tool_name')) return undefined;
    const sought = listSoughtNames(command);
    const matched = listMatchedTools(hook);
    if (sought.length === 0 || sought.some((name) => matched.includes(name))) return undefined;
    return checkReach(command, sought, matched);
  }),
};

/** The words that the event is compared with, and that are a tool's name in any case. */
function listSoughtNames({ processes }: CommandHook): string[] {
  const words = processes.flatMap(({ facts }) => facts.comparisons.flatMap(({ pattern }) => pattern.split(/\W+/)));
  return [...new Set(words)].filter((word) => TOOLS_BY_LOWER_CASE.has(word.toLowerCase()));
}

function checkReach(
  command: CommandHook,
  sought: readonly string[],
  matched: readonly string[],
): CommandProblem | undefined {
  const { hook, processes } = command;
  const matcher = parseMatcher(hook.event, hook.matcher);
  const isAllKnown = matcher.kind === 'names' && matcher.names.size === matched.length;
  if (matched.length === 0 || !isFullySeen(processes)) return undefined;
  const [site] = listBlocks(hook.event, analyzeForOwnEvent(command));
  const mayBlock = (tool: string) => {
    const run = analyzeForTool(command, tool);
    return listBlocks(hook.event, run).length > 0 || mayExitTwo(run);
  };
  const wanted = site && sought.find(mayBlock);
  if (!site || !wanted) return undefined;
  const tool = TOOLS_BY_LOWER_CASE.get(wanted.toLowerCase()) ?? wanted;
  if (tool !== wanted && matched.includes(tool) && !mayBlock(tool)) {
    const message = `${describeSite(command, site)} refuses for the tool ${quoteBriefly(wanted)}, but Claude Code calls it "${tool}", so the guard never blocks it.`;
    return { severity: 'warning', message, advice: `Compare with "${tool}".` };
  }
  if (tool !== wanted || !isAllKnown || matched.some(mayBlock)) return undefined;
  return {
    severity: 'warning',
    message: `${describeSite(command, site)} refuses for ${tool}, and not for ${joinWords(matched, 'or')}, which is all that the matcher selects. So this hook never blocks.`,
    advice: `Add ${tool} to the matcher, or test for ${joinWords(matched, 'or')} in the script.`,
  };
}
