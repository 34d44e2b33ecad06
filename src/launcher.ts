// dist/cli.cjs. Compiling the program takes longer than running it, so this keeps what V8 compiled for each command.
import fs from 'node:fs';
import path from 'node:path';
import vm from 'node:vm';
import type * as Program from './main.ts';

const filename = path.join(__dirname, 'program.js');
const command = /^[a-z]+$/.exec(process.argv[2] ?? '')?.[0] ?? 'hookrack';
const cacheFile = path.join(__dirname, 'cache', `${command}-${process.versions.v8}-${process.arch}`);
const cachedData = fs.existsSync(cacheFile) ? fs.readFileSync(cacheFile) : undefined;

// The build writes it as one function, in ASCII.
const script = new vm.Script(fs.readFileSync(filename, 'latin1'), { filename, cachedData });
const program: typeof Program = script.runInThisContext()(require, __dirname, {});

program.main().then((exitCode) => {
  process.exitCode = exitCode;
  if (!cachedData && exitCode !== 2) saveCache();
});

function saveCache(): void {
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
