// Follows a module's code, once for each process.

import { followExitHandler } from '../analysis/exit-handlers.ts';
import { loadScript } from '../analysis/scripts.ts';
import { ScriptSource } from '../analysis/source.ts';
import { NONE, type ObjectValue, positional, UNKNOWN } from '../analysis/values.ts';
import type { Load, ScriptFile } from '../facts.ts';
import { hasHole } from '../symbolic.ts';
import { recordExit } from './effects.ts';
import type { LexicalScope, Runtime } from './runtime.ts';
import type { Module } from './syntax.ts';

export type Parser = (code: string, file: string | undefined) => Module;

const MAX_CALLBACKS = 200;

export function recordLoad({ analysis }: Runtime, name: string, kind: Load['kind']): void {
  analysis.record(analysis.facts.loads, `load ${name}`, () => ({
    name,
    kind,
    isOptional: false,
    isConditional: analysis.control.isConditional,
  }));
}

export function runSource(runtime: Runtime, source: ScriptSource, scope: LexicalScope, parse: Parser): Module {
  const { analysis } = runtime;
  const module = parse(source.text, source.file);
  const { returns } = runtime;
  runtime.returns = [];
  analysis.inSource(source, () => {
    if (module.asksForModuleSystem)
      for (const variable of scope.variables.values()) runtime.commonJsVariables.delete(variable);
    if (module.errorAt !== undefined) {
      analysis.step(module.errorAt);
      analysis.unknown('syntax');
    }
    // Code with a hole is not the code that the interpreter gets.
    if (module.syntaxError && !hasHole(source.text)) {
      analysis.step(module.syntaxError.pos);
      analysis.pitfall({ kind: 'syntax-error', language: runtime.dialect.name, reason: module.syntaxError.reason });
    }
    runtime.inScope(scope, () => analysis.control.call(() => runtime.run(module.body)));
  });
  runtime.returns = returns;
  return module;
}

/** `create` gives the module's object and scope. It is registered first, as modules may import each other. */
export function loadFile(
  runtime: Runtime,
  file: string,
  parse: Parser,
  create: () => [ObjectValue, LexicalScope],
): ObjectValue {
  const loaded = runtime.modules.get(file);
  if (loaded) return loaded;
  const { analysis, dialect } = runtime;
  const [object, scope] = create();
  runtime.modules.set(file, object);
  const content = loadScript(analysis, file, dialect.name);
  if (content === undefined) return object;
  const { modules, hasTopLevelAwait } = runSource(runtime, new ScriptSource(content, file), scope, parse);
  const { scripts } = analysis.facts;
  const index = scripts.findIndex(({ path }) => path === file);
  scripts[index] = { ...(scripts[index] as ScriptFile), modules, hasTopLevelAwait };
  return object;
}

/** Runs the callbacks that are waiting, and records how the process ends if it has not exited. */
export function finishProcess(runtime: Runtime, source: ScriptSource): void {
  const { analysis, deferred } = runtime;
  analysis.source = source;
  const hasExited = !analysis.control.isRunning;
  for (let count = 0; deferred.length > 0 && count < MAX_CALLBACKS; count++) {
    const callback = deferred.shift() as () => void;
    if (hasExited || !analysis.control.isRunning) analysis.control.afterwards(callback);
    else callback();
  }
  if (deferred.length > 0) analysis.unknown('limit');
  followUnseenCalls(runtime);
  analysis.offset = source.text.trimEnd().length;
  analysis.checkFunctionsCalled();
  if (analysis.control.isRunning)
    recordExit(runtime, runtime.exitCode.value.length > 0 ? runtime.exitCode.value : NONE, 'end');
  for (const { run, covered } of runtime.exitHandlers.splice(0))
    followExitHandler(analysis, () => runExitHandler(runtime, run), covered);
}

function runExitHandler(runtime: Runtime, handler: () => void): void {
  const before = runtime.exitCode.value;
  runtime.isInCallback = true;
  handler();
  const assigned = runtime.exitCode.value.filter((code) => !before.includes(code));
  if (runtime.analysis.control.isRunning) recordExit(runtime, assigned, 'exit');
}

function followUnseenCalls({ analysis: { control }, unseen }: Runtime): void {
  const args = positional(UNKNOWN, UNKNOWN, UNKNOWN);
  for (let calls = unseen.pending(); calls.length > 0; calls = unseen.pending()) {
    for (const { callable, receiver } of calls) {
      callable.wasCalled = true;
      control.afterwards(() => control.maybe(() => callable.call(args, receiver)));
    }
  }
}

/** With these, a module may have names that its text does not spell. */
const OPEN_MODULE = /\b(import|export)\s*\*|__getattr__|setattr|\bexports\b/;

/** Notes the import of a name that the module's text does not even mention. */
export function checkExport(
  { analysis, caught }: Runtime,
  file: string | undefined,
  name: string,
  module: string,
): void {
  const code = file && !caught ? analysis.loader.text(file) : undefined;
  if (code !== undefined && !code.includes(name) && !OPEN_MODULE.test(code))
    analysis.pitfall({ kind: 'missing-export', name, module });
}
