// The fixtures were written by the release that introduced each format. Every later release must open them unchanged.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { PROJECT, sandbox, settings, USER } from '../support/sandbox.ts';

const FIXTURES = path.join(import.meta.dirname, '../fixtures/formats');
const STATE = 'home/.local/state/hookrack';
const DISABLED = 'project/.claude/settings.disabled.json';
const SCRIPT = 'home/.claude/hooks/hookrack/notify.cjs';

const fixture = (name) => fs.readFileSync(path.join(FIXTURES, name), 'utf8');
const place = (box, name, file) => box.write(file, fixture(name).replaceAll('/ROOT', box.root));

/** A machine on which one hook was disabled and another moved to user scope. */
function journalled(journal = 'journal-v1') {
  const box = sandbox();
  for (const name of fs.readdirSync(path.join(FIXTURES, journal), { recursive: true })) {
    if (name.includes('.')) place(box, `${journal}/${name}`, `${STATE}/journal/${name}`);
  }
  place(box, 'disabled-v1/settings.disabled.json', DISABLED);
  place(box, `${journal}/2/1.after`, USER);
  place(box, `${journal}/2/2.after`, PROJECT);
  return box;
}

test.each([1, 2])('journal format %i lists and undoes', (version) => {
  const box = journalled(`journal-v${version}`);
  expect(box.json(['history']).entries.map(({ title, changes }) => [title.split(' ')[0], changes.length])).toEqual([
    ['Move', 4],
    ['Disable', 2],
  ]);
  for (const _ of [1, 2]) expect(box.run(['undo', '--yes']).stderr).toBe('');
  expect(box.read(PROJECT)).toBe(fixture('journal-v1/1/1.before'));
  expect(box.spawn(box.at('project/.claude/hooks/a.sh'), []).stdout).toBe('ran\n');
});

test('disabled-hooks format 1 lists and enables in place', () => {
  const box = sandbox({
    [PROJECT]: fixture('journal-v1/1/1.after'),
    [DISABLED]: fixture('disabled-v1/settings.disabled.json'),
  });
  box.run(['enable', box.json(['list']).hooks.find(({ status }) => status === 'disabled').id, '--yes']);
  expect(box.read(PROJECT)).toBe(fixture('journal-v1/1/1.before'));
});

test('the journal keeps a script that goes into many projects once, and can restore every copy', () => {
  const projects = ['a', 'b', 'c'];
  const box = sandbox(Object.fromEntries(projects.map((name) => [`project/${name}/.claude/settings.json`, {}])));
  const scripts = projects.map((name) => `project/${name}/.claude/hooks/hookrack/format.cjs`);
  box.json(['install', 'format', '--scope', 'project', '--recursive', '--yes']);
  const script = box.read(scripts[0]);
  box.json(['uninstall', 'format', '--recursive', '--yes']);
  expect(scripts.filter(box.exists)).toEqual([]);
  for (const id of [1, 2]) {
    const copies = Object.values(box.readJson(`${STATE}/journal/${id}/scripts.json`));
    expect(copies.filter((copy) => copy === Buffer.from(script).toString('base64'))).toHaveLength(1);
  }
  box.json(['undo', '--yes']);
  expect(scripts.map((file) => box.read(file) === script)).toEqual([true, true, true]);
});

test('a template installed with receipt format 1 updates in place, and uninstalls whole', () => {
  const box = sandbox({ [USER]: fixture('install-v1/settings.json'), [SCRIPT]: fixture('install-v1/notify.cjs') });
  place(box, 'install-v1/receipts.json', `${STATE}/receipts.json`);
  const installed = () => box.json(['templates', 'notify']).templates[0].installed;
  expect(installed()).toMatchObject([{ state: 'outdated', options: { events: 'stop' } }]);
  box.run(['install', 'notify', '-g', '--yes']);
  expect(installed()).toMatchObject([{ state: 'current', options: { events: 'stop' } }]);
  box.run(['uninstall', 'notify', '--yes']);
  expect([box.readJson(USER), box.exists(SCRIPT)]).toEqual([{}, false]);
});

test('hookrack.json format 1 accepts its findings and runs its cases', () => {
  const box = sandbox({
    [PROJECT]: fixture('hookrack-v1/settings.json'),
    'project/.claude/hookrack.json': fixture('hookrack-v1/hookrack.json'),
    'project/guard.sh': '#!/bin/sh\n! grep -q "rm -rf" || { echo no >&2; exit 2; }\n',
  });
  expect(box.json(['audit'])).toMatchObject({ findings: [], accepted: [{ reason: 'Each worktree has its own' }] });
  box.run(['edit', 'guard.sh', '--timeout', '5', '--yes']);
  expect(box.json(['audit']).findings).toEqual([]);
  expect(box.json(['test', '--cases', '--yes'])).toMatchObject({ passed: 2, missed: 0 });
});

test.each([
  ['newer', '{"version": 99, "hooks": []}', /newer hookrack/],
  ['damaged', '{"version": 1, "hooks": [', /damaged/],
  ['misshapen', '{"version": 1, "hooks": [5]}', /damaged/],
])('a %s file is named and left alone', (_, text, message) => {
  const box = journalled();
  const files = [DISABLED, `${STATE}/journal/2/entry.json`, `${STATE}/receipts.json`];
  for (const file of files) box.write(file, text);
  box.write(PROJECT, settings(['Stop', 'echo a']));
  const { id } = box.json(['list', '--scope', 'project']).hooks[0];
  expect(box.run(['list']).stderr).toMatch(message);
  expect(box.run(['history']).stdout).toMatch(message);
  for (const args of [['disable', id], ['undo'], ['install', 'lint']]) {
    expect(box.run([...args, '--yes'])).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  }
  expect(box.run(['remove', id, '--yes']).status).toBe(0);
  expect(files.map(box.read)).toEqual([text, text, text]);
});
