import { expect, test, vi } from 'vitest';
import { session } from '../activity/support.ts';
import { GUARD, isRunning } from '../cli/testing/support.ts';
import { sandbox, settings, USER } from '../support/sandbox.ts';
import { KEY } from '../support/terminal.ts';
import { openUi } from './support.ts';

const WIDE = { columns: 120, rows: 36 };

test('installing a guard offers a replay, with the options that were chosen', async () => {
  const box = sandbox();
  session(box).bash('ls').bash('git push -f origin main').bash('git push --force-with-lease').save();
  const ui = await openUi(box, WIDE);
  await ui.press('ji', 'allow-lease');
  await ui.press(`${KEY.down} ${KEY.enter}`, 'Replay your last 3 commands first');
  await ui.press(KEY.down, /▸ Replay[\s\S]*Enter choose/);
  expect(await ui.press(KEY.enter, 'would have blocked 1.')).toContain('git push -f origin main');
  expect(box.json(['list']).hooks).toEqual([]);

  await ui.press(KEY.escape, '▸ Replay');
  await ui.apply(`${KEY.up}${KEY.enter}`);
  expect(box.json(['list']).hooks[0].name).toBe('block-force-push');
});

test('a replay asks first, and Esc stops it', async () => {
  const box = sandbox({ [USER]: settings(['PreToolUse', 'sleep 40 & echo $! > pid; wait']) });
  session(box).bash('ls').save();
  const ui = await openUi(box, WIDE);
  await ui.press('p', 'for real, 1 time');
  await ui.press(KEY.down, /▸ Run it[\s\S]*Enter choose/);
  expect(box.exists('project/pid')).toBe(false);
  await ui.press(KEY.enter, 'Replayed 0 of 1');
  await vi.waitFor(() => expect(box.read('project/pid')).toMatch(/\d/), 20_000);
  ui.type(KEY.escape);
  await vi.waitFor(() => expect(isRunning(box, box.read('project/pid'))).toBe(false), 20_000);
});

test('T runs every hook of an event', async () => {
  const box = sandbox({
    [USER]: settings(['PreToolUse', '~/guard.sh'], ['PreToolUse', 'true']),
    'home/guard.sh': GUARD,
  });
  const ui = await openUi(box, WIDE);
  await ui.press('T', 'Test an event');
  await ui.press(`${KEY.down}${KEY.down}${KEY.paste('rm -rf /')}`, 'for Bash: rm -rf /');
  expect(await ui.press(KEY.enter, 'Blocked by guard.sh  (2 hooks')).toContain('Too risky.');
});

test('C says so if the project has no cases', async () => {
  const ui = await openUi(sandbox({ [USER]: settings(['PreToolUse', 'true']) }), WIDE);
  expect(await ui.press('C', 'There are no cases in')).toContain('hookrack.json');
});

test("C runs the project's cases after asking", async () => {
  const cases = ['rm -rf /', 'ls'].map((command) => ({ event: 'PreToolUse', command, expect: 'block' }));
  const box = sandbox({
    [USER]: settings(['PreToolUse', '~/guard.sh']),
    'home/guard.sh': GUARD,
    'project/.claude/hookrack.json': { version: 1, cases },
  });
  const ui = await openUi(box, WIDE);
  await ui.press('C', 'for real, on 2 cases');
  await ui.press(KEY.down, /▸ Run it[\s\S]*Enter choose/);
  const screen = await ui.press(KEY.enter, '1 of 2 cases missed.');
  expect(screen).toMatch(/✓ Blocked +PreToolUse .*rm -rf \//);
  expect(screen).toMatch(/✗ Allowed +PreToolUse .*ls +\(expected block/);
});
