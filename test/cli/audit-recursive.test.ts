import fs from 'node:fs';
import { expect, test } from 'vitest';
import { skipWithoutSymlinks, withSlashes } from '../support/platform.ts';
import { sandbox, settings, USER } from '../support/sandbox.ts';

const MISCASED = settings(['PostToolUse', 'echo a', 'bash']);
const inFolder = (folder, content) => ({ [`project/${folder}/.claude/settings.json`]: content });
const found = (box) =>
  box
    .json(['audit', '--recursive'])
    .findings.map(({ code, project }) => [code, project && withSlashes(project.replace(box.at('project/'), ''))]);

test("each project is audited, and the user's findings come once", () => {
  const box = sandbox({
    [USER]: settings(['Stop', 'echo u', 'Bash']),
    ...inFolder('a', MISCASED),
    ...inFolder('a/nested', settings(['Stop', 'echo u'])),
    ...inFolder('a/node_modules/x', MISCASED),
    ...inFolder('b', {}),
  });
  fs.symlinkSync('..', box.at('project/b/loop'));
  expect(found(box)).toEqual([
    ['matcher-ignored', undefined],
    ['matcher-wrong-case', '/a'],
    ['duplicate-redundant', '/a/nested'],
  ]);
  expect(box.run(['audit', '-r']).stdout).toMatch(
    /── a\n\na\/\.claude\/settings\.json:5:20.*1 error and 2 warnings in 3 projects/s,
  );
});

test('a symlinked .claude makes a project, and the home folder is none', () => {
  skipWithoutSymlinks();
  const box = sandbox({ [USER]: {}, 'dots/settings.json': MISCASED, 'home/code/x': '' });
  fs.symlinkSync(box.at('dots'), box.at('home/code/.claude'));
  expect(box.run(['audit', '-r'], { cwd: 'home' }).stdout).toContain('1 error in 1 project.');
});

test('a hook in three projects is a candidate for user scope, unless their scripts differ', () => {
  const hooks = settings(['Stop', 'echo a'], ['Setup', '"$CLAUDE_PROJECT_DIR"/x.sh']);
  const files = ['a', 'b', 'c'].map((name) => ({
    ...inFolder(name, hooks),
    [`project/${name}/x.sh`]: `#!/bin/sh\necho ${name}\n`,
  }));
  expect(sandbox(Object.assign({}, ...files)).json(['audit', '-r']).findings).toMatchObject([
    {
      code: 'repeated-in-projects',
      severity: 'hint',
      message: expect.stringMatching(/Stop hook echo a is the same in 3 projects: a, b and c\..*--to user/),
    },
  ]);
});

test('each repeated hook is named, also where they share an entry', () => {
  const names = ['one.sh', 'two.sh', 'three.sh', 'four.sh', 'five.sh'];
  const hooks = settings(...names.map((name) => ['Stop', `sh "$CLAUDE_PROJECT_DIR"/.claude/hooks/${name}`]));
  const files = ['a', 'b', 'c'].flatMap((folder) => [
    inFolder(folder, hooks),
    ...names.map((name) => ({ [`project/${folder}/.claude/hooks/${name}`]: 'true\n' })),
  ]);
  const { stdout } = sandbox(Object.assign({}, ...files)).run(['audit', '-r']);
  for (const name of names) expect(stdout).toContain(name);
});

test("a plugin's repository needs no .claude, and a marketplace's plugins are audited once", () => {
  const faulty = settings(['Stop', 'sh "${CLAUDE_PLUGIN_ROOT}/gone.sh"']);
  const box = sandbox({
    'project/bare/hooks/hooks.json': faulty,
    'project/market/.claude-plugin/marketplace.json': { plugins: [{ name: 'p', source: './plugins/p' }] },
    'project/market/plugins/p/.claude-plugin/plugin.json': { name: 'p' },
    'project/market/plugins/p/hooks/hooks.json': faulty,
    'project/web/src/hooks/use-name.ts': '',
    'project/.other-tool/plugin/hooks/hooks.json': faulty,
  });
  expect(found(box)).toEqual([
    ['script-missing', '/bare'],
    ['script-missing', '/market'],
  ]);
  expect(box.run(['audit', '-r']).stdout).toContain('2 errors in 2 projects');
});

test('--fix repairs every project as one change', () => {
  const box = sandbox({ [USER]: '{"model":"a",}', ...inFolder('a', MISCASED), ...inFolder('b', MISCASED) });
  const before = box.snapshot();
  const { changes, findings, notes } = box.json(['audit', '-r', '--fix', '--yes']);
  expect([changes.length, findings]).toEqual([3, []]);
  expect(notes).toContainEqual(expect.stringMatching(/^a and b: Starts to run/));
  box.run(['undo', '--yes']);
  expect(box.snapshot()).toEqual(before);
});
