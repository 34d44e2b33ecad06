import { getProjectDirectory } from '../../../claude/command.ts';
import type { ParsedCommand, ShellWord, VariableUse } from '../../../scripts/shell/model.ts';
import { groupBy } from '../../../system/collections.ts';
import { shortPath } from '../../../system/paths.ts';
import { applySplices } from '../../../system/text.ts';
import { type CommandHook, type CommandProblem, eachCommand, findFirst } from '../../commands/command-hook.ts';
import { replaceWords, spellPath } from '../../commands/repairs.ts';
import {
  describeAbsence,
  type FileRun,
  findSplitPath,
  isFromProject,
  listFileRuns,
} from '../../commands/requirements.ts';
import type { Rule } from '../../finding.ts';

export const unquotedPath: Rule = {
  code: 'unquoted-path',
  severities: ['error', 'warning'],
  summary: '`$CLAUDE_PROJECT_DIR` or another path outside quotes, which the shell splits at a space',
  fix: 'Adds the quotes',
  check: eachCommand(
    (command) =>
      command.reading &&
      (checkLiteralPaths(command, command.reading) ??
        checkVariables(command, command.reading) ??
        checkSubstitution(command, command.reading)),
  ),
};

function checkLiteralPaths(command: CommandHook, reading: ParsedCommand): CommandProblem | undefined {
  return findFirst(listFileRuns(reading), (use): CommandProblem | undefined => {
    const words = findSplitPath(command, use);
    if (!words) return undefined;
    const path = [use.path, ...words.slice(1).map(({ value }) => value)].join(' ');
    const whole = { ...use.word, end: words.at(-1)?.end ?? use.word.end };
    const spelled = spellPath(command, whole, isFromProject(use) ? 'project' : 'personal', path);
    return {
      severity: 'error',
      message: `The shell splits ${shortPath(command.inventory.host, path)} at the space.${describeAbsence(command, use)}`,
      advice: 'Put the path in double quotes.',
      repair: replaceWords(command, new Map([[whole, spelled]])),
    };
  });
}

/** A path that starts with the output of a command, and has no quotes. */
const FROM_SUBSTITUTION = /^(\$\([^"()]+\))[\w./-]+$/;

/** `$(git rev-parse --show-toplevel)/x.sh` is split just as a variable is. */
function checkSubstitution(command: CommandHook, reading: ParsedCommand): CommandProblem | undefined {
  const uses = listFileRuns(reading).filter(
    ({ word }) => word.anchor === 'project' && FROM_SUBSTITUTION.test(word.text),
  );
  const [first] = uses;
  if (!first || reading.source === undefined || command.hook.scope === 'plugin') return undefined;
  const isBroken = /\s/.test(first.path);
  const folder = FROM_SUBSTITUTION.exec(first.word.text)?.[1];
  return {
    severity: isBroken ? 'error' : 'warning',
    message: `${folder} is not in quotes, so ${describeSplit(command, isBroken, first)}`,
    advice: `Write "${folder}".`,
    repair: replaceWords(command, new Map(uses.map(({ word }) => [word, `"${word.text}"`]))),
  };
}

const describeSplit = (command: CommandHook, hasSpace: boolean, use: FileRun | undefined): string =>
  hasSpace
    ? `the shell splits this path at its space.${use ? describeAbsence(command, use) : ''}`
    : 'the hook fails in a folder with a space in its path.';

/** The value of a variable that needs quotes. A home folder is the person's own, so it matters only with a space. */
function getFolderVariable({ inventory, hook }: CommandHook, name: string): string | undefined {
  if (name === 'CLAUDE_PROJECT_DIR') return getProjectDirectory(inventory, hook.source);
  const folder = name === 'HOME' ? inventory.host.home : name === 'CLAUDE_PLUGIN_ROOT' ? hook.source.plugin?.root : '';
  return folder?.includes(' ') ? folder : undefined;
}

function checkVariables(command: CommandHook, reading: ParsedCommand): CommandProblem | undefined {
  if (reading.variables.every(({ isQuoted }) => isQuoted)) return undefined;
  // Splitting does no harm in what is only printed, and none happens after `>`.
  const harmless = new Set([
    ...reading.writes,
    ...reading.calls.flatMap(({ name, args }) => (name === 'echo' ? args : [])),
  ]);
  const uses = reading.variables.filter(
    (use): use is VariableUse & { word: ShellWord } =>
      !use.isQuoted && !!use.word && getFolderVariable(command, use.name) !== undefined && !harmless.has(use.word),
  );
  const [first] = uses;
  const folder = first && getFolderVariable(command, first.name);
  // Nobody but its author can change a plugin, so it is reported only where it fails.
  if (!first || !folder || (command.hook.scope === 'plugin' && !folder.includes(' '))) return undefined;
  const broken = folder.includes(' ') ? listFileRuns(reading).find(({ word }) => word === first.word) : undefined;
  const effect = describeSplit(command, folder.includes(' '), broken);
  const quoted = [...groupBy(uses, ({ word }) => word)].map(([word, inWord]): [ShellWord, string] => {
    const spans = inWord.map(({ pos, end }) => ({ pos: pos - word.pos, end: end - word.pos }));
    return [
      word,
      applySplices(
        word.text,
        spans.map((span) => ({ ...span, text: `"${word.text.slice(span.pos, span.end)}"` })),
      ),
    ];
  });
  const isInner = first.word.within?.word !== undefined;
  return {
    severity: broken ? 'error' : 'warning',
    message: `$${first.name} is not in quotes${isInner ? ' for the inner shell, which reads the text after -c anew' : ''}, so ${effect}`,
    advice: isInner ? `Quote it inside, as in -c '"$${first.name}"/script'.` : `Write "$${first.name}".`,
    repair: replaceWords(command, new Map(quoted)),
  };
}
