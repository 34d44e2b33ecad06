// Runs the tests under other releases of Node: `npm run test:nodes -- [MAJOR...]`. They come from the npm package `node`.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { toolsFolder } from './tools-folder.mjs';

const majors = process.argv.length > 2 ? process.argv.slice(2) : ['20', '22', '24'];

const failed = majors.filter((major) => {
  const prefix = toolsFolder(`node-${major}`);
  // `node` itself only fetches this package, in an install script.
  const name = `node-${process.platform === 'darwin' && process.arch === 'arm64' ? 'bin-darwin' : process.platform}-${process.arch}`;
  const bin = path.join(prefix, 'node_modules', name, 'bin');
  if (!fs.existsSync(bin))
    execFileSync('npm', ['install', '--prefix', prefix, '--no-audit', `${name}@${major}`], { stdio: 'inherit' });
  const node = path.join(bin, 'node');
  console.log(`Node ${execFileSync(node, ['--version'], { encoding: 'utf8' })}`);
  const env = { ...process.env, PATH: `${bin}${path.delimiter}${process.env.PATH}` };
  return spawnSync(node, ['node_modules/vitest/vitest.mjs', 'run'], { stdio: 'inherit', env }).status !== 0;
});

console.log(failed.length > 0 ? `Failed on Node ${failed.join(', ')}` : `Passed on Node ${majors.join(', ')}`);
process.exitCode = failed.length > 0 ? 1 : 0;
