// dist/cli.cjs. Compiling the program takes longer than running it, so this keeps what V8 compiled for each command.
import fs from 'node:fs';
import path from 'node:path';
import vm from 'node:vm';
import { cacheFileOf, saveCache } from './code-cache.ts';
import type * as Program from './main.ts';

const loaded = new Map<string, unknown>();
const uncached = new Map<string, vm.Script>();

/** Runs one of the build's scripts, each of which is one function, in ASCII. */
function load(name: string, cacheName = name): unknown {
  const filename = path.join(__dirname, `${name}.js`);
  const cacheFile = cacheFileOf(cacheName);
  const cachedData = cacheFile && fs.existsSync(cacheFile) ? fs.readFileSync(cacheFile) : undefined;
  const script = new vm.Script(fs.readFileSync(filename, 'latin1'), { filename, cachedData });
  if (cacheFile && !cachedData) uncached.set(cacheFile, script);
  const exports = {};
  return script.runInThisContext()(requireFromScript, __dirname, { exports }, exports);
}

function requireFromScript(specifier: string): unknown {
  if (!specifier.startsWith('./')) return require(specifier);
  if (!loaded.has(specifier)) loaded.set(specifier, load(specifier.slice(2)));
  return loaded.get(specifier);
}

const command = /^[a-z]+$/.exec(process.argv[2] ?? '')?.[0] ?? '';

(load('program', `program-${command}`) as typeof Program).main().then((exitCode) => {
  process.exitCode = exitCode;
  // A mistyped command gets no cache.
  if (exitCode !== 2) for (const [cacheFile, script] of uncached) saveCache(cacheFile, script);
});
