// A random history: hooks that count their own runs, and a few sessions that raise their events.
import { dice } from '../random/dice.mjs';

/**
 * `act NAME EVENT ENDING...` takes the endings in turn, and notes each in the tally before it acts.
 * A Stop hook blocks only the first Stop of a turn, or the turn would not end. A blocked prompt cancels the other
 * hooks, so the block waits until they have counted themselves.
 */
const ACT = `#!/bin/sh
name=$1 event=$2; shift 2
input=$(cat)
turn=0
until mkdir "{{ROOT}}/turns/$name-$turn" 2>/dev/null; do turn=$((turn + 1)); done
shift $((turn % $#))
ending=$1
case $input in *'"stop_hook_active":true'*) case $ending in block | deny) ending=silent ;; esac ;; esac
echo "$name $ending" >> "{{ROOT}}/tally"
case $event:$ending in UserPromptSubmit:block | UserPromptSubmit:deny) sleep 0.1 ;; esac
case $ending in
  print) echo "said $name" ;;
  json) echo '{}' ;;
  slow) sleep 0.1; echo done ;;
  fail) echo "error of $name" >&2; exit 1 ;;
  invalid) echo '{"decision":5}' ;;
  block) echo "[$name]: no" >&2; exit 2 ;;
  hang) exec sleep 9 ;;
  deny) if [ "$event" = PreToolUse ]
    then echo '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":"No"}}'
    else echo '{"decision":"block","reason":"No"}'; fi ;;
esac
`;

const TIMEOUT_SECONDS = 1;
const PLAIN = ['silent', 'silent', 'print', 'json', 'slow', 'fail'];
const BLOCKING = [...PLAIN, ...PLAIN, 'invalid', 'block', 'deny'];
const TOOL_MATCHERS = [undefined, 'Bash', 'Bash', 'Write|Read', 'Agent', 'mcp__.*', 'Grep'];
const RULES = ['Bash(git *)', 'Bash(echo *)', 'Write(*.ts)'];

/** Claude Code rewrites control characters in a transcript, and secrets in a debug log. */
const COMMENTS = ['\n\t# [a]: é', ' # https://example.invalid/?token=abc'];

const EVENTS = [
  ...Array(4).fill({ event: 'PreToolUse', endings: BLOCKING, matchers: TOOL_MATCHERS }),
  ...Array(3).fill({ event: 'PostToolUse', endings: BLOCKING, matchers: TOOL_MATCHERS }),
  ...Array(3).fill({ event: 'Stop', endings: BLOCKING }),
  { event: 'PostToolUseFailure', endings: [...PLAIN, 'block'], matchers: TOOL_MATCHERS },
  { event: 'PostToolBatch', endings: PLAIN },
  { event: 'UserPromptSubmit', endings: BLOCKING },
  { event: 'SessionStart', endings: PLAIN, matchers: [undefined, 'startup', 'resume'] },
  { event: 'SubagentStart', endings: PLAIN, matchers: [undefined, 'general-purpose', 'Plan'] },
  { event: 'SubagentStop', endings: BLOCKING, matchers: [undefined, 'general-purpose', 'Plan'] },
  { event: 'SessionEnd', endings: ['silent', 'print', 'fail'] },
];

const FILES = ['home/.claude/settings.json', 'project/.claude/settings.json', 'project/.claude/settings.local.json'];

function createHook({ pick, chance, several }, name) {
  const { event, endings, matchers = [undefined] } = pick(EVENTS);
  const isAsync = event === 'PostToolUse' && chance(0.2);
  const canHang = !isAsync && event !== 'SessionEnd' && chance(0.12);
  const own = several(1, 4, () => pick(isAsync ? PLAIN : endings));
  const args = [name, event, ...own, ...(canHang ? ['hang', 'silent', 'silent'] : [])];
  const form = chance(0.2)
    ? { command: '${CLAUDE_PROJECT_DIR}/act', args }
    : { command: `"$CLAUDE_PROJECT_DIR"/act ${args.join(' ')}${chance(0.2) ? pick(COMMENTS) : ''}` };
  const handler = {
    type: 'command',
    ...form,
    timeout: canHang ? TIMEOUT_SECONDS : undefined,
    async: isAsync || undefined,
    statusMessage: chance(0.2) ? `Running ${name}` : undefined,
    if: matchers === TOOL_MATCHERS && chance(0.25) ? pick(RULES) : undefined,
  };
  return { event, group: { matcher: pick(matchers), hooks: [handler] } };
}

function createCalls(random, canDelegate) {
  const { pick, several, chance } = random;
  let agents = 0;
  const bash = (command) => ({ name: 'Bash', input: { command } });
  const simple = () =>
    pick([
      bash('echo hello'),
      bash('git --version && true'),
      bash('exit 3'),
      { name: 'Bash', input: { nonsense: true } },
      { name: 'Write', input: { file_path: `{{ROOT}}/project/${pick(['a.ts', 'b.md'])}`, content: 'x'.repeat(5000) } },
      { name: 'Read', input: { file_path: `{{ROOT}}/project/${pick(['act', 'missing'])}` } },
      { name: 'mcp__stand-in__ping', input: {} },
    ]);
  return several(1, 6, () => {
    if (!canDelegate || chance(0.8)) return chance(0.2) ? several(2, 3, simple) : simple();
    const input = { description: 'Help', prompt: `Task number ${agents++}.`, subagent_type: 'general-purpose' };
    return { name: 'Agent', input, calls: createCalls(random, false) };
  });
}

/** A case for `withLayout`, with `launches`: each is `{ args, calls }` for one start of Claude Code. */
export function randomHistory(seed, index) {
  const random = dice(seed, -1 - index);
  const { pick, chance, several } = random;
  const files = { 'project/act': ACT, tally: '', 'turns/.keep': '' };
  for (const { event, group } of several(4, 10, (_, number) => createHook(random, `h${number}`))) {
    // Now and then in two files, where the copies merge.
    for (const file of new Set(several(1, chance(0.15) ? 2 : 1, () => pick(FILES)))) {
      files[file] ??= { hooks: {} };
      files[file].hooks[event] = [...(files[file].hooks[event] ?? []), group];
    }
  }

  const debug = pick([[], [], ['--debug'], ['--debug'], ['--debug=hooks'], undefined]);
  const id = '00000000-0000-4000-8000-000000000001';
  const launches = several(1, 3, (_, number) => {
    const session =
      number === 0 ? ['--session-id', id] : pick([[], ['--resume', id], ['--resume', id, '--fork-session']]);
    return { args: [...session, ...(debug ?? pick([[], ['--debug']]))], calls: createCalls(random, true) };
  });
  return { name: `history ${index}`, files, setup: 'chmod +x project/act', launches };
}
