import { expect, test } from 'vitest';
import { lint } from '../../../src/catalogue/lint/definition.ts';
import { sandbox } from '../../support/sandbox.ts';
import { OWN } from './support.ts';

const defaults = Object.fromEntries(Object.entries(lint.options).map(([name, option]) => [name, option.default]));

test("allows a project's tools in project and local scope only", () => {
  expect(['user', 'project', 'local'].map(lint.scopeArguments)).toEqual([[], [OWN], [OWN]]);
});

test('objects to options that cannot work', () => {
  expect(lint.validateOptions(defaults)).toBeUndefined();
  expect(lint.validateOptions({ ...defaults, glob: '*.{js' })).toContain('unbalanced');
  expect(lint.validateOptions({ ...defaults, timeout: '0' })).toContain('timeout');
  expect(lint.validateOptions({ ...defaults, command: `sh -c 'cat {file}'` })).toContain('outside quotes');
});

test('says which checkers were found', () => {
  const box = sandbox({
    'bin/php': '#!/bin/sh',
    'project/biome.json': '{}',
    'project/eslint.config.js': '',
    'project/node_modules/eslint/bin/eslint.js': '',
  });
  const host = box.host('project', { PATH: box.at('bin') });
  expect(lint.advice({ host, scope: 'project', options: defaults })).toEqual([
    'Syntax checkers found: JavaScript, JSON, PHP (php).',
    'Linters found: ESLint.',
    'Not found, so not checked: TypeScript, Python (python3), shell (bash), Ruby (ruby), Go (gofmt), Rust (rustfmt).',
    'Configured here but not installed: Biome.',
  ]);
  const forUser = JSON.stringify(lint.advice({ host, scope: 'user', options: defaults }));
  expect(forUser).toContain('project-tools=true');
  expect(forUser).not.toContain('Linters found');
  const options = { ...defaults, command: 'prettier --write' };
  expect(lint.advice({ host, scope: 'project', options })[1]).toContain('prettier was not found');
});
