import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export const CLI = path.resolve('dist/cli.cjs');

const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'hookrack-bench-')));
process.on('exit', () => fs.rmSync(root, { recursive: true, force: true }));

/** A throwaway home and repository, with an environment that holds nothing else. */
export function machine(files = {}) {
  const folder = fs.mkdtempSync(path.join(root, 'm'));
  const at = (name) => path.join(folder, name);
  const env = {
    HOME: at('home'),
    HOOKRACK_MANAGED_DIR: at('managed'),
    CLAUDE_PROJECT_DIR: at('project'),
    PATH: [at('bin'), path.dirname(process.execPath), '/usr/bin', '/bin'].join(path.delimiter),
    LANG: 'C.UTF-8',
  };
  for (const name of ['home', 'project/.git/objects', 'project/.git/refs']) fs.mkdirSync(at(name), { recursive: true });
  for (const [name, content] of Object.entries({ 'project/.git/HEAD': 'ref: refs/heads/main\n', ...files })) {
    const text = typeof content === 'string' ? content : JSON.stringify(content, null, 2);
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    fs.writeFileSync(at(name), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  }

  /** A run that fails must not be timed as a fast one, so any exit status but `statuses` throws. */
  function run([program, ...args], { statuses = [0], input = '', ...options } = {}) {
    const result = spawnSync(program, args, { cwd: at('project'), env, input, maxBuffer: 1 << 28, ...options });
    if (statuses.includes(result.status)) return result;
    throw new Error(`${program} ${args.join(' ')} exited with ${result.status}: ${String(result.stderr).slice(-1000)}`);
  }
  const json = (...args) => JSON.parse(run([process.execPath, CLI, ...args, '--json']).stdout);

  return { at, env, run, json };
}
