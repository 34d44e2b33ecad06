// dist/cli.cjs. Compiling the program takes longer than running it, so this loads it with V8's compiled form.
import fs from 'node:fs';
import path from 'node:path';
import vm from 'node:vm';
import type * as Program from './main.ts';

function load<Exports>(name: string): Exports {
  const filename = path.join(__dirname, `${name}.cjs`);
  const source = `(function (module, exports, require, __dirname) {${fs.readFileSync(filename, 'utf8')}\n})`;
  const cacheFile = path.join(__dirname, `${name}.${process.versions.v8}-${process.arch}.cache`);
  const cachedData = fs.existsSync(cacheFile) ? fs.readFileSync(cacheFile) : undefined;
  const script = new vm.Script(source, { filename, cachedData });
  if (!cachedData) saveCache(cacheFile, source, filename);
  const module = { exports: {} };
  script.runInThisContext()(module, module.exports, require, __dirname);
  return module.exports as Exports;
}

/** Once for each version of Node, inside hookrack's own folder. */
function saveCache(cacheFile: string, source: string, filename: string): void {
  const temporary = `${cacheFile}.${process.pid}`;
  try {
    fs.accessSync(__dirname, fs.constants.W_OK);
    const v8 = process.getBuiltinModule('node:v8');
    // Every function, not only those that this run needs. Another file name keeps V8 from reusing the lazy form.
    v8.setFlagsFromString('--no-lazy');
    const eager = new vm.Script(source, { filename: `${filename} ` });
    v8.setFlagsFromString('--lazy');
    fs.writeFileSync(temporary, eager.createCachedData());
    fs.renameSync(temporary, cacheFile);
  } catch {
    // A read-only install starts a little more slowly, and is otherwise the same.
    if (fs.existsSync(temporary)) fs.rmSync(temporary);
  }
}

load<typeof Program>('program').main(async () => load('ui'));
