import type { ScriptFacts } from '../../../scripts/facts.ts';
import { shortPath } from '../../../system/paths.ts';
import { type CommandHook, type CommandProblem, eachCommand } from '../../commands/command-hook.ts';
import { findPitfall, hasUnseenCode } from '../../commands/fact-queries.ts';
import type { Rule } from '../../finding.ts';

export const scriptDoesNothing: Rule = {
  code: 'script-does-nothing',
  severities: ['warning'],
  summary: 'A script that only defines functions, which nothing calls, or a command that only sets variables',
  check: eachCommand((command) => checkUncalled(command) ?? checkExports(command)),
};

function checkUncalled({ inventory, processes }: CommandHook): CommandProblem | undefined {
  const found = findPitfall(processes, 'never-called', ({ process }) => hasNoEffect(process.facts));
  if (!found?.file) return undefined;
  return {
    severity: 'warning',
    message: `${shortPath(inventory.host, found.file)} only defines functions, and calls none. Claude Code runs the file, and does not import it, so the hook does nothing.`,
    advice: 'At the end of the file, read the event from stdin and call the function.',
  };
}

function checkExports({ reading, processes }: CommandHook): CommandProblem | undefined {
  const facts = processes[0]?.facts;
  if (!facts || !reading?.calls.some(({ name }) => name === 'export') || !hasNoEffect(facts)) return undefined;
  return {
    severity: 'warning',
    message:
      "The command only sets variables. They end with the hook's own shell, so Claude's commands never get them.",
    advice: 'Put them under "env" in the settings, or on SessionStart append the `export` lines to "$CLAUDE_ENV_FILE".',
  };
}

function hasNoEffect(facts: ScriptFacts): boolean {
  const { outputs, starts, stdinReads, connections, unknowns, files, exits } = facts;
  const isQuiet = [outputs, starts, stdinReads, connections, unknowns].every((list) => list.length === 0);
  return (
    isQuiet &&
    files.every(({ access }) => access !== 'write') &&
    exits.every(({ code }) => !code) &&
    !hasUnseenCode(facts)
  );
}
