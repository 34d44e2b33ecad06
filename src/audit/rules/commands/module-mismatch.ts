import type { Process } from '../../../scripts/processes.ts';
import { shortPath } from '../../../system/paths.ts';
import {
  type CommandHook,
  type CommandProblem,
  describeSite,
  eachCommand,
  findFirst,
} from '../../commands/command-hook.ts';
import { describeCrash } from '../../commands/crashes.ts';
import { findPitfall, isRequired } from '../../commands/fact-queries.ts';
import { listManifests } from '../../commands/node-packages.ts';
import type { Rule } from '../../finding.ts';

/** `cause` completes "because ...". */
type ModuleSystem = { readonly type: 'module' | 'commonjs'; readonly cause: string };

const isLoaderOption = (argument: string): boolean =>
  /^(-r$|--(import|loader|require|experimental|es-module))/.test(argument);

export const moduleMismatch: Rule = {
  code: 'module-mismatch',
  severities: ['error', 'warning'],
  summary:
    '`require` in a file that Node runs as an ES module, `import` in CommonJS, or a relative import that cannot be resolved',
  check: eachCommand((command) =>
    findFirst(command.processes, (process) => {
      if (process.launch?.program.language === 'python') return checkRelativeImport(command, process);
      // Bun, Deno and TypeScript's runners have rules of their own.
      if (process.launch?.program.runner !== 'node') return undefined;
      return checkCommonJsNames(command, process) ?? checkImports(command, process) ?? checkExtension(command, process);
    }),
  ),
};

/** What the extension or the nearest `package.json` says. Without either, Node goes by the syntax. */
function findDeclaredSystem({ inventory }: CommandHook, file: string): ModuleSystem | undefined {
  if (/\.m[jt]s$/.test(file)) return { type: 'module', cause: 'of its extension' };
  if (/\.c[jt]s$/.test(file)) return { type: 'commonjs', cause: 'of its extension' };
  const [manifest] = /\.[jt]s$/.test(file) ? listManifests(inventory, file) : [];
  const type = manifest?.fields.type;
  if (!manifest || (type !== 'module' && type !== 'commonjs')) return undefined;
  return { type, cause: `${shortPath(inventory.host, manifest.path)} says "type": "${type}"` };
}

function checkCommonJsNames(command: CommandHook, process: Process): CommandProblem | undefined {
  const hasModuleSyntax = (file: string) =>
    process.facts.scripts.some(({ path, modules }) => path === file && modules === 'esm');
  const findSystem = (file: string): ModuleSystem | undefined =>
    findDeclaredSystem(command, file) ??
    (hasModuleSyntax(file) ? { type: 'module', cause: 'it has `import` or a top-level `await`' } : undefined);
  const use = findPitfall(
    [process],
    'commonjs-name',
    ({ file }) => file !== undefined && findSystem(file)?.type === 'module',
  );
  if (!use?.file) return undefined;
  const mayRename = !hasModuleSyntax(use.file);
  return {
    severity: isRequired(process) && !use.isConditional ? 'error' : 'warning',
    message: `${describeSite(command, use)} uses \`${use.name}\`, but Node runs the file as an ES module, because ${findSystem(use.file)?.cause}.${describeCrash(command, process)}`,
    advice: mayRename
      ? 'Give the file the extension .cjs, or write it with `import`.'
      : 'Use `import` and `import.meta` throughout.',
  };
}

function checkRelativeImport(command: CommandHook, process: Process): CommandProblem | undefined {
  const found = findPitfall([process], 'unresolved-import');
  if (!found) return undefined;
  return {
    severity: isRequired(process) ? 'error' : 'warning',
    message: `${describeSite(command, found)} imports from "${found.name}", but a script that is run by its path is in no package.${describeCrash(command, process)}`,
    advice: 'Leave out the dot: Python finds the modules beside the script by their names.',
  };
}

function checkExtension(command: CommandHook, process: Process): CommandProblem | undefined {
  const found = findPitfall([process], 'unresolved-import');
  const mayHaveLoader = command.processes.some(({ facts }) =>
    facts.starts.some(({ args, variables }) => variables?.includes('NODE_OPTIONS') || args.some(isLoaderOption)),
  );
  if (!found || mayHaveLoader) return undefined;
  return {
    severity: isRequired(process) && found.file === process.launch?.program.script ? 'error' : 'warning',
    message: `${describeSite(command, found)} imports "${found.name}", but in an ES module Node adds no extension.${describeCrash(command, process)}`,
    advice: "Give the file's whole name, with its extension.",
  };
}

function checkImports(command: CommandHook, process: Process): CommandProblem | undefined {
  return findFirst(process.facts.scripts, ({ path, modules }): CommandProblem | undefined => {
    const system = modules === 'esm' && !path.endsWith('ts') ? findDeclaredSystem(command, path) : undefined;
    if (system?.type !== 'commonjs') return undefined;
    return {
      severity: isRequired(process) && path === process.launch?.program.script ? 'error' : 'warning',
      message: `${shortPath(command.inventory.host, path)} is written as an ES module, but Node runs it as CommonJS, because ${system.cause}.${describeCrash(command, process)}`,
      advice: 'Give the file the extension .mjs, or write it with `require`.',
    };
  });
}
