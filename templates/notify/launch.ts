import { spawn } from 'node:child_process';
import type { Command } from './command.ts';

/**
 * On Windows a child that is not detached dies with its parent, and a detached powershell.exe has no console and
 * exits without running anything. So a detached Node stands between them, and gives PowerShell a hidden console.
 */
const WINDOWS_RELAY = `require('node:child_process').spawnSync(process.argv[1], process.argv.slice(2), {
  stdio: 'ignore', windowsHide: true, timeout: 60000 })`;

/** Starts the notifier and leaves it. It must not inherit stdout, or Claude Code would wait for it. */
export function launch({ program, args, options }: Command): boolean {
  const [file, fileArgs] =
    process.platform === 'win32' ? [process.execPath, ['-e', WINDOWS_RELAY, '--', program, ...args]] : [program, args];
  try {
    const child = spawn(file, fileArgs, { ...options, detached: true, stdio: 'ignore' });
    child.on('error', () => {}).unref();
    return child.pid !== undefined;
  } catch {
    return false;
  }
}
