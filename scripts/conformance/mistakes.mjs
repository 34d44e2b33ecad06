// Ways to get an entry, a setting or a file wrong. Some turn out harmless, which is checked as well.
import { command, http } from './markers.mjs';

const handler = (fields) => (name) => [{ hooks: [command(name, fields)] }];
const group = (fields) => (name) => [{ hooks: [command(name)], ...fields }];

/** Each makes the value of an event from a marker's name. */
export const ENTRY_MISTAKES = {
  'no type': handler({ type: undefined }),
  'unknown type': handler({ type: 'shell' }),
  'no command': handler({ command: undefined }),
  'command list': handler({ command: ['mark'] }),
  'timeout text': handler({ timeout: '5' }),
  'timeout zero': handler({ timeout: 0 }),
  'timeout null': handler({ timeout: null }),
  'timeout fraction': handler({ timeout: 20.5 }),
  'async text': handler({ async: 'true' }),
  'shell zsh': handler({ shell: 'zsh' }),
  'args text': handler({ args: 'x' }),
  'if list': handler({ if: ['Bash'] }),
  'unknown onFailure': handler({ onFailure: 'stop' }),
  'disabled field': handler({ disabled: true, enabled: false }),
  'matcher on handler': handler({ matcher: 'Nothing' }),
  'bad url': (name) => [{ hooks: [http(name, { url: 'nowhere' })] }],
  'text handler': (name) => [{ hooks: [`mark ${name}`, command(`${name}-next`)] }],
  'null handler': (name) => [{ hooks: [null, command(name)] }],
  flat: (name) => [command(name)],
  'matcher list': group({ matcher: ['Bash'] }),
  'matcher object': group({ matcher: { tools: ['Bash'] } }),
  'matcher null': group({ matcher: null }),
  'if on group': group({ if: 'Edit' }),
  'empty group': group({ hooks: [] }),
  'group without hooks': () => [{ matcher: 'Bash' }],
  'hooks object': (name) => [{ hooks: command(name) }],
  'null group': (name) => [null, { hooks: [command(name)] }],
  'event object': (name) => ({ hooks: [command(name)] }),
  'event text': (name) => `mark ${name}`,
  'event null': () => null,
};

const GUARD = [{ matcher: 'Bash', hooks: [command('parked')] }];

export const SETTING_MISTAKES = {
  'permissions text': { permissions: 'all' },
  'allow text': { permissions: { allow: 'Bash' } },
  'bad rule': { permissions: { allow: ['Bash('] } },
  'model number': { model: 5 },
  'statusLine without type': { statusLine: { command: 'true' } },
  'env number': { env: { EXAMPLE: 5 } },
  'unknown key': { myTool: { on: true } },
  'parked guard': { disabledHooks: { PreToolUse: GUARD } },
  'parked Stop': { disabledHooks: { Stop: GUARD } },
  'guard at the top': { PreToolUse: GUARD },
  'Stop at the top': { Stop: GUARD },
  'hooks list': { hooks: GUARD },
  'hooks text': { hooks: 'none' },
  'hooks null': { hooks: null },
};

/** Each makes a file's content from its JSON text. */
export const FILE_MISTAKES = {
  'line comment': (text) => `// mine\n${text}`,
  'block comment': (text) => text.replace('{', '{ /* mine */'),
  'trailing comma': (text) => text.replace(/}$/, ',}'),
  truncated: (text) => text.slice(0, -1),
  'in a list': (text) => `[${text}]`,
  null: () => 'null',
  empty: () => '',
  blank: () => ' \n',
  'byte order mark': (text) => `\ufeff${text}`,
  'UTF-16': (text) => ({ $text: `\ufeff${text}`, $encoding: 'utf16le' }),
  'UTF-16 unmarked': (text) => ({ $text: text, $encoding: 'utf16le' }),
  'second hooks key': (text) =>
    text.replace(/}$/, `,"hooks":{"Stop":[{"hooks":[${JSON.stringify(command('second'))}]}]}}`),
};
