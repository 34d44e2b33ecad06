import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { generator } from '../bench/inputs.mjs';
import { CLI, machine } from '../bench/machine.mjs';

const PRETEND_TERMINAL = `Object.assign(process.stdin, { isTTY: true, setRawMode() {} });
Object.assign(process.stdout, { isTTY: true, columns: 120, rows: 40 });`;

const AGENT =
  '---\nname: a\ndescription: a\nhooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: "true"\n---\n';

/** A command's first run saves what V8 compiled for it. These runs are typical ones, so that it saves what counts. */
export function warmUp() {
  const box = machine(generator(1).setup(15, 12));
  const [{ id }, { id: other }] = box.json('list', '--scope', 'project').hooks;
  fs.rmSync('dist/cache', { recursive: true });
  for (const args of [
    ['list'],
    ['show', id],
    ['audit'],
    ['explain', 'PreToolUse', '--command', 'git push'],
    ['templates'],
    ['install', 'notify', '-g', '--yes'],
    ['uninstall', 'notify', '--yes'],
    ['add', 'Stop', 'echo done', '-g', '--yes'],
    ['disable', id, '--yes'],
    ['enable', id, '--yes'],
    ['move', other, '--to', 'user', '--yes'],
    ['undo', '--yes'],
    ['copy', other, '--to', 'local', '--dry-run'],
    ['edit', other, '--timeout', '5', '--dry-run'],
    ['test', other, '--dry-run'],
    ['remove', other, '--yes'],
    ['history'],
    ['log'],
  ]) {
    box.run([process.execPath, CLI, ...args], { statuses: [0, 1] });
  }
  machine({ 'home/.claude/agents/a.md': AGENT }).json('list');
  fs.writeFileSync(box.at('terminal.cjs'), PRETEND_TERMINAL);
  const options = {
    cwd: box.at('project'),
    env: box.env,
    input: 'jq',
    stdio: ['pipe', 'ignore', 'inherit'],
    timeout: 20_000,
  };
  spawnSync(process.execPath, ['--require', box.at('terminal.cjs'), CLI], options);
}
