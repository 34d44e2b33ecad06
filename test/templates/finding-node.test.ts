import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { DIST, PROJECT, sandbox, USER } from '../support/sandbox.ts';
import { findTool } from '../support/tools.ts';
import { hideNode } from './support.ts';

const RECEIPTS = 'home/.local/state/hookrack/receipts.json';

/** Stands in for one installed version of Node, and notes that it ran. */
const nodeVersion = (version) => `#!/bin/sh
[ "$1" = --version ] && echo v${version} && exit
echo ${version} > "$HOME/used"
exec '${process.execPath}' "$@"
`;

function installed(template, scope, files = {}) {
  const box = sandbox({ 'project/a.json': '{', ...files }, { prefix: "hook rack's é-" });
  box.run(['install', template, '--scope', scope, '--yes']);
  const { hooks } = box.readJson(scope === 'project' ? PROJECT : USER);
  const env = { ...hideNode(box), CLAUDE_PROJECT_DIR: box.at('project') };
  function fire(event, fields = {}, extra = {}) {
    const input = JSON.stringify({ session_id: 'one', hook_event_name: event, ...fields });
    const options = { input, env: { ...env, ...extra } };
    const { status, stdout, stderr } = box.spawn('/bin/sh', ['-c', hooks[event][0].hooks[0].command], options);
    return { status, stdout, stderr };
  }
  const lint = () => fire('PostToolUse', { tool_input: { file_path: box.at('project/a.json') } });
  return { ...box, fire, lint };
}

const SILENT = { status: 0, stdout: '', stderr: '' };

describe('where there is no Node', () => {
  test.each([
    ['notify', 'Stop'],
    ['lint', 'PostToolUse'],
    ['command-log', 'PostToolUse'],
  ])('%s says so once in each session', (template, event) => {
    const { fire } = installed(template, 'project');
    const first = fire(event);
    expect(first).toMatchObject({ status: 0, stderr: '' });
    expect(JSON.parse(first.stdout).systemMessage).toContain(`${template} hook is off, because Node was not found`);
    expect(fire(event)).toEqual(SILENT);
    expect(fire(event, { session_id: 'two' })).toEqual(first);
  });

  test('the message is not spent on an event that shows none, or while hooks are silenced', () => {
    const { fire } = installed('notify', 'project');
    const quiet = [fire('Notification'), fire('StopFailure'), fire('Stop', {}, { HOOKS_ENABLED: 'false' })];
    expect(quiet).toEqual([SILENT, SILENT, SILENT]);
    expect(fire('Stop').stdout).toContain('systemMessage');
  });

  test('`hookrack test` fails every time', () => {
    const box = installed('lint', 'project');
    const run = () => box.json(['test', 'lint', '--yes'], { env: hideNode(box) });
    for (const result of [run(), run()]) expect(result).toMatchObject({ exitCode: 127, effect: 'error' });
  });
});

describe('a Node that is not on PATH', () => {
  test.each([
    '.nvm/versions/node/v22.1.0/bin',
    '.local/share/nvm/v22.1.0/bin',
    '.local/share/fnm/node-versions/v22.1.0/installation/bin',
    'Library/Application Support/fnm/node-versions/v22.1.0/installation/bin',
    '.volta/tools/image/node/22.1.0/bin',
    '.asdf/installs/nodejs/22.1.0/bin',
    '.local/share/mise/installs/node/22.1.0/bin',
    '.nodenv/versions/22.1.0/bin',
    'n/bin',
  ])('is found in ~/%s', (folder) => {
    const box = installed('lint', 'project', { [`home/${folder}/node`]: nodeVersion('22.1.0') });
    expect(box.lint()).toMatchObject({ status: 2, stderr: expect.stringContaining('a.json') });
  });

  test('is the newest version, and never one that is too old', () => {
    const folder = (version) => `home/.nvm/versions/node/v${version}`;
    const versions = ['8.17.0', '22.1.0', '18.2.0'];
    const files = Object.fromEntries(versions.map((version) => [`${folder(version)}/bin/node`, nodeVersion(version)]));
    const box = installed('lint', 'project', files);
    for (const version of ['22.1.0', '18.2.0']) {
      expect([box.lint().status, box.read('home/used')]).toEqual([2, `${version}\n`]);
      fs.rmSync(box.at(folder(version)), { recursive: true });
    }
    expect(box.lint().stdout).toContain('Node was not found');
  });

  test('is the one that made a personal install, wherever that is, or else a version beside it', () => {
    const node = (version) => `custom place/v${version}/bin/node`;
    const box = installed('lint', 'user', {
      [node('20.1.0')]: nodeVersion('20.1.0'),
      [node('22.1.0')]: nodeVersion('22.1.0'),
    });
    expect(box.lint().status).toBe(2);
    box.write(RECEIPTS, box.read(RECEIPTS).replace(process.execPath, box.at(node('20.1.0'))));
    expect([box.lint().status, box.read('home/used')]).toEqual([2, '20.1.0\n']);
    fs.rmSync(box.at(node('20.1.0')));
    expect([box.lint().status, box.read('home/used')]).toEqual([2, '22.1.0\n']);
  });

  test('gives the guard its full check', () => {
    const box = installed('block-force-push', 'user');
    const answer = box.fire('PreToolUse', { tool_input: { command: 'p() { git push "$@"; }; p -f' } });
    expect(answer).toMatchObject({ status: 2, stderr: expect.stringContaining('would force-push') });
  });
});

const shellcheck = findTool('shellcheck');

test.runIf(shellcheck)("a committed shell script passes the project's own run of ShellCheck", () => {
  const scripts = ['lint.sh', 'protect-files.sh'].map((name) => path.join(DIST, 'templates', name));
  expect(sandbox().spawn(shellcheck, scripts)).toMatchObject({ status: 0, stdout: '' });
});
