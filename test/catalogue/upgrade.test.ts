import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { LOCAL, PROJECT, sandbox, settings, USER } from '../support/sandbox.ts';

const IN_HOME = '$HOME/.claude/hooks/hookrack';
const IN_PROJECT = '${CLAUDE_PROJECT_DIR}/.claude/hooks/hookrack';
const SHELL_TOOLS = 'Bash|PowerShell|Monitor';

/** A script from 0.1.0, cut down to its stamp. */
function oldScript(name, comment = '//') {
  const checksum = createHash('sha256').update('\n').digest('hex').slice(0, 16);
  return `${comment} hookrack template ${name} 0.1.0 sha256:${checksum}\n\n`;
}

const handler = (command, fields) => ({ type: 'command', command, ...fields });
const outdated = (box) => box.json(['audit']).findings.filter(({ code }) => code === 'template-outdated');
const handlers = (box) =>
  box
    .json(['list'])
    .hooks.map(({ scope, event, matcher, handler }) => ({ place: `${scope} ${event} ${matcher ?? ''}`, handler }))
    .sort((one, other) => one.place.localeCompare(other.place));

/** The handlers are exactly those that 0.1.0 wrote. */
const oldMachine = (guard = `bash "${IN_PROJECT}/block-force-push.sh"`) =>
  sandbox({
    [USER]: settings(
      ['Notification', handler(`node "${IN_HOME}/notify.cjs" --events=idle,stop`, { timeout: 10 }), 'idle_prompt'],
      ['Stop', handler(`node "${IN_HOME}/notify.cjs" --events=idle,stop`, { timeout: 10 })],
    ),
    [PROJECT]: settings(
      ['PreToolUse', handler(`${guard} --allow-lease=true`, { timeout: 20 }), SHELL_TOOLS],
      ['PostToolUse', `node "${IN_PROJECT}/lint.cjs" --glob='src/**' --own-project`, 'Edit|Write'],
    ),
    'home/.claude/hooks/hookrack/notify.cjs': oldScript('notify'),
    'project/.claude/hooks/hookrack/lint.cjs': oldScript('lint'),
    'project/.claude/hooks/hookrack/block-force-push.cjs': oldScript('block-force-push'),
    'project/.claude/hooks/hookrack/block-force-push.sh': oldScript('block-force-push', '#'),
  });

describe.each([
  ['audit --fix', ['audit', '--fix']],
  ['installing again', ['install', 'notify', 'block-force-push', 'lint']],
])('%s', (_, update) => {
  test.each([
    ['Linux', undefined],
    ['Windows', `node "${IN_PROJECT}/block-force-push.cjs"`],
  ])('gives an install that 0.1.0 made on %s the handlers of a new one', (_, guard) => {
    const box = oldMachine(guard);
    expect(box.json(['audit']).findings.map(({ code }) => code)).toEqual(Array(3).fill('template-outdated'));
    box.run([...update, '--yes']);

    const fresh = sandbox();
    const options = ['events=idle,stop', 'allow-lease=true', 'glob=src/**'].flatMap((option) => ['--set', option]);
    fresh.run(['install', 'notify', 'block-force-push', 'lint', '--yes', ...options]);
    const withTimeout = (hook) =>
      hook.place.includes('PreToolUse') ? { ...hook, handler: { ...hook.handler, timeout: 20 } } : hook;
    expect(handlers(box)).toEqual(handlers(fresh).map(withTimeout));
    expect(box.json(['audit']).findings).toEqual([]);
    expect(box.json(['test', 'block-force-push', '--yes']).effect).toBe('blocks');
  });

  test('is undone whole, with the scripts that it added', () => {
    const box = oldMachine();
    const before = box.snapshot();
    box.run([...update, '--yes']);
    expect(box.exists('project/.claude/hooks/hookrack/lint.sh')).toBe(true);
    box.run(['undo', '--yes']);
    expect(box.snapshot()).toEqual(before);
  });
});

test('audit --fix leaves alone a command that the person changed, and adds nothing beside a handler that is gone', () => {
  const pinned = `NODE_OPTIONS= node "${IN_HOME}/lint.cjs"`;
  const box = sandbox({
    [USER]: settings(['PostToolUse', pinned, 'Write'], ['Notification', `node "${IN_HOME}/notify.cjs"`, 'idle_prompt']),
    'home/.claude/hooks/hookrack/lint.cjs': oldScript('lint'),
    'home/.claude/hooks/hookrack/notify.cjs': oldScript('notify'),
  });
  box.run(['audit', '--fix', '--yes']);
  expect(handlers(box)).toEqual([
    { place: 'user Notification idle_prompt', handler: handler(expect.stringContaining('notify.sh')) },
    { place: 'user PostToolUse Write', handler: handler(pinned) },
  ]);
  expect(outdated(box)).toEqual([]);
});

test('an old handler keeps working with a script that another install has updated, and is reported', () => {
  const box = sandbox({ [LOCAL]: settings(['PostToolUse', `node "${IN_HOME}/lint.cjs" --own-project`, 'Edit|Write']) });
  box.run(['install', 'lint', '-g', '--yes']);
  const [{ id }] = box.json(['list', '--scope', 'local']).hooks;
  expect(box.json(['test', id, '--yes']).exitCode).toBe(2);
  expect(outdated(box)).toHaveLength(1);
});

test('uninstall also deletes the script that audit --fix added', () => {
  const box = oldMachine();
  const script = box.at('home/.claude/hooks/hookrack/notify.cjs');
  const receipt = {
    settings: box.at(USER),
    template: 'notify',
    scripts: [script],
    added: {},
    excluded: [],
    vacant: {},
  };
  box.write('home/.local/state/hookrack/receipts.json', {
    version: 1,
    installs: [{ ...receipt, folders: [box.at('home/.claude/hooks/hookrack')] }],
  });
  box.run(['audit', '--fix', '--yes']);
  expect(box.exists('home/.claude/hooks/hookrack/notify.sh')).toBe(true);
  box.run(['uninstall', 'notify', '--yes']);
  expect(box.exists('home/.claude/hooks/hookrack')).toBe(false);
});

test('audit --fix updates a template that runs twice, although its new handler runs twice too', () => {
  const box = oldMachine();
  const project = box.readJson(PROJECT);
  project.hooks.Stop = [{ hooks: [handler(`node "${IN_PROJECT}/notify.cjs" --events=idle,stop`, { timeout: 10 })] }];
  box.write(PROJECT, project);
  box.write('project/.claude/hooks/hookrack/notify.cjs', oldScript('notify'));
  expect(outdated(box).map(({ fixable }) => fixable)).toEqual(Array(4).fill(true));
  box.run(['audit', '--fix', '--yes']);
  expect(outdated(box)).toEqual([]);
});
