import { expandGlob } from '../guard/globs.ts';
import { removeQuoting } from '../guard/quoting.ts';
import { simulate } from '../guard/simulate.ts';
import type { Payload } from '../runtime/invocation.ts';
import { FileChanges } from './changes.ts';
import { explainChange, explainUnchecked } from './messages.ts';
import { createCmdlets } from './programs/cmdlets.ts';
import { createCopiers } from './programs/copy.ts';
import { createEditors } from './programs/edit.ts';
import { createGitCommands, predictFiles } from './programs/git.ts';
import { createListers } from './programs/list.ts';
import { writeOperands } from './programs/operands.ts';
import { createPathPrinters } from './programs/paths.ts';
import { createSearchers } from './programs/search.ts';
import { Protection } from './protection.ts';

const PROGRAM_FAMILIES = [createCopiers, createEditors, createListers, createSearchers, createPathPrinters];
/** Past this many matches, a loop goes through only the protected ones, and the folders. */
const MAX_LOOP_ITEMS = 200;

/** What to tell Claude if the command of a shell tool must not run. */
export function checkCommand(payload: Payload, paths: string): string | undefined {
  const changes = new FileChanges(new Protection(paths, payload.cwd ?? process.cwd()));
  const causeIfUnchecked = followCommand(payload, changes);
  if (changes.first) return explainChange(changes.first, changes.protection, 'command');
  if (causeIfUnchecked === undefined) return undefined;
  const text = removeQuoting(payload.tool_input?.command ?? '');
  return changes.hasUnsearchedFolder || changes.protection.isMentionedIn(text)
    ? explainUnchecked(causeIfUnchecked)
    : undefined;
}

/** Shows `changes` every file that the command would change. Returns the cause if it could not be followed to its end. */
function followCommand(payload: Payload, changes: FileChanges): string | undefined {
  return simulate(payload, {
    gitCommands: createGitCommands(changes),
    programs: new Map(PROGRAM_FAMILIES.flatMap((create) => create(changes))),
    predictGitOutput: (process) => predictFiles(changes, process),
    cmdlets: createCmdlets(changes),
    onRedirect: (process, file) => writeOperands(changes, process, [file]),
    expandGlob(glob, directory) {
      const matches = expandGlob(glob, directory);
      if (matches.length === 0) return [glob];
      return matches.length <= MAX_LOOP_ITEMS ? matches : changes.keepRelevant(directory, matches);
    },
    topic: /\b(rm|mv|cp|tee|sed)\s|>/,
    isSuspicious: (value) => changes.protection.isMentionedIn(value),
  });
}
