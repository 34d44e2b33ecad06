// Runs Windows' own node.exe under Wine, with a drive C: and a home of its own, and none of this shell's variables.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { compile, installNode, requireWine, WINDOWS_FOLDER, WINE_FOLDER } from './install.mjs';

const PREFIX = path.join(WINDOWS_FOLDER, 'prefix');
export const DRIVE_C = path.join(PREFIX, 'drive_c');
const WINE = path.join(WINE_FOLDER, 'wine64');
const ENVIRONMENT = {
  HOME: path.join(WINDOWS_FOLDER, 'home'),
  PATH: `${WINE_FOLDER}:/usr/bin:/bin`,
  LANG: 'C.UTF-8',
  WINEPREFIX: PREFIX,
  WINEDEBUG: '-all',
  // Wine would offer to download .NET and a browser, and would write menu entries.
  WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe=',
};

/**
 * Debian's Wine does not reserve the address that Windows needs for its shared data. About once in 6,000 starts Linux
 * puts the heap there, and the process dies before it runs. Without random addresses it cannot. Docker forbids that.
 */
const FIXED_ADDRESSES = spawnSync('setarch', ['-R', 'true']).status === 0 ? ['setarch', '-R'] : [];

/** Wine shows this machine's files as drive Z:. */
export const toWindowsPath = (file) => `Z:${path.resolve(file).replaceAll('/', '\\')}`;

function createPrefix() {
  const ready = path.join(PREFIX, 'ready');
  if (!fs.existsSync(ready)) {
    console.error(`Setting up Wine in ${PREFIX}`);
    fs.mkdirSync(ENVIRONMENT.HOME, { recursive: true });
    const { status } = spawnSync(WINE, ['winecfg', '-v', 'win10'], { env: ENVIRONMENT, stdio: 'ignore' });
    if (status !== 0) throw new Error(`Wine could not set up ${PREFIX}.`);
    // The registry is saved as the server ends.
    spawnSync(path.join(WINE_FOLDER, 'wineserver'), ['-w'], { env: ENVIRONMENT, stdio: 'ignore' });
    fs.writeFileSync(ready, '');
  }
  const library = path.join(DRIVE_C, 'windows/system32/bcryptprimitives.dll');
  compile('bcryptprimitives.c', library, ['-shared', '-ladvapi32']);
}

/** Resolves to the exit code. `wrapper` is a command to start Wine with, such as a sandbox. */
export async function runWindowsNode(args, { cwd, env, wrapper = [] }) {
  requireWine();
  const node = installNode();
  createPrefix();
  // Node under Wine cannot use a Unix pipe, so its output goes through a file.
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'hookrack-wine-'));
  const [writer, reader] = ['a', 'r'].map((flag) => fs.openSync(path.join(folder, 'output'), flag));
  const printNewOutput = () => process.stdout.write(fs.readFileSync(reader));
  const timer = setInterval(printNewOutput, 500);
  try {
    const [program, ...rest] = [...wrapper, ...FIXED_ADDRESSES, WINE, node, ...args];
    const child = spawn(program, rest, { cwd, env: { ...ENVIRONMENT, ...env }, stdio: ['ignore', writer, writer] });
    const [code] = await once(child, 'exit');
    return code ?? 1;
  } finally {
    clearInterval(timer);
    printNewOutput();
    fs.rmSync(folder, { recursive: true });
  }
}
