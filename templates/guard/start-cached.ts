// The front script gives this to `node -e`. Compiling a guard takes longer than judging a command, so V8's work is kept.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { Script } from 'node:vm';
import { attempt } from '../../src/system/files.ts';
import { cacheFolder } from '../../src/system/host.ts';

/** V8 compiles a function when it is first called, so this share of runs adds what other commands have reached. */
const RENEWAL_RATE = 0.1;

const filename = path.resolve(process.argv[1] ?? '');
const source = fs.readFileSync(filename);
const folder = path.join(
  cacheFolder({ home: process.env.HOME ?? '', platform: process.platform, env: process.env }),
  'guards',
);
const cacheFile = path.join(folder, `${path.basename(filename)}-${source.length}-${process.version}-${process.arch}`);
const hasFolder = path.isAbsolute(folder);

/** The file holds the code twice, then the source: V8 itself notices neither damage nor an edit of the same length. */
function readCache(): Buffer | undefined {
  const stored = fs.readFileSync(cacheFile);
  const sourceStart = stored.length - source.length;
  const code = stored.subarray(0, sourceStart / 2);
  const isIntact = code.equals(stored.subarray(code.length, sourceStart));
  return isIntact && source.equals(stored.subarray(sourceStart)) ? code : undefined;
}

function writeCache(): void {
  const code = script.createCachedData();
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  fs.writeFileSync(cacheFile, Buffer.concat([code, code, source]));
}

const cachedData = hasFolder ? attempt(readCache) : undefined;
const script = new Script(`(function (require, module, exports, __filename, __dirname) {${source}\n})`, {
  filename,
  cachedData,
});
const judgesCommand = !process.argv.includes('--check');
const isDue = !cachedData || script.cachedDataRejected || Math.random() < RENEWAL_RATE;
if (hasFolder && judgesCommand && isDue) process.on('exit', () => attempt(writeCache));
script.runInThisContext()(createRequire(filename), {}, {}, filename, path.dirname(filename));
