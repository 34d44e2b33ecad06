import { expect, test } from 'vitest';
import { compileGlobList } from '../../../src/system/glob.ts';
import { commandLine } from '../../../src/system/project-tools/file-command.ts';
import { has, OWN, project, SILENT } from './support.ts';

const NAME = `-a b'c"$(touch ran)\`touch ran\`;*.txt`;
const PRINTS = { 'bin/check': '#!/bin/sh\nprintf "<%s>" "$@"; exit 1' };

test.each([
  ['check -x', '<-x><FILE>'],
  ['check {file} -x', '<FILE><-x>'],
  [`check "{file}" '{file}' --in={file}`, '<FILE><FILE><--in=FILE>'],
  ['check "$HOOKRACK_FILE" -x', '<FILE><-x>'],
])('gives `%s` the file as one argument', (command, expected) => {
  const box = project(PRINTS);
  const { status, stderr } = box.lint(NAME, '', [`--command=${command}`]);
  expect(status).toBe(2);
  expect(stderr.split('\n')[1]).toBe(expected.replaceAll('FILE', () => box.at('project', NAME)));
  expect(box.exists('project/ran')).toBe(false);
});

test("lets the project's formatter rewrite matching files, and no others", () => {
  const box = project({ 'project/node_modules/.bin/format': '#!/bin/sh\necho tidy > "$1"; echo done' });
  const args = [OWN, '--command=format', '--glob=*.{js,md}'];
  const names = ['src/a.md', 'a.json', '../home/a.md'];
  for (const name of names) expect(box.lint(name, '{', args)).toEqual(SILENT);
  expect(names.map((name) => box.read(`project/${name}`))).toEqual(['tidy\n', '{', '{']);
});

test('tells the person of a missing command, and checks syntax instead', () => {
  const box = project();
  expect(box.lint('a.json', '{}', ['--command=absent'])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/systemMessage.*not found/),
  });
  expect(box.lint('a.json', '{', ['--command=absent']).stderr).toContain('The JSON parser found');
});

const isInstalled = (command) => command.startsWith('node') || has(command.split(' ')[0]);

test.each(
  [
    'node nope.js',
    'node needs.cjs',
    'node needs.mjs',
    'python3 nope.py',
    'python3 needs.py',
    'ruby nope.rb',
    'ruby needs.rb',
    'perl nope.pl',
    'perl needs.pl',
    'php nope.php',
    'php needs.php',
    'sh nope.sh',
    'bash nope.sh',
    'awk -f nope.awk',
    'make nope',
  ].filter(isInstalled),
)('does not blame the file when `%s` cannot start', (command) => {
  const box = project({
    'project/needs.cjs': 'require("absent")',
    'project/needs.mjs': 'import "absent"',
    'project/needs.py': 'import absent',
    'project/needs.rb': 'require "absent"',
    'project/needs.pl': 'use Absent;',
    'project/needs.php': '<?php require "absent";',
  });
  const result = box.lint('a.txt', '', [`--command=${command}`]);
  expect(result).toMatchObject({ status: 0, stdout: expect.stringMatching(/systemMessage.*(nope|absent)/i) });
});

test('does not blame the file for a plugin that Prettier lacks', () => {
  const box = project({ 'bin/prettier': `#!/bin/sh\necho "[error] Cannot find package 'absent'" >&2; exit 2` });
  const result = box.lint('a.txt', '', ['--command=prettier']);
  expect(result).toMatchObject({ status: 0, stdout: expect.stringContaining('absent') });
});

test('blames the file for a module that the file itself asks for', () => {
  const result = project().lint('a.cjs', 'require("absent")', [`--command=${process.execPath}`]);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining('Cannot find module') });
});

test('gives up on a checker that hangs', () => {
  const box = project({ 'bin/check': '#!/bin/sh\nsleep 600 & wait' });
  const result = box.lint('a.txt', '', ['--command=check', '--timeout=0.2']);
  expect(result).toMatchObject({ status: 0, stdout: expect.stringContaining('more than 0.2 s') });
});

test('cuts long output to what Claude Code passes on, without colour codes', () => {
  const box = project({ 'bin/check': '#!/bin/sh\nprintf "\\033[31mfirst\\033[0m\\n"; seq 300000; exit 1' });
  const { status, stderr } = box.lint('a.txt', '', ['--command=check']);
  expect(status).toBe(2);
  expect(stderr).toMatch(/:\nfirst\n1\n.*more characters\)\n$/s);
  expect(stderr.length).toBeLessThan(10_000);
});

test('leaves out links and the earlier states of a progress line', () => {
  const output = String.raw`10%%\r100%%\r\n\033]8;;https://example.invalid\033\\rule\033]8;;\007\033(B\n`;
  const box = project({ 'bin/check': `#!/bin/sh\nprintf '${output}'; exit 1` });
  expect(box.lint('a.txt', '', ['--command=check']).stderr).toMatch(/:\n100%\nrule\n$/);
});

test.each([
  ['*.js', ['a.js', 'x/y/.a.js'], ['a.json', 'a.js/b']],
  ['*.{js,ts{,x}},*.md', ['a.tsx', 'a.ts', 'b/a.md'], ['a.jsx']],
  ['*.js *.ts', ['a.js', 'a.ts'], ['a.md']],
  ['src/**/*.ts lib/*.ts', ['src/a.ts', 'src/x/y/a.ts', 'lib/a.ts'], ['x/src/a.ts', 'lib/x/a.ts']],
  ['*.js, !dist/**, !*.min.js', ['a.js'], ['dist/x/a.js', 'a.min.js']],
  ['!vendor', ['a.php'], ['vendor/a.php', 'x/vendor/a.php']],
  ['./my docs/?.[ch]', ['my docs/a.c'], ['my docs/ab.c', 'my docs/a.o']],
  ['app/(shop)/\\[id\\]/*', ['app/(shop)/[id]/a.ts'], ['app/(shop)/i/a.ts']],
])('glob %s', (glob, matching, others) => {
  expect([...matching, ...others].filter(compileGlobList(glob))).toEqual(matching);
});

test.each([
  ["eslint --rule 'semi: 2' $HOOKRACK_FILE", 'eslint --rule "semi: 2" "%HOOKRACK_FILE%"'],
  ['check "${HOOKRACK_FILE}" "it\'s"', 'check "%HOOKRACK_FILE%" "it\'s"'],
  ["check '{file}'", 'check "%HOOKRACK_FILE%"'],
])('on Windows, %s reaches cmd.exe as %s', (command, expected) => {
  expect(commandLine(command, 'win32')).toBe(expected);
});
