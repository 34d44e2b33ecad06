// Finds modules as Node, tsx and Bun do.

import { findFiles, useFile } from '../analysis/file-uses.ts';
import { concat, joinPaths, mapText, toTexts } from '../analysis/text.ts';
import {
  constant,
  library,
  mapItems,
  type ObjectValue,
  object,
  onlyText,
  type Text,
  text,
  UNKNOWN,
  union,
  type Value,
} from '../analysis/values.ts';
import { findField, getMember, resolveLibraryName } from '../code/members.ts';
import { checkExport, loadFile, recordLoad } from '../code/modules.ts';
import { LexicalScope, type Runtime } from '../code/runtime.ts';
import type { ImportNode } from '../code/syntax.ts';
import {
  hasHole,
  isAbsolutePath,
  parentPath,
  showSymbolic,
  startsWithHole,
  toSelfPath,
  VARIABLE,
} from '../symbolic.ts';
import { COMMONJS_NAMES } from './expressions.ts';
import { parseJavaScript } from './parse.ts';

const EXTENSIONS = ['.js', '.ts', '.json', '.cjs', '.mjs', '.tsx'];
const SCRIPT_FILE = /\.[cm]?[jt]sx?$/;

/** The `module` object and the scope of a file. `folder` is what its relative imports start from. */
export function createModule(runtime: Runtime, file: string | undefined): [ObjectValue, LexicalScope] {
  const { analysis } = runtime;
  // Node follows links before it looks for anything beside a script.
  const place = file ? text(toSelfPath(analysis.loader.realPath(file))) : UNKNOWN;
  const folder = file ? mapText(place, parentPath) : analysis.directory.value;
  const exports: ObjectValue = { ...object(), role: 'module' };
  const module: ObjectValue = { ...object({ exports: [exports], filename: place, path: folder }), role: 'module' };
  const isMain = !runtime.shared.has('require.main');
  if (isMain) runtime.shared.set('require.main', [module]);
  module.fields.set('parent', isMain ? constant(null) : [exports]);
  const meta = object({
    url: place,
    filename: place,
    path: place,
    dirname: folder,
    dir: folder,
    main: constant(isMain),
    env: library('process.env'),
    resolve: library('require.resolve', folder),
  });
  const scope = new LexicalScope('module');
  const given = {
    module: [module],
    exports: [exports],
    this: [object()],
    __filename: place,
    __dirname: folder,
    require: library('require', folder),
    '#import': library('require', folder),
    '#meta': [{ ...meta, role: 'module' }],
  } satisfies Record<string, Value>;
  for (const [name, value] of Object.entries(given)) scope.variables.set(name, { value });
  for (const [name, variable] of scope.variables) if (COMMONJS_NAMES.has(name)) runtime.commonJsVariables.add(variable);
  return [module, scope];
}

export function requireModule(runtime: Runtime, specifier: Value, folder: Value): Value {
  // A variable with a default is taken for its default.
  const named = toTexts(specifier).filter((choice, _, all) => all.length === 1 || choice.text !== VARIABLE);
  return mapItems(named, (item) => {
    const name = (item as Text).text.replace(/^file:\/\//, '');
    if (name.startsWith('.') || isAbsolutePath(name))
      return requireFile(runtime, name, name === (item as Text).text ? joinPaths(folder, [item]) : text(name));
    const builtin = name.replace(/^node:/, '');
    if (name.startsWith('node:') || name === 'bun' || process.getBuiltinModule('node:module').isBuiltin(name)) {
      recordLoad(runtime, name, 'standard');
      return resolveLibraryName(runtime, builtin.replace('/', '.'));
    }
    recordLoad(runtime, showSymbolic(name), startsWithHole(name) ? 'computed' : 'package');
    if (startsWithHole(name)) runtime.analysis.unknown('computed-code');
    return library(`package ${showSymbolic(name)}`);
  });
}

function requireFile(runtime: Runtime, name: string, path: Value): Value {
  const { analysis } = runtime;
  const suffixes = ['', ...EXTENSIONS, ...EXTENSIONS.map((extension) => `/index${extension}`)];
  // TypeScript names a file by the extension that it would be compiled to.
  const candidates = [
    ...suffixes.map((suffix) => concat(path, text(suffix))),
    mapText(path, (each) => each.replace(/\.([cm]?)js$/, '.$1ts')),
  ];
  const filesAt = (candidate: Value) =>
    toTexts(candidate)
      .flatMap((each) => analysis.absolute(each.text))
      .flatMap((each) => findFiles(analysis, each));
  const found = candidates.find((candidate) => filesAt(candidate).length > 0);
  const isComputed = hasHole(onlyText(path) ?? name);
  useFile(analysis, 'load', found ?? path);
  recordLoad(runtime, showSymbolic(name), isComputed ? 'computed' : found ? 'file' : 'missing');
  const exported = filesAt(found ?? []).map((file) => {
    if (!SCRIPT_FILE.test(file)) return UNKNOWN;
    return loadFile(runtime, file, parseJavaScript, () => createModule(runtime, file)).fields.get('exports') ?? UNKNOWN;
  });
  return exported.length > 0 ? union(...exported) : UNKNOWN;
}

function lacksExtension({ analysis }: Runtime, path: Value): boolean {
  const known = onlyText(path);
  if (known === undefined || /\.([cm]?[jt]sx?|json|node)$/.test(known)) return false;
  const isFile = (suffix: string) => findFiles(analysis, known + suffix).length > 0;
  return ['.js', '.mjs', '/index.js'].some(isFile) && !isFile('');
}

export function importModule(runtime: Runtime, { module, take }: ImportNode): Value {
  const [loader] = runtime.scope.find('#import')?.value ?? [];
  const folder = (loader?.kind === 'library' && loader.subject) || UNKNOWN;
  const imported = requireModule(runtime, text(module), folder);
  if (module.startsWith('.') && lacksExtension(runtime, joinPaths(folder, text(module))))
    runtime.analysis.pitfall({ kind: 'unresolved-import', name: module });
  if (typeof take === 'string') return imported;
  // TypeScript drops the import of a type.
  if (/^\..*\.m?js$/.test(module) && /\.m?js$/.test(runtime.analysis.source.file ?? '')) {
    const [file] = findFiles(runtime.analysis, onlyText(joinPaths(folder, text(module))) ?? '');
    checkExport(runtime, file, take.member, module);
  }
  // The default export of a CommonJS module or a library is all of it.
  const hasMember = (item: Value[number]) =>
    take.member !== 'default' || (item.kind === 'object' && findField(item, 'default'));
  return mapItems(imported, (item) => (hasMember(item) ? getMember(runtime, [item], take.member) : [item]));
}
