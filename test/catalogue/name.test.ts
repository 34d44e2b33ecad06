import { expect, test } from 'vitest';
import { getShortName, nameHooks } from '../../src/catalogue/name.ts';
import { loadInventory } from '../../src/claude/inventory.ts';
import { sandbox, settings, USER } from '../support/sandbox.ts';

test.each([
  ['"$CLAUDE_PROJECT_DIR"/.claude/hooks/check.sh', 'check.sh'],
  ['uv run $HOME/hooks/notify.py --quiet stop', 'notify.py stop'],
  ['bash "$SOMEWHERE/guard.sh"', 'guard.sh'],
  ['jq -r .tool_input.file_path | xargs npx prettier --write', 'npx prettier'],
  ['cd "$(git rev-parse --show-toplevel)" && npm run lint', 'npm run lint'],
  ['npx tsc --noEmit --pretty false', 'npx tsc'],
  ['notify --token q8Zk3LmN4 done', 'notify done'],
  ['#!/bin/bash\n# Block rm -rf.\nif grep -q "rm -rf"; then exit 2; fi', 'block-rm-rf'],
  ['# =====\r\n# --- Format Go ---\r\ngofmt -w .', 'format-go'],
  ['#!/bin/sh\n# shellcheck disable=SC2086\nnpm test\n# Later', 'npm test'],
  ['#!/bin/sh\necho done', 'echo done'],
  ['# Guard\nbash "$HOME/guard.sh"', 'guard.sh'],
  ['echo  "all done"', 'echo "all done"'],
  ['node "$HOME/.claude/hooks/hookrack/notify.cjs" --bell=false', 'notify'],
  ['sh .claude/hooks/python.sh .claude/hooks/lint.py', 'python.sh lint.py'],
  ['"$CLAUDE_PLUGIN_ROOT"/hooks/session/on-start.sh', 'on-start.sh'],
  ["jq -r .tool_input.command | grep -q 'rm -rf' && { echo 'No rm -rf here' >&2; exit 2; }", 'no-rm-rf-here'],
  [`echo '{"decision": "block", "reason": "Run the tests before stopping"}'`, 'run-the-tests-before-stopping'],
  ['jq -r .tool_input.command >> "$HOME/.claude/bash-commands.log" 2>/dev/null', 'write-bash-commands'],
  ['jq -r .tool_input.command | grep -qv sudo || exit 2', 'jq-one-liner'],
  ['echo "Use token=q8Zk3LmN4x7Qw2 for the staging server"', 'use-token-for-the-staging'],
  [{ type: 'prompt', prompt: 'Check that the tests pass. $ARGUMENTS' }, 'check-that-the-tests-pass'],
  [{ type: 'http', url: 'https://hooks.example.com/claude/events/stop' }, 'hooks.example.com'],
  [{ type: 'http', url: 'http://localhost:1/done' }, 'http: http://localhost:1/done'],
])('%j is known as %s', (handler, name) => {
  const inventory = loadInventory(sandbox({ [USER]: settings(['Stop', handler]) }).host());
  expect(getShortName(inventory, inventory.hooks[0])).toBe(name);
});

test('a list of long names is cut, to leave room for the rest of a title', () => {
  const scripts = ['restore-after-compaction.py', 'protect-generated-files.sh', 'a.sh'];
  const inventory = loadInventory(
    sandbox({ [USER]: settings(...scripts.map((name) => ['Stop', `./${name}`])) }).host(),
  );
  expect(nameHooks(inventory, inventory.hooks)).toBe('3 hooks (restore-after-compaction.py, …)');
});
