import { userFolder } from '../../../claude/locations.ts';
import type { Inventory } from '../../../claude/model.ts';
import { memoizeWeak } from '../../../system/collections.ts';
import { platformPath } from '../../../system/host.ts';
import { isWithin, shortPath } from '../../../system/paths.ts';
import { type CommandProblem, eachCommand, findFirst, listCommandHooks } from '../../commands/command-hook.ts';
import { getLanguage } from '../../commands/fact-queries.ts';
import { describeBlock, predictExitCode } from '../../commands/failure-effects.ts';
import { isShDash } from '../../commands/machine.ts';
import { isMisspelled, listRequiredCalls } from '../../commands/requirements.ts';
import type { Rule } from '../../finding.ts';

/** Whether some hook makes this folder, or one whose name is not known. */
function mayBeMade(inventory: Inventory, folder: string): boolean {
  return listFolderWrites(inventory).some(({ anchor, path, isComputed }) =>
    isComputed ? anchor === 'unknown' || anchor === 'variable' || isWithin(path, folder) : path === folder,
  );
}

/** The writes that may make a folder. In shell code, only `mkdir` does. */
const listFolderWrites = memoizeWeak((inventory: Inventory) =>
  listCommandHooks(inventory)
    .flatMap(({ processes }) => processes)
    .filter((process) => getLanguage(process) !== 'shell' || process.facts.starts.some(({ name }) => name === 'mkdir'))
    .flatMap(({ facts }) => facts.files.filter(({ access }) => access === 'write')),
);

export const folderMissing: Rule = {
  code: 'folder-missing',
  severities: ['warning'],
  summary: 'Output redirected into a folder that does not exist. Under dash that is exit 2, which blocks',
  check: eachCommand(({ inventory, hook, reading, isTemplate }) => {
    const { host, files } = inventory;
    if (!reading?.writes.length || isTemplate || host.platform === 'win32') return undefined;
    return findFirst(listRequiredCalls(reading), (call) =>
      findFirst(call.outputs, (word): CommandProblem | undefined => {
        const folder =
          word.path && word.value && !isMisspelled(word) ? platformPath(host).dirname(word.path) : undefined;
        if (!folder || folder.startsWith('/dev/') || folder === userFolder(host) || files.kind(folder))
          return undefined;
        if (mayBeMade(inventory, folder) || reading.calls.some(({ name }) => name === 'mkdir')) return undefined;
        const exitCode = predictExitCode(call, isShDash(inventory) && !word.within ? 2 : 1);
        return {
          severity: 'warning',
          message: `The command writes into ${shortPath(host, folder)}, which does not exist.${describeBlock(hook, exitCode)}`,
          advice: 'Create the folder first, with `mkdir -p` in the command.',
        };
      }),
    );
  }),
};
