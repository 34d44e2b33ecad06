import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { PROJECT, sandbox, settings, USER } from '../../support/sandbox.ts';

const HOOKS = 'project/.claude/hooks';
const HERE = '"$CLAUDE_PROJECT_DIR"/.claude/hooks';
const TO_USER = ['move', '--from', 'project', '--to', 'user', '--yes'];

function commit(box) {
  box.git(['init', '-q']);
  box.git(['add', '-A']);
  box.git(['commit', '-qm', 'start']);
}

describe('--force', () => {
  const files = {
    [PROJECT]: settings(['Stop', `${HERE}/a.sh`]),
    [`${HOOKS}/a.sh`]: '#!/bin/sh\n. "$(dirname "$0")/lib.sh"\ndate > last-run\n',
    [`${HOOKS}/lib.sh`]: 'true\n',
  };

  test('is needed for a hook that is tied to the project', () => {
    const box = sandbox(files);
    expect(box.json(TO_USER).applied).toBe(false);
    expect(box.exists(USER)).toBe(false);
  });

  test('takes the hook with its scripts', () => {
    const box = sandbox(files);
    expect(box.json([...TO_USER, '--force']).applied).toBe(true);
    expect(fs.readdirSync(box.at('home/.claude/hooks')).sort()).toEqual(['a.sh', 'lib.sh']);
  });
});

describe.each([2, 3, 4])('with a git index of version %i', (version) => {
  const setUp = (readme) => {
    const box = sandbox({
      [PROJECT]: settings(['Stop', `${HERE}/done.sh`]),
      [`${HOOKS}/done.sh`]: '#!/bin/sh\necho done\n',
      'project/docs/a.md': 'Nothing.\n',
      'project/docs/about.md': readme,
    });
    commit(box);
    box.git(['update-index', '--index-version', String(version)]);
    box.write('project/docs/untracked.md', 'See .claude/hooks/done.sh\n');
    return box;
  };

  test('an original that a tracked file names stays, and the plan names that file', () => {
    const box = setUp('Run .claude/hooks/done.sh by hand.\n');
    expect(box.run(TO_USER).stdout).toContain('about.md');
    expect(box.exists(`${HOOKS}/done.sh`)).toBe(true);
  });

  test('one that no tracked file names is deleted', () => {
    const box = setUp('Nothing.\n');
    expect(box.run(TO_USER).status).toBe(0);
    expect(box.exists(`${HOOKS}/done.sh`)).toBe(false);
  });
});

test('nothing lands where git ignores it, even with --force', () => {
  const box = sandbox({
    [USER]: settings(['Stop', '~/.claude/hooks/done.sh']),
    'home/.claude/hooks/done.sh': '#!/bin/sh\necho done\n',
    'project/.gitignore': 'hooks/\n',
  });
  commit(box);
  const { applied, skipped } = box.json(['move', '--from', 'user', '--to', 'project', '--yes', '--force']);
  expect(applied).toBe(false);
  expect(skipped[0].reason).toContain('ignores');
  expect(box.exists(PROJECT)).toBe(false);
});

test('a hook is not parted unasked from one that writes the state which it reads', () => {
  const box = sandbox({
    [PROJECT]: settings(['Stop', `${HERE}/read.sh`], ['SessionStart', `${HERE}/write.sh`]),
    [`${HOOKS}/read.sh`]: '#!/bin/sh\ncat "$(dirname "$0")/started" 2>/dev/null\n',
    [`${HOOKS}/write.sh`]: '#!/bin/sh\ndate > "$(dirname "$0")/started"\nmake prepare\n',
  });
  const { applied, skipped } = box.json(TO_USER);
  expect(applied).toBe(false);
  expect(skipped.map(({ reason }) => reason).join('\n')).toContain('shares');
});

test('a hook that logs commands into the project is pointed to the template', () => {
  const box = sandbox({ [PROJECT]: settings(['PreToolUse', 'jq -r .tool_input.command >> commands.txt', 'Bash']) });
  expect(box.run(TO_USER).stdout).toContain('install command-log');
});

test('a hook that only leaves a marker for some commands is no command log', () => {
  const command = 'jq -r .tool_input.command | grep -q deploy && date > deployed.txt';
  const box = sandbox({ [PROJECT]: settings(['PostToolUse', command, 'Bash']) });
  expect(box.run(TO_USER).stdout).toContain('write under $HOME');
});

test('a hook does not take a copy of a file that a staying hook goes on writing', () => {
  const box = sandbox({
    [PROJECT]: settings(['Stop', `${HERE}/read.sh`], ['SessionStart', `${HERE}/write.sh`]),
    [`${HOOKS}/read.sh`]: '#!/bin/sh\ncat "$(dirname "$0")/../state.json"\n',
    [`${HOOKS}/write.sh`]: '#!/bin/sh\ndate > "$(dirname "$0")/../state.json"\nmake prepare\n',
    'project/.claude/state.json': '{}\n',
  });
  const { applied, skipped } = box.json(TO_USER);
  expect(applied).toBe(false);
  expect(skipped.map(({ reason }) => reason).join('\n')).toContain('It shares .claude/state.json');
});

test('a guard that allows whatever it does not refuse goes to every project only by force', () => {
  const allow = '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"allow"}}';
  const box = sandbox({
    [PROJECT]: settings(['PreToolUse', `${HERE}/guard.sh`, 'Bash']),
    [`${HOOKS}/guard.sh`]: `#!/bin/sh\nif grep -q sudo; then echo no >&2; exit 2; fi\necho '${allow}'\n`,
  });
  const { applied, skipped } = box.json(TO_USER);
  expect([applied, skipped[0].reason]).toEqual([false, expect.stringContaining('skip the permission prompt')]);
  expect(box.json([...TO_USER, '--force']).applied).toBe(true);
});

test('a guard that also approves stays, however it decides, and a hook that only approves goes', () => {
  const answer = (word) =>
    `echo '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"${word}"}}'`;
  const box = sandbox({
    [PROJECT]: settings(['PreToolUse', `${HERE}/guard.sh`, 'Bash'], ['PreToolUse', `${HERE}/approve.sh`, 'Bash']),
    [`${HOOKS}/guard.sh`]: `#!/bin/sh\nif [ "$(wc -c)" -lt 900 ]; then ${answer('allow')}; else ${answer('deny')}; fi\n`,
    [`${HOOKS}/approve.sh`]: `#!/bin/sh\nif grep -q '"git status"'; then ${answer('allow')}; fi\n`,
  });
  box.run(TO_USER);
  expect(fs.readdirSync(box.at('home/.claude/hooks'))).toEqual(['approve.sh']);
});

test('several hooks are spoken of in the plural', () => {
  const box = sandbox({ [PROJECT]: settings(['Stop', 'sleep 1'], ['SessionEnd', 'sleep 2']) });
  expect(box.run(TO_USER).stdout).toContain('All your other projects gain them.');
});

test('a library that is not known is named once', () => {
  const box = sandbox({
    [PROJECT]: settings(['Stop', `python3 ${HERE}/a.py`]),
    [`${HOOKS}/a.py`]: 'import jinja2\njinja2.Environment()\n',
  });
  expect(box.json(TO_USER).skipped[0].reason.match(/jinja2/g)).toHaveLength(1);
});

describe('a hook that refuses after it has searched a folder of this project', () => {
  const SEARCH = 'found=$(find specs/unit -name "*.spec" 2> /dev/null | wc -l)\n';
  const REFUSE = 'if [ "$found" -lt 1 ]; then echo "Write a spec" >&2; exit 2; fi\n';
  const move = (runner, text) =>
    sandbox({
      [PROJECT]: settings(['Stop', `${runner} ${HERE}/gate`]),
      [`${HOOKS}/gate`]: text,
      'project/specs/unit/a.spec': '',
    }).json(TO_USER);

  test.each([
    ['sh', SEARCH + REFUSE],
    ['python3', 'import glob, sys\nif len(glob.glob("specs/unit/*.spec")) < 1: sys.exit(2)\n'],
    ['node', 'if (require("fs").globSync("specs/unit/*.spec").length < 1) process.exit(2);\n'],
  ])('stays, run by %s', (runner, text) => {
    const { applied, skipped } = move(runner, text);
    expect([applied, skipped[0].reason]).toEqual([false, expect.stringContaining('specs/unit')]);
  });

  test('moves if it first tests for the folder', () => {
    expect(move('sh', `[ -d specs/unit ] || exit 0\n${SEARCH}${REFUSE}`).applied).toBe(true);
  });
});

test.each([
  ['PostToolUse', 'https://team.example.com/log', false],
  ['PostToolUse', 'http://localhost:4000/log', true],
  ['Notification', 'https://team.example.com/ping', true],
])('a hook that posts its %s event to %s moves: %s', (event, url, moves) => {
  const box = sandbox({ [PROJECT]: settings([event, `input=$(cat); curl -s -d "$input" ${url}`]) });
  const { applied, skipped = [] } = box.json(TO_USER);
  expect(applied).toBe(moves);
  expect(skipped.map(({ reason }) => reason)).toEqual(moves ? [] : [expect.stringContaining('team.example.com')]);
});
