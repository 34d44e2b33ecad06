import { agent, command, http, mcp, prompt } from '../markers.mjs';
import { bash, edit, ping, read, settings, subagent, USER, write } from '../parts.mjs';
import { IF_RULES, OTHER_MATCHERS, TOOL_MATCHERS } from '../triggers.mjs';

const FILE = '{{ROOT}}/project/src/a.php';
const CALLS = {
  Bash: [bash('echo hi')],
  'a failing Bash': [bash('git status; exit 3', true)],
  Monitor: [{ name: 'Monitor', input: { command: 'echo hi', description: 'Watch' } }],
  Write: [write(FILE)],
  'Read and Edit': [read(FILE), edit(FILE)],
  Agent: [subagent('general-purpose')],
  'an MCP tool': [ping],
};
const OTHER_EVENTS = [
  'SessionStart',
  'UserPromptSubmit',
  'PostToolBatch',
  'SubagentStart',
  'SubagentStop',
  'Stop',
  'SessionEnd',
];
const EVENTS = [...OTHER_EVENTS, 'PreToolUse', 'PostToolUse', 'PostToolUseFailure'];

const triggers = settings(
  ...TOOL_MATCHERS.map((matcher, index) => ['PreToolUse', http(`m${index}`), matcher]),
  ...IF_RULES.map((rule, index) => ['PreToolUse', http(`if${index}`, { if: rule })]),
);
const everywhere = (hooksOf) => ({
  calls: [subagent('Explore'), bash('exit 3', true)],
  files: { [USER]: settings(...EVENTS.flatMap(hooksOf)) },
});

export const SELECTION = {
  ...Object.fromEntries(
    Object.entries(CALLS).map(([name, calls]) => [
      `matchers and rules on ${name}`,
      { calls, files: { [USER]: triggers, ...(calls.length > 1 && { 'project/src/a.php': 'one\n' }) } },
    ]),
  ),
  'matchers on other events': everywhere((event) =>
    OTHER_MATCHERS.map((matcher, index) => [event, command(`${event}${index}`), matcher]),
  ),
  'a Monitor rule under a Bash matcher': {
    calls: CALLS.Monitor,
    files: {
      [USER]: settings(
        ['PreToolUse', command('a', { if: 'Monitor' }), 'Bash'],
        ['PreToolUse', command('b', { if: 'Bash' }), 'Monitor'],
      ),
    },
  },
  'a rule on each event': everywhere((event) =>
    ['Bash', ''].map((rule) => [event, command(event + rule, { if: rule })]),
  ),
  'each type on each event': everywhere((event) =>
    Object.entries({ command, http, mcp, prompt, agent }).map(([type, make]) => [event, make(`${event}-${type}`)]),
  ),
  'plugin variables outside a plugin': {
    files: {
      [USER]: settings(
        ...[
          '${CLAUDE_PLUGIN_ROOT}',
          '$CLAUDE_PLUGIN_ROOT',
          '${CLAUDE_PLUGIN_DATA}',
          '${CLAUDE_PLUGIN_ROOT:-x}',
        ].flatMap((text, index) => [
          ['Stop', command(`shell${index} ${text}`)],
          ['Stop', command('', { command: 'mark', args: [`exec${index}`, text] })],
        ]),
      ),
    },
  },
};
