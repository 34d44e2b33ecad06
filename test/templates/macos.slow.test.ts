// What macOS has that Linux does not, as stand-ins.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { CLI, DIST, PROJECT, sandbox, settings, USER } from '../support/sandbox.ts';
import { findTool } from '../support/tools.ts';
import { payload } from './guard/support.ts';
import { hideNode } from './support.ts';

const AWK = process.platform === 'darwin' ? '/usr/bin/awk' : findTool('original-awk');

test.skipIf(!AWK).each([
  ['block-force-push', `cd "é x" && bash -c 'git push origin +main'`, 'git commit -m "git push -f" && git push'],
  ['protect-files', 'cat <<E > "./.env"\nA=é\nE', 'grep A .env | tee out.txt'],
])("without Node, %s judges with macOS's awk", (name, harmful, harmless) => {
  const box = sandbox({ 'project/.env': '' });
  box.run(['install', name, '--scope', 'user', '--yes']);
  fs.rmSync(box.at('home/.local/state/hookrack/receipts.json'));
  const env = hideNode(box);
  box.write('no-node/awk', `#!/bin/sh\n: > "$HOME/awk-ran"\nexec ${AWK} "$@"\n`);
  const script = box.at(`home/.claude/hooks/hookrack/${name}.sh`);
  const judge = (command) => box.spawn(findTool('bash'), [script], { env, input: payload(command) }).status;
  expect([judge(harmful), judge(harmless), box.exists('home/awk-ran')]).toEqual([2, 0, true]);
});

test('protect-files follows macOS on case, on accents, and on the options of its cp and sed', () => {
  const [composed, decomposed] = ['NFC', 'NFD'].map((form) => 'café'.normalize(form));
  const box = sandbox({
    'darwin.cjs': "Object.defineProperty(process, 'platform', { value: 'darwin' });",
    [`${decomposed}/.env`]: '',
    'template/.env': '',
  });
  const script = path.join(DIST, 'templates/protect-files.cjs');
  const judge = (command) =>
    box.spawn(process.execPath, ['-r', box.at('darwin.cjs'), script, `--paths=@env,config/${decomposed}.yml`], {
      input: payload(command, { cwd: box.at(decomposed) }),
    }).stderr;
  expect(judge('rm .ENV')).toContain('would delete .ENV,');
  expect(judge(`touch ../${composed}/config/${composed}.yml`)).toContain(`would change config/${composed}.yml,`);
  expect(judge('cp -R ../template/ .')).toContain('would change .env,');
  expect(judge('cp -R ../template .')).toBe('');
  expect(judge("sed -i '' s/a/b/ .env")).toContain('would change .env,');
});

test('bash completes paths without compopt', () => {
  const box = sandbox({ 'project/pack ages/x': '', 'project/pack.json': '' });
  fs.symlinkSync(CLI, box.at('bin/hookrack'));
  const script = `enable -n compopt; eval "$(hookrack completion bash)"
    COMP_WORDS=(hookrack "$@") COMP_CWORD=$#; _hookrack; printf '%s\\n' "\${COMPREPLY[@]}" | LC_ALL=C sort`;
  const complete = (...words) => box.spawn('bash', ['-c', script, 'bash', ...words]).stdout;
  expect(complete('list', '-C', 'pa')).toBe('pack\\ ages/\n');
  expect(complete('explain', 'PreToolUse', '--file', 'pa')).toBe('pack.json\npack\\ ages/\n');
});

test('a home and a project behind a symlink, as /tmp leads to /private/tmp, work as any other', () => {
  const box = sandbox({
    [PROJECT]: settings(['Stop', '"$CLAUDE_PROJECT_DIR"/.claude/hooks/done.sh']),
    'project/.claude/hooks/done.sh': '#!/bin/sh\necho done >&2\n',
    'project/.env': '',
  });
  fs.symlinkSync('.', box.at('tmp'));
  const options = { env: { HOME: box.at('tmp/home') } };
  const json = (...args) => box.json([...args, '-C', box.at('tmp/project')], options);
  json('move', '--from', 'project', '--to', 'user', '--yes');
  expect(box.readJson(USER)).toEqual(settings(['Stop', '"$HOME/.claude/hooks/done.sh"']));
  expect(box.exists('project/.claude/hooks')).toBe(false);
  json('install', 'protect-files', '--scope', 'project', '--yes');
  expect(json('audit').findings).toEqual([]);
  const file = box.at('tmp/project/.env');
  expect(json('test', 'PreToolUse', '--tool', 'Write', '--file', file, '--yes').verdict).toBe('block');
});
