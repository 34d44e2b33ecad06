import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { sandbox } from '../../support/sandbox.ts';
import { findTool } from '../../support/tools.ts';
import { payload } from '../guard/support.ts';
import { hideNode } from '../support.ts';
import { FRONT, GUARD } from './clone.ts';

const FOLDER = `project/it's a "café"`;
const COMMAND = 'bash "$FOLDER/block-force-push.sh"';

/** The two scripts, without their execute bit, under an awkward path. */
function installed(files = {}) {
  const box = sandbox({
    [`${FOLDER}/block-force-push.sh`]: fs.readFileSync(FRONT),
    [`${FOLDER}/block-force-push.cjs`]: fs.readFileSync(GUARD),
    ...files,
  });
  const hook = (input, { command = COMMAND, env = {} } = {}) =>
    box.spawn('/bin/sh', ['-c', command], { input, env: { FOLDER: box.at(FOLDER), ...env } });
  return { ...box, hook };
}

describe('the shell script', () => {
  const reachesNode = (input) =>
    installed({ 'bin/node': '#!/bin/sh\ncat >/dev/null; echo started' }).hook(input).stdout !== '';

  test('leaves without node when only other fields mention git', () => {
    const tool_input = { description: 'the git "command"', command: 'echo "a" \\"b\\" $HOME', other: 'git push' };
    const around = { cwd: '/github/app', tool_input, transcript_path: '/github/push.jsonl' };
    expect(reachesNode(JSON.stringify(around))).toBe(false);
    expect(reachesNode(JSON.stringify(around, null, 2))).toBe(false);
  });

  test('leaves a very long command to node, which passes it', () => {
    const input = JSON.stringify({ cwd: '/git', tool_input: { command: 'echo "a"\n'.repeat(1e5) } });
    expect([reachesNode(input), installed().hook(input).status]).toEqual([true, 0]);
  });

  test('leaves without node on everyday git commands, but not on what may be an alias', () => {
    const commands = ['git add . && git commit -m "a b"', 'git status; git up', 'git addp', 'echo up | xargs git'];
    expect(commands.map((line) => reachesNode(payload(line)))).toEqual([false, true, true, true]);
  });

  test('lets a plain push through without node only where no remote is configured to force', () => {
    const box = installed({ 'bin/node': '#!/bin/sh\ncat >/dev/null; echo started' });
    const ask = (cwd) => box.hook(payload('git push -u origin main', { cwd: box.at(cwd) })).stdout;
    expect([ask('project'), ask('home')]).toEqual(['', 'started\n']);
    box.git(['config', '--global', 'remote.origin.mirror', 'true']);
    expect(ask('project')).toBe('started\n');
  });

  test.each([
    ['git commit -am fix && git push', false],
    ['git add -A && git commit -m "fix(ui): don\'t push -f; ever" && git push -u origin a/b 2>&1', false],
    ['git commit -m "$(git push -f)" && git push', true],
    ['git commit -m "`git push -f`" && git push', true],
    ['git commit -m "a"; git push -f "b" && git push', true],
    ['git commit -m a\ngit push -f && git push', true],
    ['git push origin "a && git commit" -f && git push', true],
    ['git add . && cd ../mirror && git push', true],
    ['git add . && git push origin +main', true],
  ])('whether %j needs node is %s', (line, expected) => {
    const box = installed({ 'bin/node': '#!/bin/sh\ncat >/dev/null; echo started' });
    expect(box.hook(payload(line, { cwd: box.at('project') })).stdout !== '').toBe(expected);
  });

  test.each([
    ['a few kilobytes before it', payload(`echo "${'é'.repeat(3000)}"; git push -f`)],
    ['quotes before it', payload('echo "a" "\\\\"; g"i"t push -f')],
    ['JSON escapes', payload('X push -f').replace('X', '\\u0067i\\u0074')],
    ['an escaped key', payload('git push -f').replace('command', '\\u0063ommand')],
    ['a megabyte before it', payload(`cat <<'E'\n${'a "b" \\ é\n'.repeat(1e5)}E\ng\\it push -f`)],
    ['upper case and .exe', payload('& "C:\\Program Files\\G`IT.EXE" push -f', { tool_name: 'PowerShell' })],
    ['the Monitor tool', payload('git push -f', { tool_name: 'Monitor' })],
  ])('blocks a force push with %s', (_, input) => {
    expect(installed().hook(input)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--force'),
    });
  });
});

test("node takes the shell script's answers from git only for the hook's own repository", () => {
  const box = installed({ 'bin/git': `#!/bin/sh\necho "$1" >> "$HOME/asked"\nexec ${findTool('git')} "$@"` });
  for (const [folder, branch] of [
    ['project', 'main'],
    ['other', 'topic'],
  ]) {
    box.git(['init', '-q', '-b', branch, box.at(folder)]);
    box.git(['commit', '-qm', 'first', '--allow-empty'], { cwd: folder });
  }
  function judge(command) {
    box.write('home/asked', '');
    const { status } = box.hook(payload(command, { cwd: box.at('project') }), {
      command: `${COMMAND} --branches=main`,
    });
    return [status, box.read('home/asked').includes('--no-pager')];
  }
  expect(judge('git push -f')).toEqual([2, false]);
  expect(judge('git push -f origin topic')).toEqual([0, false]);
  expect(judge('git -C ../other push -f')).toEqual([0, true]);
  expect(judge('git -c push.default=nothing push -f')).toEqual([0, true]);
});

test('no variable turns the guard off', () => {
  const env = { HOOKS_ENABLED: 'false', CLAUDE_NOTIFY: 'off' };
  expect(installed().hook(payload('git push -f'), { env }).status).toBe(2);
});

test('--allow-lease=true lets only a leased push through, and recommends it', () => {
  const { hook } = installed();
  const command = `${COMMAND} --allow-lease=true`;
  expect(hook(payload('git push --force-with-lease'), { command }).status).toBe(0);
  for (const rest of ['-f', 'origin +main', '|| git push -f']) {
    const { status, stderr } = hook(payload(`git push --force-with-lease ${rest}`), { command });
    expect([status, stderr]).toEqual([2, expect.stringContaining('use --force-with-lease')]);
  }
});

test('--check passes only if node and the script start', () => {
  const box = installed();
  const check = () => box.hook('', { command: `${COMMAND} --check` });
  expect(check()).toMatchObject({ status: 0, stdout: '', stderr: '' });
  box.write(`${FOLDER}/block-force-push.cjs`, 'broken(');
  expect(check().status).toBe(1);
});

describe('without Node', () => {
  function withoutNode() {
    const box = installed();
    const env = hideNode(box);
    const ask = (command, flags = '') => box.hook(payload(command), { env, command: `${COMMAND} ${flags}` });
    return { ...box, ask };
  }

  test('blocks what looks like a force push', () => {
    const { ask } = withoutNode();
    const commands = [
      'git push -f',
      'HUSKY=0 git -C "a b" push origin main --force',
      'git push -uf origin main',
      'git push origin "+$(git branch --show-current)"',
      'git push origin "$(git branch --show-current)" --force-with-lease',
      'git push -n -f && git push --mirror',
      'git commit -m "Don\'t" && timeout 60 git push \\\n -f 2>&1 | tail',
      "cat > a <<'E'\nit's text\nE\ngit push -f",
      'cat > a <<E\n`git push -f`\nE',
      "bash -c 'cd a && git push origin +main'",
      'FLAGS=--force; git push $FLAGS',
      "git -c alias.x='push -f' x",
      `echo "${'a b '.repeat(1e5)}"; git push -f`,
    ];
    for (const command of commands) {
      const answer = { status: 2, stderr: expect.stringContaining('looks like a force push') };
      expect.soft(ask(command), command.slice(0, 80)).toMatchObject(answer);
    }
  });

  test('lets other pushes and mere mentions through', () => {
    const { ask } = withoutNode();
    const commands = [
      'git stash push -m "before git push -f"',
      'npm test && git push -u origin fix-f --follow-tags',
      'git add -f a && git push && rm -f b',
      'git push origin "$(git branch --show-current | cut -f 1)"',
      'git push --dry-run --force',
      'git push -o +1 origin v1+2 # not --force',
      "git commit -m \"$(cat <<'E'\nDon't\ngit push -f\nE\n)\" && git push",
      'echo git push -f',
      'docker push -f image',
    ];
    for (const command of commands) expect.soft(ask(command), command).toMatchObject({ status: 0, stderr: '' });
  });

  test("follows git's aliases and remotes, and allow-lease", () => {
    const box = withoutNode();
    const status = (...args) => box.ask(...args).status;
    const lease = 'git push --force-with-lease';
    expect([status(lease, '--allow-lease=true'), status(`${lease} -f`, '--allow-lease=true')]).toEqual([0, 2]);
    expect([status('git pf'), status('git push')]).toEqual([0, 0]);
    box.git(['config', '--global', 'alias.pf', 'push --force']);
    box.git(['config', '--global', 'remote.origin.push', '+refs/heads/*:refs/heads/*']);
    expect([status('git pf'), status('git push')]).toEqual([2, 2]);
  });

  test('--check fails', () => {
    expect(withoutNode().ask('', '--check')).toMatchObject({ status: 127, stderr: expect.stringContaining('node') });
  });

  test('tells the person once that its check is rough', () => {
    const { ask } = withoutNode();
    expect([1, 2].map(() => ask('git up').stdout)).toEqual([expect.stringMatching(/systemMessage.*Node/), '']);
  });
});

test('a script that crashes blocks pushes and reports an error on other git commands', () => {
  const { hook } = installed({ [`${FOLDER}/block-force-push.cjs`]: 'throw new Error("damaged")' });
  expect(hook(payload('git push'))).toMatchObject({ status: 2, stderr: expect.stringContaining('damaged') });
  expect(hook(payload('git up')).status).toBe(1);
});

test.each([
  ['sh', 127],
  ['cjs', 1],
])('a deleted .%s shows an error without blocking every command', (extension, status) => {
  const box = installed();
  fs.rmSync(box.at(`${FOLDER}/block-force-push.${extension}`));
  expect(box.hook(payload('ls'))).toMatchObject({ status, stderr: expect.stringContaining(`push.${extension}`) });
});

test('the code cache gives way to an edit of the same length, and is made again when it is damaged', () => {
  const box = installed();
  const told = () => box.hook(payload('git push -f')).stderr;
  expect([told(), told()]).toEqual(Array(2).fill(expect.stringContaining('would force-push')));
  const folder = 'home/.cache/hookrack/guards';
  const [cache] = fs.readdirSync(box.at(folder)).map((name) => box.at(folder, name));
  const intact = fs.readFileSync(cache);
  const damaged = Buffer.from(intact).fill(7, intact.length - 9000, intact.length - 100);
  for (const bytes of [damaged, intact.subarray(0, -1001), Buffer.alloc(0)]) {
    fs.writeFileSync(cache, bytes);
    expect([told(), fs.readFileSync(cache).equals(bytes)]).toEqual([
      expect.stringContaining('would force-push'),
      false,
    ]);
  }
  box.write(
    `${FOLDER}/block-force-push.cjs`,
    fs.readFileSync(GUARD, 'utf8').replace('would force-push (', 'WOULD FORCE-PUSH ('),
  );
  expect(told()).toContain('WOULD FORCE-PUSH');
});
