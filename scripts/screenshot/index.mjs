// Writes docs/ui.svg: the built UI, on made-up settings in a temporary home.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import pty from '@lydell/node-pty';
import xterm from '@xterm/headless';
import { COMMANDS, FILES, PROJECT } from './example.mjs';
import { svgOf } from './svg.mjs';

const SIZE = { cols: 108, rows: 22 };
const cli = path.resolve('dist/cli.cjs');
const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'hookrack-')));
const env = { HOME: home, HOOKRACK_MANAGED_DIR: path.join(home, 'managed'), PATH: process.env.PATH };
const place = { cwd: path.join(home, PROJECT), env };

async function screenAfter(child, keys, wanted) {
  const emulator = new xterm.Terminal({ ...SIZE, allowProposedApi: true });
  child.onData((data) => emulator.write(data));
  async function until(text) {
    const rows = () => Array.from({ length: SIZE.rows }, (_, row) => emulator.buffer.active.getLine(row));
    const isShown = () => rows().some((row) => row.translateToString().includes(text));
    for (let tries = 0; !isShown() || emulator.modes.synchronizedOutputMode; tries++) {
      if (tries === 200) throw new Error(`The UI never showed "${text}".`);
      await setTimeout(50);
    }
  }
  await until('quit');
  child.write(keys);
  await until(wanted);
  return emulator;
}

try {
  for (const [name, text] of Object.entries(FILES)) {
    fs.mkdirSync(path.dirname(path.join(home, name)), { recursive: true });
    fs.writeFileSync(path.join(home, name), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  }
  for (const args of COMMANDS) execFileSync(process.execPath, [cli, ...args], place);
  const child = pty.spawn(process.execPath, [cli], { ...SIZE, ...place, name: 'xterm-256color' });
  const emulator = await screenAfter(child, 'Gk', 'Stop · user').finally(() => child.kill('SIGKILL'));
  fs.writeFileSync('docs/ui.svg', svgOf(emulator));
} finally {
  fs.rmSync(home, { recursive: true, force: true });
}
