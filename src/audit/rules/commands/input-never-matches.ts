import type { Process } from '../../../scripts/processes.ts';
import { getInterpreterLanguage } from '../../../scripts/programs/interpreters.ts';
import { type CommandHook, type CommandProblem, describeSite, eachCommand } from '../../commands/command-hook.ts';
import { findPitfall, isFullySeen } from '../../commands/fact-queries.ts';
import type { Rule } from '../../finding.ts';

export const inputNeverMatches: Rule = {
  code: 'input-never-matches',
  severities: ['warning'],
  summary:
    'A test of the event that cannot match: `jq` without `-r` compared with bare text, or a search for `"name": ` with a space',
  check: eachCommand((command) => checkQuotes(command) ?? checkSpace(command)),
};

function checkQuotes(command: CommandHook): CommandProblem | undefined {
  const found = findPitfall(command.processes, 'quoted-field');
  if (!found) return undefined;
  return {
    severity: 'warning',
    message: `${describeSite(command, found)} compares .${found.field} with bare text, but jq has printed it in quotes, so it never matches.`,
    advice: 'Read it with `jq -r`.',
  };
}

/** jq and Python add spaces when they print JSON again. */
const mayReformat = ({ facts }: Process): boolean =>
  facts.starts.some(({ name }) => name === 'jq' || (getInterpreterLanguage(name) ?? 'shell') !== 'shell');

function checkSpace(command: CommandHook): CommandProblem | undefined {
  const { processes } = command;
  const found = findPitfall(processes, 'spaced-key');
  if (!found || processes.some(mayReformat) || !isFullySeen(processes)) return undefined;
  // The script may try both forms.
  const isOtherTry = ({ pattern }: { pattern: string }) =>
    pattern.includes(`"${found.field}":`) && !pattern.includes(`"${found.field}": `);
  if (processes.some(({ facts }) => facts.comparisons.some(isOtherTry))) return undefined;
  return {
    severity: 'warning',
    message: `${describeSite(command, found)} looks for a space after "${found.field}":, but the event has none, so it never matches.`,
    advice: 'Remove the space, or read the field with `jq -r`.',
  };
}
