import { expect, test } from 'vitest';
import { findTestCommand } from '../../../src/catalogue/check-on-stop/test-command.ts';
import { PROJECT, sandbox, settings } from '../../support/sandbox.ts';

const NPM = { 'package.json': { scripts: { test: 'vitest run' } } };
const inProject = (files) =>
  sandbox(Object.fromEntries(Object.entries(files).map(([name, content]) => [`project/${name}`, content])));
const install = (box, ...args) => box.run(['install', 'check-on-stop', '--yes', ...args]);

test.each([
  ['npm test', NPM],
  ['pnpm test', { ...NPM, 'pnpm-lock.yaml': '' }],
  ['bun run test', { ...NPM, 'bun.lock': '' }],
  ['yarn test', { 'package.json': { ...NPM['package.json'], packageManager: 'yarn@4.1.0' }, 'pnpm-lock.yaml': '' }],
  ['composer test', { 'package.json': '{', 'composer.json': { scripts: { test: ['phpunit'] } } }],
  ['make test', { Makefile: 'all:\ntest: all\n', 'go.mod': '' }],
  ['go test ./...', { Makefile: 'test := 1\n', 'go.mod': '' }],
  ['cargo test', { 'Cargo.toml': '' }],
  ['uv run pytest', { 'pyproject.toml': '[tool.pytest.ini_options]', 'uv.lock': '' }],
  [undefined, { 'package.json': { scripts: { test: 'echo "Error: no test specified" && exit 1' } } }],
  [undefined, { 'pyproject.toml': '[project]' }],
  ['.venv/bin/pytest', { 'pytest.ini': '', '.venv/bin/pytest': '' }],
  ['npm test -- --watchAll=false', { 'package.json': { scripts: { test: 'react-scripts test' } } }],
  ['yarn test --watch=false', { 'package.json': { scripts: { test: 'ng test' } }, 'yarn.lock': '' }],
  ['npm test', { 'package.json': { scripts: { test: 'ng test --no-watch' } } }],
  ['npm test', { 'package.json': { scripts: { test: 'jest --watchman' } } }],
  [undefined, { 'package.json': { scripts: { test: 'bun test --watch' } } }],
])('suggests %s', (command, files) => {
  expect(findTestCommand(inProject(files).at('project'))).toBe(command);
});

test.each(['project', 'local'])("takes the project's test script in %s scope, and audits clean", (scope) => {
  const box = inProject(NPM);
  box.write('bin/npm', '#!/bin/sh\necho 2 tests fail; exit 1\n');
  expect(install(box, '--scope', scope).stdout).toContain('`npm test` will run');
  expect(box.json(['audit']).findings).toEqual([]);
  for (const _ of ['once', 'again']) {
    expect(box.json(['test', 'check-on-stop', '--yes'])).toMatchObject({
      event: 'Stop',
      stdout: expect.stringContaining('2 tests fail'),
    });
  }
});

test('keeps a command that was chosen', () => {
  const box = inProject(NPM);
  install(box, '--set', 'command=make check');
  expect(install(box, '--set', 'retries=1').stdout).toContain('`make check` will run');
});

test.each([
  [{}, [], /needs a command/],
  [NPM, ['-g'], /needs a command/],
  [NPM, ['--set', 'retries=1.5'], /whole number/],
  [NPM, ['--set', 'timeout=600'], /at most 540/],
  [NPM, ['lint', '--set', 'command=npm test'], /each have an option "command"/],
])('refuses %j with %j', (files, args, message) => {
  expect(install(inProject(files), ...args)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});

test('can be tried before it is installed', () => {
  expect(sandbox().json(['test', 'check-on-stop']).stdout).toContain('1 test failed');
});

test.each([
  ['npm test >&2 || exit 2', true],
  ['pnpm -s typecheck', true],
  ['npx tsc --noEmit', true],
  ['./gradlew test', true],
  ['php artisan test', true],
  ['bundle exec rspec', true],
  ['npm run format', false],
  ['git checkout test', false],
  ['echo done', false],
])('notices the home-made gate %j: %s', (command, isNoticed) => {
  const box = inProject(NPM);
  box.write('project/gradlew', '#!/bin/sh\nexec java -jar wrapper.jar "$@"\n');
  box.write(PROJECT, settings(['Stop', command]));
  expect(install(box).stdout.includes('a hook of your own')).toBe(isNoticed);
});
