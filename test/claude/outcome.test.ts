import { expect, test } from 'vitest';
import { interpretRun } from '../../src/claude/outcome.ts';

const specific = (hookEventName, fields) => ({ hookSpecificOutput: { hookEventName, ...fields } });
const permit = (permissionDecision) => specific('PreToolUse', { permissionDecision, permissionDecisionReason: 'why' });
const DENY = permit('deny');

test.each([
  ['PreToolUse', {}, 'proceeds', 'carries on'],
  ['PreToolUse', { exitCode: 2, stderr: 'no\n' }, 'blocks', 'blocks the tool call, and Claude reads: no'],
  ['PreToolUse', { exitCode: 2, stdout: 'no' }, 'blocks', 'must go to stderr'],
  ['PreToolUse', { exitCode: 2, stdout: permit('allow') }, 'blocks', 'gives no reason'],
  ['PreToolUse', { exitCode: 1 }, 'error', 'Exit 1 does not block'],
  ['PreToolUse', { exitCode: 1, stdout: DENY }, 'blocks', 'Claude reads: why'],
  ['PreToolUse', { exitCode: 1, handler: { onFailure: 'block' } }, 'blocks', '"onFailure"'],
  ['PreToolUse', { exitCode: null, timedOut: true, handler: { timeout: 3 } }, 'error', 'stopped after 3 s'],
  ['PreToolUse', { exitCode: null, startError: 'it does not exist' }, 'error', 'could not start'],
  ['PreToolUse', { exitCode: 2, handler: { async: true } }, 'error', 'cannot block'],
  ['PreToolUse', { stdout: permit('allow') }, 'allows', 'without asking'],
  ['PreToolUse', { stdout: permit('ask') }, 'asks', 'asks you first: why'],
  ['PreToolUse', { stdout: permit('block') }, 'error', '"permissionDecision" must be one of'],
  ['PreToolUse', { stdout: { ...DENY, systemMessage: null } }, 'error', '"systemMessage" must be a string'],
  ['PreToolUse', { stdout: specific(undefined, { permissionDecision: 'deny' }) }, 'error', 'needs "hookEventName"'],
  ['PreToolUse', { stdout: { permissionDecision: 'deny' } }, 'proceeds', 'belongs inside "hookSpecificOutput"'],
  ['PreToolUse', { stdout: `checking\n${JSON.stringify(DENY)}` }, 'proceeds', 'stdout holds other text'],
  ['PreToolUse', { stdout: '{oops}', handler: { onFailure: 'block' } }, 'blocks', 'not one valid object'],
  ['PreToolUse', { stdout: { continue: false, stopReason: 'enough' } }, 'stops', 'you see: enough'],
  ['PermissionRequest', { exitCode: 2 }, 'error', 'deny with JSON'],
  [
    'PermissionRequest',
    { stdout: specific('PermissionRequest', { decision: { behavior: 'deny' } }) },
    'blocks',
    'denies',
  ],
  ['PostToolUse', { exitCode: 2, stderr: 'lint' }, 'proceeds', 'nothing is blocked, but Claude reads: lint'],
  ['PostToolUse', { stdout: 'lint' }, 'proceeds', 'does not read plain output'],
  ['PostToolUse', { stdout: specific('PostToolUse', { additionalContext: 'hi' }) }, 'proceeds', 'Claude reads: hi'],
  ['SessionStart', { stdout: 'hi' }, 'proceeds', 'Claude reads: hi'],
  ['SessionStart', { stdout: { continue: false } }, 'proceeds', '"continue" is ignored'],
  ['Stop', { stdout: specific('Stop', { additionalContext: 'more' }) }, 'blocks', 'keeps Claude working'],
  ['Stop', { exitCode: 2, stderr: 'sh: gone.sh: No such file' }, 'error', 'missing script'],
  ['Stop', { exitCode: 1, handler: { onFailure: 'block' } }, 'error', 'does not block'],
  [
    'Stop',
    { exitCode: 2, stderr: 'red', handler: { asyncRewake: true } },
    'proceeds',
    'wakes Claude, which reads: red',
  ],
  ['Notification', { stdout: { terminalSequence: '\x1b]9;hi\x07' } }, 'proceeds', 'writes the sequence'],
  ['Notification', { stdout: { terminalSequence: '\x1b[2J' } }, 'proceeds', '"terminalSequence" is ignored'],
  ['WorktreeCreate', { exitCode: 1 }, 'blocks', 'fails the creation'],
])('on %s, %j %s', (event, { handler, stdout = '', ...rest }, effect, words) => {
  const text = typeof stdout === 'string' ? stdout : JSON.stringify(stdout);
  const run = { exitCode: 0, stderr: '', timedOut: false, stdout: text, ...rest };
  const outcome = interpretRun(event, { type: 'command', command: 'x', ...handler }, run);
  expect(outcome.effect).toBe(effect);
  expect(outcome.sentences.join(' ')).toContain(words);
});
