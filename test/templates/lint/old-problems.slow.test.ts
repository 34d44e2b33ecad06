// The person's own `command`, on a file that had a problem before the edit.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { findTool } from '../../support/tools.ts';
import { project, SILENT } from './support.ts';

const JS = { name: 'a.js', old: 'debugger;\n', harmless: 'export const a = 1;\n', harmful: 'if (a == 1) a();\n' };
const PYTHON = { name: 'a.py', old: 'import os\n', harmless: 'a = 1\n', harmful: 'print(absent)\n' };
const SHELL = { name: 'a.sh', old: 'cd /old\n', harmless: 'ls\n', harmful: 'echo $1\n' };
const C = { name: 'a.c', old: 'int a = old;\n', harmless: 'int b;\n', harmful: 'int c = absent;\n' };
const ESLINT = 'node node_modules/eslint/bin/eslint.js';
const CONFIGS = {
  'project/eslint.config.mjs': `export default [{ rules: { 'no-debugger': 'error', eqeqeq: 'error' } }];`,
  'project/biome.json': {},
};

test.for([
  [ESLINT, JS, 'no-debugger', 'eqeqeq'],
  [`node node_modules/prettier/bin/prettier.cjs --write {file} && ${ESLINT} {file}`, JS, 'no-debugger', 'eqeqeq'],
  ['node node_modules/@biomejs/biome/bin/biome lint', JS, 'noDebugger', 'Using == may be unsafe'],
  ['ruff check --no-cache --select F', PYTHON, 'F401', 'F821'],
  ['ruff check --no-cache --select F --output-format concise', PYTHON, 'F401', 'F821'],
  ['shellcheck -s sh', SHELL, 'SC2164 ', 'SC2086'],
  ['shellcheck -s sh -f gcc', SHELL, 'SC2164', 'SC2086'],
  ['gcc -fsyntax-only', C, '‘old’', 'absent'],
])('`%s` reports only what the edit introduced', ([written, file, oldProblem, newProblem], { skip }) => {
  const [program, ...rest] = written.split(' ');
  const command = [findTool(program) ?? skip(), ...rest].join(' ');
  const box = project(CONFIGS);
  for (const name of ['eslint', 'prettier', '@biomejs/biome']) box.link(name);
  const { name, old, harmless, harmful } = file;
  const edit = (before, after) => box.edit(`src/${name}`, before, after, [`--command=${command}`]);

  expect(edit(old, `\n${old}${harmless}`)).toEqual(SILENT);
  expect(edit(old + harmful, old)).toEqual(SILENT);
  const { status, stderr } = edit(old, old + harmful);
  expect([status, stderr]).toEqual([2, expect.stringContaining(newProblem)]);
  expect(stderr).not.toContain(oldProblem);
  expect(edit(harmless, old).stderr).toContain(oldProblem);
  expect(fs.readdirSync(box.at('project/src'))).toEqual([name]);
});

test.each([
  ['checks the whole project', 'grep -rn wrong src; : {file}; exit 1'],
  ['does not name the file', 'grep wrong {file}; exit 1'],
  ['passes over the copy', 'case {file} in *hookrack-*) exit 0 ;; esac; grep -Hn wrong {file}; exit 1'],
])('a command that %s has all its output reported', (_, command) => {
  const { stderr } = project().edit('src/a.txt', 'wrong 1\n', 'wrong 1\nwrong 2\n', [`--command=${command}`]);
  expect(stderr).toMatch(/wrong 1\n.*wrong 2/);
});
