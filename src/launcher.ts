// dist/cli.cjs. Compiling the program takes longer than running it, so this keeps what V8 compiled for each command.
import fs from 'node:fs';
import path from 'node:path';
import vm from 'node:vm';
import type * as Program from './main.ts';

const loaded = new Map<string, unknown>();
const uncached = new Map<string, vm.Script>();

/** Runs one of the build's scripts, each of which is one function, in ASCII. */
function load(name: string, cacheName = name): unknown {
  const filename = path.join(__dirname, `${name}.js`);
  const cacheFile = path.join(__dirname, 'cache', `${cacheName}-${process.versions.v8}-${process.arch}`);
  const cachedData = fs.existsSync(cacheFile) ? fs.readFileSync(cacheFile) : undefined;
  const script = new vm.Script(fs.readFileSync(filename, 'latin1'), { filename, cachedData });
  if (!cachedData) uncached.set(cacheFile, script);
  const exports = {};
  return script.runInThisContext()(requireFromScript, __dirname, { exports }, exports);
}

function requireFromScript(specifier: string): unknown {
  if (!specifier.startsWith('./')) return require(specifier);
  if (!loaded.has(specifier)) loaded.set(specifier, load(specifier.slice(2)));
  return loaded.get(specifier);
}

function save(cacheFile: string, script: vm.Script): void {
  const temporary = `${cacheFile}.${process.pid}`;
  try {
    fs.mkdirSync(path.dirname(cacheFile), { recursive: true });
    fs.writeFileSync(temporary, script.createCachedData());
    fs.renameSync(temporary, cacheFile);
  } catch {
    // A read-only install starts more slowly, and is otherwise the same.
    if (fs.existsSync(temporary)) fs.rmSync(temporary);
  }
}

const command = /^[a-z]+$/.exec(process.argv[2] ?? '')?.[0] ?? '';

(load('program', `program-${command}`) as typeof Program).main().then((exitCode) => {
  process.exitCode = exitCode;
  // A mistyped command gets no cache.
  if (exitCode !== 2) for (const [cacheFile, script] of uncached) save(cacheFile, script);
});
