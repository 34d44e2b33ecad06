import { API, agent, command, exec, http, mcp, prompt } from '../markers.mjs';
import { ENTRY_MISTAKES, FILE_MISTAKES, SETTING_MISTAKES } from '../mistakes.mjs';
import { IF_RULES, OTHER_MATCHERS, TOOL_MATCHERS } from '../triggers.mjs';

const TOOL_EVENTS = { PreToolUse: 'pre', PostToolUse: 'post', PostToolUseFailure: 'fail' };
const OTHER_EVENTS = {
  SessionStart: 'start',
  UserPromptSubmit: 'ask',
  PostToolBatch: 'batch',
  SubagentStart: 'sub',
  SubagentStop: 'subend',
  Stop: 'stop',
  SessionEnd: 'end',
};
const SHORT_NAMES = { ...TOOL_EVENTS, ...OTHER_EVENTS };
const EVENTS = ['PreToolUse', 'PreToolUse', 'PreToolUse', 'PostToolUse', ...Object.keys(SHORT_NAMES)];
const MAKERS = { a: command, b: command, c: command, x: exec, h: http, i: http, m: mcp, p: prompt, g: agent };
const FIELDS = [
  { timeout: 20 },
  { timeout: 30 },
  { statusMessage: 'Checking' },
  { once: true },
  { onFailure: 'continue' },
  { async: false },
  { shell: 'bash' },
  { shell: 'powershell' },
  { mine: 1 },
];

function handler({ pick, chance }, event) {
  const letter = pick(Object.keys(MAKERS));
  const made = MAKERS[letter](`${SHORT_NAMES[event]}-${letter}`, chance(0.35) ? pick(FIELDS) : {});
  if (made.type === 'http' && chance(0.7)) made.headers = { 'x-copy': pick(['1', '2', '3']) };
  if (made.type === 'command' && !made.args && chance(0.05)) made.command += ' ';
  // Later, Claude Code may exit before a hook in the background has run.
  if (event === 'PreToolUse' && chance(0.08)) made.async = true;
  if (chance(event in TOOL_EVENTS ? 0.3 : 0.04)) made.if = pick(IF_RULES);
  return made;
}

function entry(die, event) {
  const common = event in TOOL_EVENTS ? [undefined, '*', 'Bash', 'Edit|Write'] : [undefined];
  const matcher = die.pick(die.chance(0.55) ? common : event in TOOL_EVENTS ? TOOL_MATCHERS : OTHER_MATCHERS);
  return [event, { matcher, hooks: die.several(1, 2, () => handler(die, event)) }];
}

/** A maker of `hooks` values that repeats and varies its earlier groups, so that duplicates are common. */
export function hookMaker(die) {
  const { pick, chance, several } = die;
  const earlier = [];
  const varied = ([event, group]) => [
    event,
    { ...group, hooks: group.hooks.map((one) => (chance(0.4) ? { ...one, ...pick(FIELDS) } : one)) },
  ];
  return () => {
    const hooks = {};
    const entries = several(1, 6, () =>
      earlier.length > 0 && chance(0.35) ? varied(pick(earlier)) : entry(die, pick(EVENTS)),
    );
    for (const [event, group] of entries) hooks[event] = [...(hooks[event] ?? []), group];
    earlier.push(...entries);
    if (chance(0.15)) {
      const event = pick([...EVENTS, 'PermissionRequest', 'Notification', 'stop', 'OnSave']);
      const mistake = pick(Object.values(ENTRY_MISTAKES))('odd');
      hooks[event] = Array.isArray(mistake) ? [...(hooks[event] ?? []), ...mistake] : mistake;
    }
    return hooks;
  };
}

/** A settings file's content: its hooks, and now and then a switch or a mistake. */
export function settingsFile({ pick, chance }, base, isManaged) {
  const value = { ...base };
  const odd = isManaged ? [5, 'true', null] : [];
  if (chance(0.06)) value.disableAllHooks = pick([true, true, false, false, ...odd]);
  if (chance(0.05)) value.allowManagedHooksOnly = pick([true, true, false, ...odd]);
  if (chance(0.05)) value.strictPluginOnlyCustomization = pick([true, false, ['hooks'], ['skills']]);
  if (chance(0.04))
    value.allowedHttpHookUrls = pick([[], [`${API}/*`], [`${API}/mark/*-h`], ['https://example.com/*']]);
  // Invalid managed permissions make Claude Code deny some of the calls that a case counts on.
  const mistakes = Object.values(SETTING_MISTAKES).filter((mistake) => !(isManaged && mistake.permissions));
  if (chance(0.06)) Object.assign(value, pick(mistakes));
  return chance(isManaged ? 0.03 : 0.07) ? pick(Object.values(FILE_MISTAKES))(JSON.stringify(value)) : value;
}
