// With stand-ins for the formatters. formatters.slow.test.ts has the real ones.
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { PROJECT } from '../../support/sandbox.ts';
import { formatProject, untouched } from './support.ts';

/** The project's own gofmt, which writes everything in capitals unless it is given another script. */
const withGofmt = (script = 'tr a-z A-Z', files = {}) =>
  formatProject({ 'node_modules/.bin/gofmt': `#!/bin/sh\n${script}\n`, ...files });

test('shows Claude the lines that changed, or names them if they are many', () => {
  const box = withGofmt();
  const told = (text) => JSON.parse(box.format('a.go', text).stdout).hookSpecificOutput.additionalContext;
  expect(told('A\nb\nC\nd\nE\n')).toBe(`gofmt formatted ${box.at('project/a.go')}. Lines 2 to 4 now read:\nB\nC\nD`);
  expect(told('a\n'.repeat(2000))).toMatch(/Lines 1 to 2000 changed, so read the file before you edit there\.$/);
});

test('does not write a file that is formatted already, and keeps the mode of one that is not', () => {
  const box = withGofmt(undefined, { 'a.go': 'A\n' });
  const file = box.at('project/a.go');
  fs.chmodSync(file, 0o750);
  const { mtimeMs } = fs.statSync(file);
  expect([box.format('a.go'), fs.statSync(file).mtimeMs]).toEqual([untouched('A\n'), mtimeMs]);
  expect([box.format('a.go', 'b\n').text, fs.statSync(file).mode & 0o777]).toEqual(['B\n', 0o750]);
});

test.each([
  ['prints nothing', 'true', 'a\n'],
  ['fails after printing half', 'echo A; exit 1', 'a\n'],
  ['is overtaken by another write', 'echo A; echo newer > a.go', 'newer\n'],
])('loses nothing when the formatter %s', (_, script, expected) => {
  expect(withGofmt(script).format('a.go', 'a\n')).toMatchObject({ status: 0, text: expected });
});

test('tells the person, and not Claude, when the formatter fails', () => {
  const { stdout } = withGofmt('printf "\\033[1mout of\\nmemory" >&2; exit 3').format('a.go', 'a\n');
  expect(JSON.parse(stdout)).toEqual({
    systemMessage: expect.stringMatching(/gofmt could not format .*a\.go: .*out of memory$/),
  });
});

test('leaves alone another encoding, a file outside the project, and everything while hooks are silenced', () => {
  const box = withGofmt();
  const latin1 = Buffer.from('café\n', 'latin1');
  box.format('a.go', latin1);
  expect(fs.readFileSync(box.at('project/a.go'))).toEqual(latin1);
  box.write('home/b.go', 'a\n');
  fs.symlinkSync(box.at('home/b.go'), box.at('project/link.go'));
  expect([box.format('../home/b.go'), box.format('link.go')]).toEqual([untouched('a\n'), untouched('a\n')]);
  expect(box.format('c.go', 'a\n', ['--own-project'], { HOOKS_ENABLED: 'false' })).toEqual(untouched('a\n'));
});

test("in user scope, a repository's own program does not run", () => {
  const box = withGofmt('touch "$HOME/ran"');
  box.format('a.go', 'package a\n', [], { PATH: `${box.at('project/node_modules/.bin')}:${box.env.PATH}` });
  expect(box.exists('home/ran')).toBe(false);
});

// No registry that the tests may use has these two, so only the way they are started is checked.
describe('PHP', () => {
  const RECORDER = '#!/bin/sh\nfor file; do :; done\necho "$@" > "$file"\n';

  test('PHP-CS-Fixer is kept to the files that its configuration finds', () => {
    const box = formatProject({ '.php-cs-fixer.dist.php': '', 'vendor/bin/php-cs-fixer': RECORDER });
    expect(box.format('a.php', '<?php').text).toMatch(
      /^fix --config=.*\.dist\.php --path-mode=intersection --using-cache=no/,
    );
    expect(box.format('a.php', '<?php', [])).toEqual(untouched('<?php'));
  });

  test('Pint is not given what pint.json leaves out, or a Blade template', () => {
    const settings = { exclude: ['legacy'], notPath: ['app/Old.php'], notName: ['*-gen.php'] };
    const box = formatProject({ 'pint.json': settings, 'vendor/bin/pint': RECORDER });
    expect(box.format('app/New.php', '<?php').text).toBe(`--no-interaction ${box.at('project/app/New.php')}\n`);
    for (const name of ['legacy/A.php', 'app/Old.php', 'a-gen.php', 'a.blade.php', 'storage/a.php']) {
      expect(box.format(name, '<?php'), name).toEqual(untouched('<?php'));
    }
  });

  test('Pint is not given what it leaves out by itself, or what lies outside `in`', () => {
    const box = formatProject({ 'pint.json': { in: ['./app'] }, 'vendor/bin/pint': RECORDER });
    expect(box.format('app/New.php', '<?php').text).toContain('--no-interaction');
    for (const name of ['tests/A.php', 'app/build/A.php', 'app/_ide_helper.php', 'app/.meta.php', 'app/.old/A.php']) {
      expect(box.format(name, '<?php'), name).toEqual(untouched('<?php'));
    }
  });
});

describe('beside lint', () => {
  /** lint's command fails on a small letter, and notes each text that it saw. */
  function installed(formatter) {
    const box = withGofmt(formatter, { 'a.go': 'a\n', 'check.sh': '#!/bin/sh\ncat "$1" >> seen; ! grep a "$1"\n' });
    box.run(['install', 'lint', 'format', '--yes', '--set', 'command=./check.sh']);
    const commands = box
      .readJson(PROJECT)
      .hooks.PostToolUse.flatMap(({ hooks }) => hooks.map(({ command }) => command));
    const start = (name) =>
      box.start(
        commands.find((command) => command.includes(`${name}.cjs`)),
        'a.go',
      );
    return { ...box, start };
  }

  test('lint waits for a formatter that starts late and is slow, after each edit', async () => {
    const box = installed('sleep 0.2; tr a-z A-Z');
    for (const text of ['a\n', 'ba\n']) {
      box.write('project/a.go', text);
      const [lint] = await Promise.all([box.start('lint'), sleep(150).then(() => box.start('format'))]);
      expect(lint).toEqual({ status: 0, stderr: '' });
    }
    expect(box.read('project/seen')).toBe('A\nBA\n');
  });

  test('lint checks the file as it is when the formatter fails', async () => {
    const box = installed('exit 1');
    const [lint] = await Promise.all([box.start('lint'), box.start('format')]);
    expect(lint.status).toBe(2);
  });

  test('lint checks again if format ran although no settings file names it', async () => {
    const box = installed('touch started; sleep 0.3; tr a-z A-Z');
    box.write(PROJECT, {});
    const format = box.start('format');
    while (!box.exists('project/started')) await sleep(10);
    const [lint] = await Promise.all([box.start('lint'), format]);
    expect([lint.status, box.read('project/seen')]).toEqual([0, expect.stringMatching(/A\n$/)]);
  });
});

test('the install plan and `hookrack test` say which formatters are found', () => {
  const box = withGofmt(undefined, { 'go.mod': '', '.prettierrc': '{}', 'a.js': 'a' });
  const { stdout } = box.run(['install', 'format', '--yes']);
  expect(stdout).toContain('Formatters found: gofmt.');
  expect(stdout).toContain('Configured here but not installed: Prettier.');
  expect(box.run(['test', 'format', '--yes']).stdout).toContain('Formatters ready in this project: gofmt');
  expect(box.run(['test', 'format', '--yes', '--file', 'a.js']).stdout).toContain(
    'uses Prettier, which is not installed',
  );
});
