// Imports and reads that fail although no script is missing at a path that the code names.
import type { FileUse } from '../../scripts/facts.ts';
import type { Process } from '../../scripts/processes.ts';
import { memoizeWeak } from '../../system/collections.ts';
import { platformPath } from '../../system/host.ts';
import { isWithin, shortPath } from '../../system/paths.ts';
import { type CommandHook, type CommandProblem, describeSite, listCommandHooks } from './command-hook.ts';
import { describeCrash } from './crashes.ts';
import { findPitfall, getLanguage, hasUnseenCode } from './fact-queries.ts';
import { findGeneratedFolder } from './generated-folders.ts';

export function checkNames(command: CommandHook): CommandProblem | undefined {
  const { processes } = command;
  const unbound = findPitfall(processes, 'never-imported', ({ process }) => !hasUnseenCode(process.facts));
  if (unbound) {
    const { name } = unbound;
    const isRuntime = name === 'Bun' || name === 'Deno';
    return {
      severity: 'warning',
      message: `${describeSite(command, unbound)} uses ${name}, which ${isRuntime ? 'Node does not have' : 'it never imports'}, and so fails there.`,
      advice: isRuntime ? `Run the script with ${name.toLowerCase()}.` : `Import ${name}.`,
    };
  }
  const lacking = findPitfall(processes, 'missing-export', ({ process }) => !hasUnseenCode(process.facts));
  if (lacking)
    return {
      severity: 'warning',
      message: `${describeSite(command, lacking)} imports ${lacking.name}, which ${lacking.module} does not have.${describeCrash(command, lacking.process)}`,
      advice: 'Correct the name.',
    };
  const absent = findPitfall(processes, 'missing-module', ({ name }) => !mayBeInstalled(command, name));
  return (
    absent && {
      severity: 'warning',
      message: `${describeSite(command, absent)} imports ${absent.name}, which is not beside the script, and does not look like an installed package.${describeCrash(command, absent.process)}`,
      advice: 'Restore the module, or add its folder to sys.path.',
    }
  );
}

/** A project may install its own modules. */
function mayBeInstalled({ inventory: { host, files } }: CommandHook, name: string): boolean {
  const places = [name, `${name}.py`, `src/${name}`, `src/${name}.py`];
  return places.some((place) => files.kind(platformPath(host).join(host.directory, place)));
}

const listWrites = memoizeWeak((inventory: CommandHook['inventory']): FileUse[] =>
  listCommandHooks(inventory).flatMap(({ processes }) =>
    processes.flatMap(({ facts }) => facts.files.filter(({ access }) => access === 'write')),
  ),
);

/** A file that a script keeps beside itself, such as its rules, and reads without a test or a handler. */
export const isRequiredData = ({ access, anchor, isOptional, isComputed, file }: FileUse): boolean =>
  access === 'read' && anchor === 'self' && Boolean(file) && !isOptional && !isComputed;

/** Ways to go on without a file that the analysis does not follow. */
const TOLERATES_FAILURE = /allSettled|throwIfNoEntry|createReadStream/;

export function checkData(command: CommandHook, process: Process, use: FileUse): CommandProblem | undefined {
  const { inventory } = command;
  if (inventory.files.kind(use.path) || findGeneratedFolder(inventory, use.path)) return undefined;
  if (listWrites(inventory).some(({ path }) => isWithin(path, use.path))) return undefined;
  const isShell = getLanguage(process) === 'shell';
  const { exits, files } = process.facts;
  // A computed path in the same folder may be a listing that tests for it.
  const isHandled =
    exits.some(({ missing }) => missing.some(({ path }) => path === use.path)) ||
    files.some(({ isComputed, path }) => isComputed && isWithin(path, use.path));
  const mayBeMade =
    process.facts.unknowns.length > 0 ||
    process.facts.starts.some(({ effect }) => effect === 'task' || effect === 'changes');
  if (
    isHandled ||
    mayBeMade ||
    TOLERATES_FAILURE.test(inventory.files.text(use.file ?? '') ?? '') ||
    (isShell && use.isConditional)
  )
    return undefined;
  return {
    severity: 'warning',
    message: `${describeSite(command, use)} reads ${shortPath(inventory.host, use.path)}, which does not exist.${isShell ? '' : describeCrash(command, process)}`,
    advice: 'Restore the file or correct the path.',
  };
}
