import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { withSlashes } from '../support/platform.ts';
import { bareRepositories, GUARD, GUARD_COMMAND, guardedRepositories, guardedRepository } from '../support/projects.ts';
import { sandbox, settings, USER } from '../support/sandbox.ts';

const MERGE = ['move', 'guard.sh', '--to', 'user', '--recursive', '--yes'];

const commandsIn = (box, file) =>
  Object.values(box.exists(file) ? (box.readJson(file).hooks ?? {}) : {}).flatMap((groups) =>
    groups.flatMap((group) => group.hooks.map((hook) => hook.command)),
  );
const projectCommands = (box, name) => commandsIn(box, `project/${name}/.claude/settings.json`);

describe('list --recursive', () => {
  test('names the start directory in words', () => {
    const box = sandbox({ 'project/.claude/settings.json': settings(['Stop', 'sleep 1']) });
    expect(box.run(['list', '--recursive']).stdout).toContain('1 project\n  this folder\n');
  });

  test('puts the hooks that only one project has under its name', () => {
    const box = sandbox({
      ...guardedRepositories(['a', 'b']),
      'project/c/.claude/settings.json': settings(['Stop', 'sleep 1'], ['Stop', 'sync']),
    });
    expect(box.run(['list', '--recursive']).stdout).toContain('  a, b\n\nOnly in c\n  sleep 1  Stop\n  sync  Stop\n');
  });

  test('shows which projects have which version of a hook, and which have none', () => {
    const box = sandbox({
      ...guardedRepositories(['a', 'team/b']),
      ...guardedRepository('c', { command: `sh ${GUARD_COMMAND}` }),
      ...guardedRepository('d', { words: 'other\n' }),
      ...bareRepositories(['e', '.vim/plugin', 'a/node_modules/x']),
      'project/a/submodule/.git': 'gitdir: ../.git/modules/submodule\n',
      'project/f/.claude/settings.json': '{ "hooks": ',
    });
    const { stdout } = box.run(['list', '--recursive']);
    expect(stdout).toContain(
      'guard.sh  PreToolUse  4 projects, 2 versions\n  version 1  a, c, team/b\n  version 2  d\n',
    );
    expect(stdout).toContain('None\n  e, f\n');
    expect(stdout).toContain('Claude Code ignores f/.claude/settings.json');
    const { projects, hooks } = box.json(['list', '--recursive']);
    expect(projects).toHaveLength(6);
    expect(hooks.at(-1)).toMatchObject({ name: 'guard.sh', project: box.at('project/d'), version: 2 });
    expect(box.json(['list', 'Stop', '--recursive']).hooks).toEqual([]);
  });
});

describe('move --to user --recursive', () => {
  test('makes one working hook of equal copies, however they are spelled, and one undo takes it back', () => {
    const box = sandbox({
      ...guardedRepositories(['a', 'b', 'c']),
      ...guardedRepository('d', { command: '.claude/hooks/guard.sh' }),
      ...guardedRepository('e', { command: `sh ${GUARD_COMMAND}` }),
    });
    const before = box.snapshot();
    const { status, stdout } = box.run(MERGE);
    expect(status).toBe(0);
    expect(stdout).toContain('to user scope, in 5 projects');
    expect(stdout).toContain('.claude/hooks/guard.sh in a, b, c, d and e');
    const [command, ...others] = commandsIn(box, USER);
    expect(others).toEqual([]);
    expect(box.spawn('sh', ['-c', command]).stdout).toBe('ran\n');
    for (const name of 'abcde') {
      expect(projectCommands(box, name)).toEqual([]);
      expect(box.exists(`project/${name}/.claude/hooks`)).toBe(false);
    }
    expect(box.json(['undo', '--yes']).notes).toEqual([
      expect.stringMatching(/hook "guard.sh" at \S+ will stop running/),
      expect.stringMatching(/taken out of a.\.claude.settings.json, .* is put back, and runs there as before/),
    ]);
    expect(box.snapshot()).toEqual(before);
  });

  test('scripts that are respelled on the way still count as one', () => {
    const script = '#!/bin/sh\ncat "$CLAUDE_PROJECT_DIR/.claude/hooks/words.txt"\n';
    const box = sandbox({
      ...guardedRepositories(['a', 'b'], { script }),
      ...guardedRepository('c', { script, command: `sh ${GUARD_COMMAND}` }),
    });
    expect(box.run(MERGE).status).toBe(0);
    expect(commandsIn(box, USER).map((command) => box.spawn('sh', ['-c', command]).stdout)).toEqual(['ran\n']);
    expect(box.exists('project/c/.claude/hooks')).toBe(false);
  });

  test.each([
    ['its script', { script: `${GUARD}echo more\n` }, '+echo more'],
    ['a file that its script reads', { words: 'other\n' }, '+other'],
    ['its matcher', { matcher: 'Edit' }, '+    "matcher": "Edit",'],
    ['its arguments', { command: `${GUARD_COMMAND} --strict` }, 'guard.sh --strict'],
  ])('a copy that differs in %s stays, with its diff, even if it comes first', (_, options, line) => {
    const box = sandbox({ ...guardedRepository('a', options), ...guardedRepositories(['b', 'c']) });
    const { status, stdout } = box.run(MERGE);
    expect(status).toBe(1);
    expect(stdout).toMatch(/stays in a\. It differs from the copy in b and c\./);
    expect(stdout).toContain(line);
    expect(projectCommands(box, 'a')).toHaveLength(1);
    expect(box.exists('project/a/.claude/hooks/words.txt')).toBe(true);
    expect(box.read('home/.claude/hooks/guard.sh')).toBe(GUARD);
    expect(commandsIn(box, USER)).toHaveLength(1);
  });

  test('with no commonest version nothing moves, until the user has one of them', () => {
    const box = sandbox({ ...guardedRepositories(['a', 'b']), ...guardedRepositories(['c', 'd'], { words: 'new\n' }) });
    const before = box.snapshot();
    expect(box.run(MERGE).stdout).toContain('No version is the commonest');
    expect(box.snapshot()).toEqual(before);

    box.run(['move', 'guard.sh', '--to', 'user', '--yes', '-C', 'c']);
    const { skipped } = box.json(MERGE);
    expect(skipped.map(({ project }) => project)).toEqual([box.at('project/a'), box.at('project/b')]);
    expect(skipped[0].diff).toContain('-new\n+ran');
    expect(box.exists('project/d/.claude/hooks')).toBe(false);
    expect(commandsIn(box, USER)).toHaveLength(1);
  });

  test('an original that its project still names is kept', () => {
    const box = sandbox({
      ...guardedRepositories(['a', 'b']),
      'project/b/Makefile': 'check:\n\t.claude/hooks/guard.sh\n',
    });
    expect(box.run(MERGE).stdout).toMatch(/b: The originals of .* stay, because Makefile refers to them/);
    expect(['a', 'b'].map((name) => box.exists(`project/${name}/.claude/hooks/words.txt`))).toEqual([false, true]);
  });

  test('copies that are tied to their projects stay, and the reason is given once', () => {
    const script = '#!/bin/sh\n. "$CLAUDE_PROJECT_DIR/tools/env.sh"\n';
    const box = sandbox({
      ...guardedRepositories(['a', 'b'], { script }),
      'project/a/tools/env.sh': 'x=1\n',
      'project/b/tools/env.sh': 'x=2\n',
    });
    const before = box.snapshot();
    const { status, stdout } = box.run(MERGE);
    expect(status).toBe(1);
    expect(stdout).toContain('stays in a and b.');
    expect(box.snapshot()).toEqual(before);
  });

  test('a name that no project has is an error', () => {
    const { status, stderr } = sandbox(guardedRepositories(['a'])).run(['move', 'gard.sh', '--to', 'user', '-r']);
    expect(status).toBe(2);
    expect(stderr).toContain('Did you mean guard.sh?');
  });

  test('--to local moves each hook within its own project', () => {
    const box = sandbox(guardedRepositories(['a', 'b']));
    expect(box.run(['move', '--from', 'project', '--to', 'local', '-r', '--yes']).status).toBe(0);
    for (const name of 'ab') expect(commandsIn(box, `project/${name}/.claude/settings.local.json`)).toHaveLength(1);
  });
});

describe('install and uninstall --recursive', () => {
  const installedIn = (box) => new Set(box.json(['list', '-r']).hooks.map(({ project }) => project)).size;

  test.each(['project', 'local'])('in %s scope they reach every repository, and leave nothing behind', (scope) => {
    const box = sandbox({
      ...bareRepositories(['a', 'b', 'team/c']),
      'project/b/.claude/settings.json': { model: 'x' },
    });
    box.run(['install', 'command-log', '-g', '--yes']);
    const before = box.snapshot();
    const install = ['install', 'command-log', '--scope', scope, '--recursive', '--yes'];
    expect(box.run(install)).toMatchObject({ status: 0, stderr: '' });
    expect(installedIn(box)).toBe(3);
    expect(box.json(install).changes).toEqual([]);
    expect(box.run(['uninstall', 'command-log', '--recursive', '--yes']).status).toBe(0);
    const isOutsideGit = ([name]) => !withSlashes(name).includes('.git/info');
    expect(Object.entries(box.snapshot()).filter(isOutsideGit)).toEqual(Object.entries(before));
    box.run(['undo', '--yes']);
    expect(installedIn(box)).toBe(3);
    box.run(['undo', '--yes']);
    expect(box.snapshot()).toEqual(before);
  });

  test('a first install, with no receipts yet, reaches every repository', () => {
    const box = sandbox(bareRepositories(['a', 'b', 'c']));
    expect(box.run(['install', 'block-force-push', '--scope', 'local', '-r', '--yes']).status).toBe(0);
    expect(installedIn(box)).toBe(3);
  });

  test('a project that cannot be written is skipped, and the others go on', () => {
    const box = sandbox({
      ...bareRepositories(['a']),
      'project/b/.claude/settings.json': '{ "hooks": ',
      'project/c/.claude/settings.json': settings(),
    });
    fs.chmodSync(box.at('project/c/.claude/settings.json'), 0o444);
    const { status, stdout } = box.run(['install', 'block-force-push', '--scope', 'project', '-r', '--yes']);
    expect(status).toBe(1);
    expect(stdout).toMatch(/! b is skipped\. .*\n! c is skipped\. .*read-only/);
    expect(installedIn(box)).toBe(1);
  });

  test('projects that share their settings by a link get the hook once', () => {
    const box = sandbox({ ...bareRepositories(['b']), 'project/a/.claude/settings.json': {} });
    fs.symlinkSync(box.at('project/a/.claude'), box.at('project/b/.claude'));
    const single = sandbox();
    single.run(['install', 'block-force-push', '--scope', 'project', '--yes']);
    expect(box.run(['install', 'block-force-push', '--scope', 'project', '-r', '--yes']).status).toBe(0);
    expect(box.readJson('project/a/.claude/settings.json')).toEqual(single.readJson('project/.claude/settings.json'));
  });

  test.each([
    [['install', 'notify', '-g'], 'is for project and local scope'],
    [['install', 'lint', '--set', 'nonsense=1'], 'nonsense'],
    [['uninstall', 'lnit'], 'lint'],
    [['install', 'lint', '-C', 'empty'], 'There is no project in'],
  ])('%j is refused as a whole', (args, message) => {
    const box = sandbox({ ...bareRepositories(['a', 'b']), 'project/empty/file': '' });
    expect(box.run([...args, '-r', '--yes'])).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});

test("import --recursive puts a team's hook into every repository, and updates it but for a local edit", () => {
  const script = 'project/team-hooks/hooks/guard.sh';
  const box = sandbox({
    ...bareRepositories(['a', 'b', 'c', 'team-hooks']),
    'project/team-hooks/.claude-plugin/plugin.json': { name: 'team' },
    'project/team-hooks/hooks/hooks.json': settings(['Stop', '"${CLAUDE_PLUGIN_ROOT}"/hooks/guard.sh']),
    [script]: '#!/bin/sh\necho one\n',
  });
  const before = box.snapshot();
  const importAll = () => box.run(['import', 'team-hooks', '--scope', 'project', '--recursive', '--yes']);
  const runHooks = () =>
    ['a', 'b', 'c'].map((name) => {
      const env = { CLAUDE_PROJECT_DIR: box.at(`project/${name}`) };
      return box.spawn('sh', ['-c', projectCommands(box, name).join(';')], { env }).stdout.trim();
    });
  expect(importAll()).toMatchObject({ status: 0, stdout: expect.stringContaining('in 3 projects') });
  expect(runHooks()).toEqual(['one', 'one', 'one']);
  box.run(['undo', '--yes']);
  expect(box.snapshot()).toEqual(before);

  importAll();
  const copy = Object.keys(box.snapshot()).find((name) => name.startsWith('project/b/') && name.endsWith('guard.sh'));
  box.write(copy, '#!/bin/sh\necho mine\n');
  box.write(script, '#!/bin/sh\necho two\n');
  expect(importAll()).toMatchObject({ status: 1, stdout: expect.stringContaining('is not updated in b.') });
  expect(runHooks()).toEqual(['two', 'mine', 'two']);
});

describe('a hook with several files, beside its imported copies', () => {
  const setUp = (library) => {
    const box = sandbox({
      ...bareRepositories(['a', 'b', 'c']),
      'project/a/.claude/settings.json': settings(['Stop', 'sh "$CLAUDE_PROJECT_DIR"/.claude/hooks/greet.sh']),
      'project/a/.claude/hooks/greet.sh': 'here=$(dirname "$0")\n. "$here/lib/words.sh"\n',
      'project/a/.claude/hooks/lib/words.sh': library,
    });
    box.run(['export', '-C', 'a', '--from', 'project', '--to', box.at('team'), '--yes', '--force']);
    for (const name of ['b', 'c']) box.run(['import', box.at('team'), '-C', name, '--scope', 'project', '--yes']);
    return box;
  };
  const merge = ['move', 'greet.sh', '--to', 'user', '--recursive', '--yes'];

  test.each([
    ['at once', []],
    ['after one of them', ['b']],
  ])('is one version, and becomes one user hook: %s', (_, first) => {
    const box = setUp('echo hello\n');
    expect(box.run(['list', '-r']).stdout).toContain('greet.sh  Stop  3 projects\n');
    for (const name of first) box.run(['move', 'greet.sh', '--to', 'user', '-C', name, '--yes']);
    expect(box.run(merge).status).toBe(0);
    expect(['a', 'b', 'c'].flatMap((name) => projectCommands(box, name))).toEqual([]);
    expect(commandsIn(box, USER).map((command) => box.spawn('sh', ['-c', command]).stdout)).toEqual(['hello\n']);
  });

  test('is another version if it reaches out of its folder', () => {
    expect(setUp('date > "$here/../last-run"\n').run(['list', '-r']).stdout).toContain('3 projects, 2 versions');
  });
});

test('an undo keeps a script that a hook in one of the projects has come to use', () => {
  const box = sandbox({ ...bareRepositories(['a', 'b']), ...guardedRepositories(['source']) });
  box.run(['import', 'source', '--scope', 'project', '--recursive', '--yes']);
  box.write('project/b/.claude/settings.local.json', settings(['Stop', GUARD_COMMAND]));
  expect(box.run(['undo', '--yes']).stdout).toContain('because another hook uses it');
  expect(projectCommands(box, 'b')).toEqual([]);
  expect(box.exists('project/b/.claude/hooks/guard.sh')).toBe(true);
});

test('a project that is skipped for want of an option is told how to give one', () => {
  const box = sandbox({
    'project/a/.claude/settings.json': {},
    'project/a/package.json': { scripts: { test: 'node --test' } },
    'project/b/.claude/settings.json': {},
  });
  const { stdout } = box.run(['install', 'check-on-stop', '--scope', 'project', '--recursive', '--dry-run']);
  expect(stdout).toMatch(/! b is skipped\. .* Give an option with --set KEY=VALUE\./);
});
