// Built into dist/cli.cjs. Loads the program and its side scripts, each of which is one function.
import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { type CachedScript, compileWithCache } from './code-cache.ts';
import type * as Program from './main.ts';
import { BUILD_ID } from './system/build-id.ts';

/** Set by the build for `npm run dev`. */
declare const IS_DEVELOPMENT: boolean;
/** Set by the build. */
declare const COMMAND_NAMES: readonly string[];

const PROGRAM = 'program.js';
const args = process.argv.slice(2);
const command = args.find((arg) => COMMAND_NAMES.includes(arg));

const exportsByName = new Map<string, unknown>();
const cachedScripts: CachedScript[] = [];

function readSource(filename: string): string {
  const stored = fs.readFileSync(filename);
  const bytes = filename.endsWith('.gz') ? gunzipSync(stored) : stored;
  // The build makes every script ASCII, and copying is three times as fast as decoding.
  return bytes.toString('latin1');
}

/** All of a cache is loaded, used or not, so each command has its own for the program. */
function nameCache(scriptName: string): string {
  const [baseName = ''] = scriptName.split('.');
  return scriptName === PROGRAM && command ? `${baseName}-${command}` : baseName;
}

function compile(scriptName: string): (...parameters: unknown[]) => unknown {
  const filename = path.join(__dirname, scriptName);
  // Node applies source maps only to what its own loader has read.
  if (IS_DEVELOPMENT) return require(filename);
  const cached = compileWithCache(filename, readSource(filename), nameCache(scriptName));
  cachedScripts.push(cached);
  return cached.script.runInThisContext();
}

/** A script that awaits gives a promise at first, and its exports once that has resolved. */
function loadScript(name: string): unknown {
  function remember(value: unknown): unknown {
    exportsByName.set(name, value);
    return value;
  }

  if (exportsByName.has(name)) return exportsByName.get(name);
  const run = compile(name);
  const exports = {};
  const result = run(requireFromScript, __dirname, { exports }, exports, BUILD_ID);
  return remember(result instanceof Promise ? result.then(remember) : result);
}

function requireFromScript(specifier: string): unknown {
  return specifier.startsWith('./') ? loadScript(specifier.slice(2)) : require(specifier);
}

/** Runs that are alike in these respects mostly call the same functions. Operands and values are left out. */
function describeRun(exitCode: number): string {
  const flags = args.flatMap((arg) => /^(?:--[a-z-]+|-[a-zA-Z])/.exec(arg) ?? []).sort();
  return [command, ...new Set(flags), exitCode, ...exportsByName.keys()].join(' ');
}

if (IS_DEVELOPMENT) process.setSourceMapsEnabled(true);

// With nothing left to do, this spares Node from taking its heap apart.
process.on('beforeExit', () => process.exit());

process.on('exit', (exitCode) => {
  const runKind = describeRun(exitCode);
  for (const cached of cachedScripts) cached.updateCache(runKind);
});

(loadScript(PROGRAM) as typeof Program).main().then((exitCode) => {
  process.exitCode = exitCode;
});
