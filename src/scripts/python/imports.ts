// Finds modules as Python does: beside the script, along `sys.path`, then among what is installed.
import { getOrCreate } from '../../system/collections.ts';
import { findFiles, useFile } from '../analysis/file-uses.ts';
import { joinPaths, toStrings, toTexts } from '../analysis/text.ts';
import {
  list,
  mapItems,
  type ObjectValue,
  object,
  type Text,
  text,
  texts,
  union,
  type Value,
} from '../analysis/values.ts';
import { isHarmless } from '../code/calls.ts';
import { findField, getElements, getMember, resolveLibraryName } from '../code/members.ts';
import { checkExport, loadFile, recordLoad } from '../code/modules.ts';
import { LexicalScope, type Runtime } from '../code/runtime.ts';
import type { ImportNode } from '../code/syntax.ts';
import { locate } from '../context.ts';
import { hasHole, parentPath, SELF, showSymbolic, toSelfPath, VARIABLE } from '../symbolic.ts';
import { parsePython } from './parse.ts';
import { STANDARD_MODULES } from './standard-modules.ts';

/** `sys.path`, as far as the script and its environment decide it. */
export function searchPath(runtime: Runtime): Value {
  return getOrCreate(runtime.shared, 'sys.path', () => {
    const { analysis } = runtime;
    const { script } = analysis.program;
    const first = script ? text(parentPath(toSelfPath(analysis.loader.realPath(script)))) : analysis.directory.value;
    const added = toStrings(analysis.variable('PYTHONPATH').value).flatMap((folders) => folders.split(':'));
    return list([first, texts(added.filter((folder) => folder !== '' && folder !== VARIABLE))]);
  });
}

export function createModule(name: string, file: string | undefined): [ObjectValue, LexicalScope] {
  const scope = new LexicalScope('module');
  scope.variables.set('__name__', { value: text(name) });
  if (file) scope.variables.set('__file__', { value: text(toSelfPath(file)) });
  if (file?.endsWith('__init__.py'))
    scope.variables.set('__path__', { value: list([text(parentPath(toSelfPath(file)))]) });
  return [{ ...object(), role: 'module', variables: scope.variables }, scope];
}

/** Loads each file that a path may be. */
export function loadModules(runtime: Runtime, path: Value, name = 'module'): Value {
  const { analysis } = runtime;
  const files = toStrings(path)
    .flatMap((each) => analysis.absolute(each))
    .flatMap((each) => findFiles(analysis, each));
  return files
    .filter((file) => !hasHole(toStrings(path)[0] ?? '') || file.endsWith('.py'))
    .map((file) => loadFile(runtime, file, parsePython, () => createModule(name, file)));
}

/** The modules or packages called `step` in these folders. A folder without `__init__.py` counts if `isLastResort`. */
function findIn(runtime: Runtime, folders: Value, step: string, isLastResort: boolean, name?: string): Value {
  const { analysis } = runtime;
  for (const folder of toTexts(folders)) {
    for (const file of [`${step}/__init__.py`, `${step}.py`]) {
      const path = joinPaths([folder], text(file));
      const isThere = analysis.absolute((path[0] as Text).text).some((each) => findFiles(analysis, each).length > 0);
      if (!isThere) continue;
      useFile(analysis, 'load', path);
      const modules = loadModules(runtime, path, name);
      if (!hasHole(step) || file.endsWith(`${step}.py`)) return modules;
    }
  }
  const namespaces = toTexts(isLastResort && !hasHole(step) ? joinPaths(folders, text(step)) : []).filter((folder) =>
    analysis
      .absolute(folder.text)
      .some((each) => !hasHole(each) && analysis.loader.kind(locate(analysis.context, each).path)?.isDirectory),
  );
  return namespaces.length > 0 ? [{ ...object({ __path__: list([namespaces]) }), role: 'module' }] : [];
}

function findSubmodule(runtime: Runtime, parent: ObjectValue, step: string, name?: string): Value {
  const known = hasHole(step) ? undefined : parent.fields.get(step);
  const folders = findField(parent, '__path__');
  const found = known ?? (folders ? findIn(runtime, getElements(runtime, folders), step, true, name) : []);
  if (found.length > 0 && !hasHole(step)) parent.fields.set(step, found);
  return found;
}

/** The package that a relative import starts from. */
function enclosingPackage(runtime: Runtime, level: number): Value {
  const { file } = runtime.analysis.source;
  if (!file) return [];
  const folder = Array.from({ length: level }).reduce((path: string) => parentPath(path), toSelfPath(file));
  const [regular] = loadModules(runtime, text(`${folder}/__init__.py`));
  if (regular) useFile(runtime.analysis, 'load', text(`${folder}/__init__.py`));
  return [regular ?? { ...object({ __path__: list([text(folder)]) }), role: 'module' }];
}

/** The first package of a dotted name, and the module that it ends in. With `asMain`, that one runs as the script. */
export function importDotted(runtime: Runtime, dotted: string, asMain = false): { top: Value; last: Value } {
  const level = /^\.*/.exec(dotted)?.[0].length ?? 0;
  const steps = dotted.slice(level).split('.').filter(Boolean);
  const nameAt = (index: number) => (asMain && index === steps.length - 1 ? '__main__' : undefined);
  const [first = ''] = steps;
  const isInstalled = STANDARD_MODULES.has(first) || isHarmless(runtime, first);
  const folders = () => getElements(runtime, searchPath(runtime));
  const top = level > 0 ? enclosingPackage(runtime, level) : findIn(runtime, folders(), first, !isInstalled, nameAt(0));
  if (top.length === 0 && level === 0) return importInstalled(runtime, dotted, first);
  let last = top;
  for (const [index, step] of steps.entries()) {
    if (index > 0 || level > 0)
      last = mapItems(last, (item) =>
        item.kind === 'object' ? findSubmodule(runtime, item, step, nameAt(index)) : [],
      );
  }
  recordLoad(runtime, showSymbolic(dotted), hasHole(dotted) ? 'computed' : last.length > 0 ? 'file' : 'missing');
  if (hasHole(dotted) && last.length === 0) runtime.analysis.unknown('computed-code');
  return { top, last };
}

/** Names that people give their own helpers, and not a package. */
const HELPER_NAME = /^_?(hooks?_)?(lib|utils?|common|helpers?|shared)$/;

/** Whether the import must succeed, and only the script's own folders can make it. */
function isSearchPathKnown(runtime: Runtime): boolean {
  const { analysis, caught } = runtime;
  const folders = toStrings(getElements(runtime, searchPath(runtime)));
  const isSure = !caught && analysis.control.probes.length === 0 && analysis.facts.unknowns.length === 0;
  const declaresPackages = analysis.source.text.includes('# /// script');
  return isSure && !declaresPackages && folders.every((folder) => folder.startsWith(SELF) && !hasHole(folder));
}

function importInstalled(runtime: Runtime, dotted: string, first: string): { top: Value; last: Value } {
  const { analysis, dialect } = runtime;
  const isStandard = STANDARD_MODULES.has(first);
  recordLoad(runtime, showSymbolic(dotted), hasHole(first) ? 'computed' : isStandard ? 'standard' : 'package');
  const isListed =
    isHarmless(runtime, first) || [...dialect.library.functions.keys()].some((name) => name.startsWith(`${first}.`));
  if (HELPER_NAME.test(first) && isSearchPathKnown(runtime)) analysis.pitfall({ kind: 'missing-module', name: first });
  if (hasHole(dotted)) analysis.unknown('computed-code');
  else if (!isStandard && !isListed) analysis.unknown('call', first);
  return { top: resolveLibraryName(runtime, first), last: resolveLibraryName(runtime, dotted) };
}

/** Whether the first name of `dotted` is a module in these folders. */
const isModuleIn = (runtime: Runtime, folders: Value, dotted: string): boolean =>
  findIn(runtime, folders, dotted.split('.')[0] ?? '', false).length > 0;

/** Of two spellings of one import, the absolute one fails if it is not on `sys.path`, and the relative one is used. */
function chooseSpelling(runtime: Runtime, { module, fallback }: ImportNode): string {
  const { file } = runtime.analysis.source;
  if (!fallback || !file || isModuleIn(runtime, getElements(runtime, searchPath(runtime)), module)) return module;
  return isModuleIn(runtime, text(parentPath(toSelfPath(file))), module) ? fallback : module;
}

/** A script that is run by its path is in no package, unless it sees to that itself. */
function lacksPackage({ analysis: { source, program, control }, caught }: Runtime): boolean {
  const isMain = source.file !== undefined && source.file === program.script;
  return isMain && !caught && !control.path && !source.text.includes('__package__');
}

export function importModule(runtime: Runtime, node: ImportNode): Value {
  const { take } = node;
  const spelling = chooseSpelling(runtime, node);
  if (node.module.startsWith('.') && lacksPackage(runtime))
    runtime.analysis.pitfall({ kind: 'unresolved-import', name: node.module });
  const { top, last } = importDotted(runtime, spelling);
  if (typeof take === 'string') return take === 'top' && spelling === node.module ? top : last;
  return union(
    ...last.map((item) => {
      const isSubmodule = item.kind === 'object' && !item.variables?.has(take.member);
      const submodule = isSubmodule ? findSubmodule(runtime, item, take.member) : [];
      if (isSubmodule && submodule.length === 0 && !take.member.startsWith('__'))
        checkExport(runtime, [...runtime.modules].find(([, module]) => module === item)?.[0], take.member, node.module);
      return submodule.length > 0 ? submodule : getMember(runtime, [item], take.member);
    }),
  );
}

/** `python -m NAME` */
export function runAsMain(runtime: Runtime, dotted: string): void {
  const { last } = importDotted(runtime, dotted, true);
  for (const item of last) {
    if (item.kind === 'object') findSubmodule(runtime, item, '__main__', '__main__');
    else if (item.kind === 'library' && !isHarmless(runtime, item.name))
      runtime.analysis.unknown('program', `python -m ${showSymbolic(dotted)}`);
  }
}
