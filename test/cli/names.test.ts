import fs from 'node:fs';
import { expect, test } from 'vitest';
import { LOCAL, PROJECT, sandbox, settings, USER } from '../support/sandbox.ts';

const SCRIPT = '#!/bin/sh\nexit 0\n';
const GUARD = '"$CLAUDE_PROJECT_DIR"/guard.sh';

function machine() {
  const box = sandbox({
    [USER]: settings(['PreToolUse', '~/guard.sh', 'Bash'], ['Stop', 'npm test']),
    [PROJECT]: settings(['PreToolUse', GUARD, 'Bash'], ['Stop', GUARD], ['Stop', '"$CLAUDE_PROJECT_DIR"/tidy.sh all']),
    'home/guard.sh': SCRIPT,
    'project/guard.sh': SCRIPT,
    'project/tidy.sh': SCRIPT,
  });
  return { box, hooks: box.json(['list']).hooks };
}

test('a hook is found by its name, or by the script that its name starts with', () => {
  const { box, hooks } = machine();
  expect(hooks.map(({ name }) => name)).toEqual(['guard.sh', 'guard.sh', 'npm test', 'guard.sh', 'tidy.sh all']);
  expect(box.json(['show', 'npm test']).id).toBe(hooks[2].id);
  expect(box.json(['show', 'tidy.sh']).id).toBe(hooks[4].id);
  expect(box.json(['explain', 'tidy.sh all']).hooks).toMatchObject([{ id: hooks[4].id }]);
  expect(box.json(['show', 'tidy']).error).toMatchObject({
    code: 'unknown-id',
    message: expect.stringContaining('mean tidy.sh all?'),
  });
  expect(box.json(['show', 'npm']).error.code).toBe('unknown-id');
});

test.each(['show', 'explain', 'edit', 'remove', 'disable', 'enable'])(
  '%s lists the hooks that share a name',
  (command) => {
    const { box, hooks } = machine();
    const { code, message } = box.json([command, 'guard.sh']).error;
    expect(code).toBe('ambiguous-id');
    expect(message).toContain(
      `${hooks[0].id} (user, PreToolUse Bash), ${hooks[1].id} (project, PreToolUse Bash) or ${hooks[3].id} (project, Stop)`,
    );
  },
);

test('--scope and --event narrow a name, and refuse a hook that they contradict', () => {
  const { box, hooks } = machine();
  const show = (...args) => box.json(['show', ...args]);
  expect(show('guard.sh', '--scope', 'user').id).toBe(hooks[0].id);
  expect(show('guard.sh', '--event', 'Stop').id).toBe(hooks[3].id);
  expect(show('guard.sh', '--scope', 'project', '--event', 'PreToolUse').id).toBe(hooks[1].id);
  expect(show('guard.sh', '--event', 'stop').error.code).toBe('unknown-event');

  const before = box.snapshot();
  const refuse = (...args) => box.json(['remove', ...args, '--yes']).error.code;
  expect(refuse('guard.sh', '--scope', 'local')).toBe('wrong-scope');
  expect(refuse('guard.sh', '-g', '--event', 'Stop')).toBe('wrong-event');
  expect(refuse(hooks[0].id, '--event', 'Stop')).toBe('wrong-event');
  expect(box.snapshot()).toEqual(before);
});

test('enable takes the one hook of that name that is off, and history has the names', () => {
  const { box } = machine();
  const before = box.snapshot();
  box.run(['disable', 'guard.sh', 'tidy.sh', '--event', 'Stop', '--yes']);
  box.run(['enable', 'guard.sh', '--yes']);
  box.run(['enable', 'tidy.sh', '--yes']);
  expect(box.snapshot()).toEqual(before);
  expect(box.json(['history']).entries.map(({ title }) => title)).toEqual([
    'Enable the Stop hook tidy.sh all',
    'Enable the Stop hook guard.sh',
    'Disable 2 hooks (guard.sh, tidy.sh all)',
  ]);
});

test("a template's name stands for all its hooks, unless a hook of one's own has that name too", () => {
  const box = sandbox();
  box.run(['install', 'notify', '-g', '--yes']);
  expect(box.json(['show', 'notify', '--event', 'Stop'])).toMatchObject({ name: 'notify', event: 'Stop' });
  const events = box.run(['show', 'notify']).stdout.match(/(?<=^notify {2}\w{6} {2})\w+$/gm);
  expect(events).toEqual(['Notification', 'Stop', 'StopFailure']);
  box.run(['disable', 'notify', '--event', 'Stop', '--yes']);
  expect(box.json(['list']).hooks.filter(({ status }) => status === 'disabled')).toMatchObject([{ event: 'Stop' }]);
  box.write(LOCAL, settings(['Stop', 'notify']));
  expect(box.json(['remove', 'notify', '--yes']).error.code).toBe('ambiguous-id');
  box.run(['remove', 'notify', '-g', '--yes']);
  expect(box.json(['show', 'notify']).scope).toBe('local');
});

test('a name that is also the start of an id is ambiguous', () => {
  const box = sandbox({ [USER]: settings(['Stop', 'true']) });
  const start = box.json(['list']).hooks[0].id.slice(0, 3);
  box.write(USER, settings(['Stop', 'true'], ['Stop', start]));
  expect(box.json(['show', start]).error.code).toBe('ambiguous-id');
});

test('--keep lists the copies that a name stands for', () => {
  const box = sandbox({ [USER]: settings(['Stop', 'npm test']), [PROJECT]: settings(['Stop', 'npm test']) });
  const { code, message } = box.json(['audit', '--fix', '--keep', 'npm test', '--yes']).error;
  expect([code, message]).toEqual(['ambiguous-id', expect.stringMatching(/\(user, Stop, merged\) or \w+ \(project/)]);
});

test('move takes names, passes over a copy that is there already, and names what stays', () => {
  const box = sandbox({
    [USER]: settings(['PreToolUse', 'date']),
    [PROJECT]: settings(['Stop', 'date'], ['Stop', GUARD], ['SessionEnd', GUARD]),
    'project/guard.sh': '#!/bin/sh\n. "$CLAUDE_PROJECT_DIR/lib/$1.sh"\n',
  });
  const move = (...args) => box.run(['move', ...args, '--to', 'user', '--dry-run']);
  expect(move('date').stdout).toContain('Move the Stop hook date to user scope');
  expect(move('date', '--scope', 'local').stderr).toContain('not in local scope');
  expect(move('guard.sh').stderr).toContain('could be 2 hooks');
  expect(move('date', 'guard.sh', '--event', 'Stop').stdout).toMatch(/guard\.sh \(\w{6}\) stays/);
  expect(move('guard.sh', '--event', 'Stop', '--forced', 'guard.sh').stdout).toContain('guard.sh goes as asked');
});

test('add and edit print the new id', () => {
  const box = sandbox({ 'project/guard.sh': SCRIPT });
  const added = box.run(['add', 'Stop', GUARD, '--scope', 'project', '--yes']).stdout;
  expect(added).toContain('Add the Stop hook guard.sh in project scope');
  expect(added).toContain(`Its id is ${box.json(['show', 'guard.sh']).id}.`);
  const { hook } = box.json(['edit', 'guard.sh', '--timeout', '5', '--yes']);
  expect(box.json(['show', hook.id])).toMatchObject({ name: hook.name, handler: { timeout: 5 } });
});

test.each([true, false])('committed hooks have the same ids in every clone (with git: %s)', (hasGit) => {
  const skill = '---\nhooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: "true"\n---\n';
  const box = sandbox({
    [PROJECT]: settings(['Stop', 'true'], ['Stop', 'true'], ['Stop', 'echo off']),
    [LOCAL]: settings(['Stop', 'true']),
    'project/.claude/skills/a/SKILL.md': skill,
    'project/web/.claude/settings.json': settings(['Stop', 'true']),
  });
  if (hasGit) box.git(['init']);
  box.run(['disable', 'echo off', '--yes']);
  fs.cpSync(box.at('project'), box.at('elsewhere/clone'), { recursive: true });
  const listIds = (cwd, isLocal = false) =>
    box.json(['list'], { cwd }).hooks.flatMap(({ id, scope }) => ((scope === 'local') === isLocal ? id : []));

  expect(new Set(listIds('project')).size).toBe(4);
  expect(listIds('elsewhere/clone')).toEqual(listIds('project'));
  expect(listIds('elsewhere/clone/web')).toEqual(listIds('project/web'));
  expect(new Set(listIds('project/web')).size).toBe(listIds('project/web').length);
  expect(listIds('elsewhere/clone', true)).not.toEqual(listIds('project', true));
  if (hasGit) expect(listIds('project/web')).toEqual(expect.arrayContaining(listIds('project')));
});

test('completion never offers a name that a shell would act on', () => {
  const box = sandbox({ [PROJECT]: settings(['Stop', 'echo $(date); true'], ['Stop', GUARD]) });
  const offered = box.run(['__complete', 'show', '']).stdout.match(/^[^\t\n]+/gm);
  expect(offered).toEqual([box.json(['list']).hooks[0].id, 'guard.sh']);
});

test('a reason that holds for all hooks of a template is given once', () => {
  const box = sandbox();
  box.run(['install', 'notify', '-g', '--set', 'url=http://127.0.0.1:9/topic', '--yes']);
  const reason = 'notify is left out. One of its options is a secret, which stays on this machine.';
  expect(box.json(['export', 'notify', '--to', '../out', '--yes']).error.message).toBe(reason);
  expect(box.run(['export', '--from', 'user', '--to', '../out', '--yes']).stdout).toBe(
    `! ${reason}\nNothing to change.\n`,
  );
});
