import { expect, test } from 'vitest';
import { DAY, failure, session, success } from '../activity/support.ts';
import { PROJECT, sandbox, settings } from '../support/sandbox.ts';
import { openUi } from './support.ts';

const HOOKS = { [PROJECT]: settings(['PostToolUse', 'echo lint', 'Bash'], ['PreToolUse', 'true']) };

test("a hook's row and details show its record", async () => {
  const box = sandbox(HOOKS);
  session(box)
    .bash('ls', { after: [failure('echo lint', 'no eslint', 300)] })
    .bash('ls')
    .save();
  const ui = await openUi(box);
  expect(await ui.waitFor(/echo lint.* 1 failed +project/)).toMatch(/true.* 2 matched +project/);
  expect(await ui.press('j', 'exit 1: no eslint')).toContain('2 matched, 1 recorded');
});

test('the Activity view follows a session from before its first line, and charts the days', async () => {
  const box = sandbox(HOOKS);
  const ui = await openUi(box, { columns: 120, rows: 30 });
  await ui.press('6', 'No session in this project');
  const lines = session(box, { start: Date.now() - 2 * DAY });
  lines.bash('ls', { after: [success('echo lint', 4000)] }).save();
  const screen = await ui.waitFor(/▸.*echo lint +Bash +4 s/);
  expect(screen).toMatch(/Time per day +max 4 s/);
  expect(screen).toMatch(/·{26,28}█·{1,3}$/m);
  expect(screen).toContain('Hooks kept you waiting at least 4 s');

  lines.bash('ls', { after: [failure('"$CLAUDE_PROJECT_DIR"/.claude/hooks/old.sh', '\x1b[31mbroken')] }).save();
  expect(await ui.waitFor(/▸ [\d:]+ old\.sh +Bash +failed/)).toContain('\\u001b[31mbroken');
  await ui.press('c', 'Nothing is logged here');
  await ui.press('c', 'Recorded runs');
});
