import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { LOCAL, MANAGED, PROJECT, sandbox, settings, USER } from '../support/sandbox.ts';
import { KEY } from '../support/terminal.ts';
import { commandsIn, openUi, UNSURE_HOOKS } from './support.ts';

describe('a change', () => {
  test('writes nothing when it is cancelled', async () => {
    const box = sandbox({ [USER]: settings(['Stop', 'echo one']) });
    const before = box.snapshot();
    const ui = await openUi(box);
    await ui.press('d', 'y apply');
    await ui.press(KEY.escape, 'q quit');
    expect(box.snapshot()).toEqual(before);
  });

  test('has a diff that scrolls to its end', async () => {
    const hooks = Array.from({ length: 20 }, (_, index) => ['Stop', `echo number-${index}`]);
    const ui = await openUi(sandbox({ [USER]: settings(...hooks) }));
    expect(await ui.press('Xd', 'more lines')).not.toContain('"echo number-19"');
    expect(await ui.press('G', '"echo number-19"')).not.toContain('more lines');
  });

  test('is planned again when the file changes while it waits', async () => {
    const box = sandbox({ [USER]: settings(['Stop', 'echo one']) });
    const ui = await openUi(box);
    await ui.press('d', 'y apply');
    box.write(USER, { model: 'opus', ...settings(['Stop', 'echo one']) });
    await ui.waitFor('"model": "opus"');
    await ui.apply('');
    expect(box.readJson(USER).model).toBe('opus');
    expect(commandsIn(box, USER, 'Stop')).toEqual([]);
  });

  test('that is refused names the way out as a key, where a command names a command', async () => {
    const box = sandbox({ [USER]: '{ "model": "opus", }', [PROJECT]: settings(['Stop', 'echo one']) });
    const ui = await openUi(box, { columns: 120 });
    const screen = await ui.press(`m${KEY.enter}`, 'Not done');
    expect(screen).toContain('Remove it first: press f');
    expect(screen).not.toContain('hookrack audit');
    expect(box.run(['add', 'Stop', 'true', '--scope', 'user', '--yes']).stderr).toContain('`hookrack audit --fix`');
  });

  test('that is refused shows why, and the UI lives on', async () => {
    const box = sandbox({ [USER]: '{ "model": ', [PROJECT]: settings(['Stop', 'echo one']) });
    const ui = await openUi(box, { columns: 120 });
    expect(await ui.press(`m${KEY.enter}`, 'Not done')).toContain('settings.json:1:');
    await ui.press(`y${KEY.escape}4`, 'ignored');
    expect(box.read(USER)).toBe('{ "model": ');
  });

  test('that cannot be written shows why, and the UI lives on', async () => {
    const box = sandbox({ [USER]: settings(['Stop', 'echo one']), 'home/.local': 'a file in place of a folder' });
    const ui = await openUi(box, { columns: 160 });
    await ui.apply('d', 'part of its path is a file');
    await ui.press(KEY.escape, 'q quit');
    expect(commandsIn(box, USER, 'Stop')).toEqual(['echo one']);
  });

  test('to a read-only hook says who controls it', async () => {
    const ui = await openUi(sandbox({ [MANAGED]: settings(['Stop', 'echo one']) }));
    expect(await ui.press('d', 'cannot be changed here')).toContain('administrator');
  });

  test('asks what its plan offers, and plans again with the answer', async () => {
    const box = sandbox({
      [PROJECT]: settings(['PostToolUse', 'echo one', 'Edit'], ['PostToolUse', 'echo one', 'Write']),
    });
    const ui = await openUi(box);
    await ui.press(`m${KEY.enter}`, /1 \[ \] Move .* too/);
    expect(await ui.press('1', '1 [x]')).toContain('Move 2 hooks');
    expect(await ui.apply('')).toContain('--with-pair');
    expect(commandsIn(box, USER, 'PostToolUse')).toHaveLength(2);
  });

  test('offers to move a hook anyway when it depends on the project', async () => {
    const box = sandbox({
      'project/.claude/hooks/check.sh': '#!/bin/sh\necho ran >> "$CLAUDE_PROJECT_DIR/data/log.txt"\n',
      [PROJECT]: settings(['Stop', '"$CLAUDE_PROJECT_DIR"/.claude/hooks/check.sh']),
    });
    const ui = await openUi(box);
    await ui.press(`m${KEY.enter}`, 'stays where it is');
    await ui.press('1', '1 [x]');
    await ui.apply('');
    expect(commandsIn(box, USER, 'Stop')).toEqual([expect.stringContaining('check.sh')]);
  });

  test('asks about each hook that it is unsure of, showing the line, and Esc goes back a question', async () => {
    const box = sandbox(UNSURE_HOOKS);
    const ui = await openUi(box, { rows: 40 });
    await ui.press(`Xm${KEY.enter}`, /one\.sh:2[\s\S]*eval "\$first"[\s\S]*Enter choose/);
    await ui.press(KEY.enter, /eval "\$second"/);
    await ui.press(KEY.escape, /eval "\$first"[\s\S]*Enter choose/);
    await ui.press('j', '▸ yes');
    await ui.press(KEY.enter, /eval "\$second"[\s\S]*Enter choose/);
    expect(await ui.apply(KEY.enter)).toContain('1 stayed');
    expect(commandsIn(box, USER, 'Stop')).toEqual([expect.stringContaining('one.sh')]);
    expect(commandsIn(box, PROJECT, 'Stop')).toEqual([expect.stringContaining('two.sh')]);
  });

  test("to project scope asks which folder is meant below a repository's root", async () => {
    const box = sandbox({ [USER]: settings(['Stop', 'echo one']), 'project/src/file': '' });
    box.git(['init', '-q']);
    const ui = await openUi(box, { cwd: 'project/src' });
    await ui.press(`c${KEY.enter}`, 'Which folder?');
    await ui.apply(KEY.enter);
    expect(commandsIn(box, PROJECT, 'Stop')).toEqual(['echo one']);
    expect(box.exists('project/src/.claude')).toBe(false);
  });

  test('that was interrupted is offered at the start, and can be rolled back later', async () => {
    const box = sandbox();
    box.run(['add', 'Stop', 'echo one', '--scope', 'local', '--yes']);
    const entry = box.at('home/.local/state/hookrack/journal/1');
    fs.renameSync(entry, `${entry}.pending`);
    const ui = await openUi(box);
    expect(ui.screen()).toContain('Change 1 was interrupted');
    await ui.press(`${KEY.escape}5Rj${KEY.enter}`, 'Roll back entry 1');
    expect(await ui.apply('')).not.toContain('interrupted');
    expect(box.exists(LOCAL)).toBe(false);
  });
});
