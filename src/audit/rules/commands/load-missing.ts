import type { FileUse, Load, ScriptFacts } from '../../../scripts/facts.ts';
import type { Process } from '../../../scripts/processes.ts';
import { SCRIPT_EXTENSION } from '../../../scripts/programs/interpreters.ts';
import { memoizeWeak } from '../../../system/collections.ts';
import { platformPath } from '../../../system/host.ts';
import { shortPath } from '../../../system/paths.ts';
import { checkData, checkNames, isRequiredData } from '../../commands/broken-imports.ts';
import {
  type CommandHook,
  type CommandProblem,
  describeSite,
  eachCommand,
  findFirst,
} from '../../commands/command-hook.ts';
import { describeCrash } from '../../commands/crashes.ts';
import { getLanguage, isRequired, isSameLine } from '../../commands/fact-queries.ts';
import { findGeneratedFolder } from '../../commands/generated-folders.ts';
import { findPackage } from '../../commands/node-packages.ts';
import { isEverywhere } from '../../commands/requirements.ts';
import type { Rule } from '../../finding.ts';

/** Other paths, such as one in the home folder, differ from one machine to the next. */
const OWN_ANCHORS = new Set(['self', 'project', 'cwd', 'plugin']);
/** Bun and Deno fetch packages by themselves, and TypeScript's runners know aliases. */
const isPlainNode = ({ launch }: Process): boolean => launch?.program.runner === 'node';

/** The loads and scripts that a script counts on, and that were not found. The command's own are `script-missing`. */
const listUnresolved = memoizeWeak(({ loads, files, launches }: ScriptFacts) => ({
  loads: loads.filter(
    ({ kind, isOptional, file }) => file && !isOptional && (kind === 'missing' || kind === 'package'),
  ),
  data: files.filter(isRequiredData),
  runs: files.filter(
    ({ access, isOptional, isComputed, file, line, path }) =>
      access === 'run' &&
      file &&
      !isOptional &&
      !isComputed &&
      (SCRIPT_EXTENSION.test(path) || path.endsWith('.go')) &&
      !launches.some((launch) => isSameLine(launch, { file, line })),
  ),
}));

export const loadMissing: Rule = {
  code: 'load-missing',
  severities: ['error', 'warning', 'hint'],
  summary:
    'A script sources, imports, runs or reads a file that is not where it looks, or uses a name that it does not import; a hint for a Node package that is only not installed yet',
  check: eachCommand(
    (command) =>
      findFirst(command.processes, (process) => {
        const { loads, runs, data } = listUnresolved(process.facts);
        return (
          findFirst(loads, (load) =>
            load.kind === 'missing' ? checkFile(command, process, load) : checkPackage(command, process, load),
          ) ??
          findFirst(runs, (use) => checkScript(command, process, use)) ??
          findFirst(data, (use) => checkData(command, process, use))
        );
      }) ?? checkNames(command),
  ),
};

/** Whether the file belongs with the hook, and nothing is expected to make it. */
function isExpected(command: CommandHook, { facts }: Process, { anchor, path }: FileUse): boolean {
  const dependsOnProject = anchor !== 'self' && anchor !== 'plugin' && isEverywhere(command);
  const isWritten = facts.files.some((use) => use.access === 'write' && use.path === path);
  return OWN_ANCHORS.has(anchor) && !dependsOnProject && !isWritten && !findGeneratedFolder(command.inventory, path);
}

function checkFile(command: CommandHook, process: Process, load: Load): CommandProblem | undefined {
  const uses = process.facts.files.filter((use) => use.access === 'load' && isSameLine(use, load));
  const absent = uses.filter(({ path }) => !command.inventory.files.kind(path));
  if (!absent.every((use) => !use.isOptional && isExpected(command, process, use))) return undefined;
  const name = absent[0] ? shortPath(command.inventory.host, absent[0].path) : load.name;
  const isShell = getLanguage(process) === 'shell';
  return {
    severity: isRequired(process) && !load.isConditional ? 'error' : 'warning',
    message: `${describeSite(command, load)} loads ${name}, which does not exist.${isShell ? ' What that file defines is missing.' : describeCrash(command, process)}`,
    advice: 'Restore the file or correct the path.',
  };
}

function checkScript(command: CommandHook, process: Process, use: FileUse): CommandProblem | undefined {
  const { host, files } = command.inventory;
  if (files.kind(use.path) || !isExpected(command, process, use)) return undefined;
  return {
    severity: isRequired(process) && !use.isConditional ? 'error' : 'warning',
    message: `${describeSite(command, use)} runs ${shortPath(host, use.path)}, which does not exist.`,
    advice: 'Restore the file or correct the path.',
  };
}

/** A project may install its own Python package, but nothing installs a plugin's. */
function checkPluginModule(command: CommandHook, process: Process, load: Load): CommandProblem | undefined {
  const { inventory, hook } = command;
  const { facts, launch } = process;
  const root = hook.source.plugin?.root;
  const isPlainPython = !process.parent?.facts.starts.some(
    ({ name, wrapping }) => name === 'uv' || wrapping.length > 0,
  );
  const mayChangeSearchPath = facts.ownPlace.length > 0 || launch?.program.env.PYTHONPATH !== undefined;
  if (!root || !isPlainPython || mayChangeSearchPath) return undefined;
  const path = platformPath(inventory.host).join(root, ...load.name.split('.'));
  if (!inventory.files.kind(`${path}.py`) && !inventory.files.kind(`${path}/__init__.py`)) return undefined;
  return {
    severity: isRequired(process) && !load.isConditional ? 'error' : 'warning',
    message: `${describeSite(command, load)} imports ${load.name} from the plugin's folder, but Python looks only beside the script.${describeCrash(command, process)}`,
    advice: 'Start the command with PYTHONPATH="${CLAUDE_PLUGIN_ROOT}".',
  };
}

function checkPackage(command: CommandHook, process: Process, load: Load): CommandProblem | undefined {
  if (process.launch?.program.language === 'python') return checkPluginModule(command, process, load);
  const found = load.file && isPlainNode(process) ? findPackage(command, load.file, load.name) : undefined;
  if (!found || found.isInstalled) return undefined;
  const start = `${describeSite(command, load)} loads the package ${found.name}, which is not installed.${describeCrash(command, process)}`;
  return found.isDeclared
    ? { severity: 'hint', message: start, advice: 'Install the dependencies before you start Claude Code here.' }
    : { severity: 'warning', message: start, advice: 'Add it to a package.json above the script, and install it.' };
}
