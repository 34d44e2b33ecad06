import { getHookSummary, getParsedCommand } from '../claude/command.ts';
import type { Hook, Inventory } from '../claude/model.ts';
import { findSecretsInValue } from '../json/secrets.ts';
import type { ParsedCommand, ShellCall } from '../scripts/shell/model.ts';
import { unique } from '../system/collections.ts';
import { platformPath } from '../system/host.ts';
import { redactSecrets } from '../system/secrets/mask.ts';
import { truncate } from '../system/text.ts';
import { nameByComment, nameByOutput, nameByTarget, withoutShebang } from './inline-name.ts';
import { findTemplateUse } from './installs.ts';

/** Programs that fetch the input, test something or pass it on, and so say little about what a hook is for. */
const HELPER_PROGRAMS = new Set(
  '[ [[ : awk bash basename cat cd command cut date dirname echo exit export false grep head jq mkdir printf pwd read sed set sh tail test tr true type which xargs zsh'.split(
    ' ',
  ),
);
const MAX_ARGUMENTS = 3;
/** A command up to this long is its own best name. */
const MAX_COMMAND_AS_NAME = 32;
const MAX_NAME_IN_SENTENCE = 40;
const MAX_NAMES_LISTED = 3;
const SCRIPT_FILE = /[^\\/\s]{1,100}\.(?:[cm]?[jt]s|py|rb|sh|ps1)$/;
const toOneLine = (text: string): string => text.slice(0, 200).replace(/\s+/g, ' ').trim();
const isWord = (argument: string): boolean => /^[\w@][\w@.:/-]*$/.test(argument);

/** A few words by which to know a hook: its template, script, opening comment, main program or message. Control characters are not escaped. */
export function getShortName(inventory: Inventory, hook: Hook): string {
  const template = findTemplateUse(inventory, hook)?.template;
  if (template) return template.name;
  const parsed = getParsedCommand(inventory, hook);
  const calls = parsed?.calls ?? [];
  const scriptCall = calls.find(({ script }) => script);
  const title = scriptCall || hook.fields.type !== 'command' ? undefined : nameByComment(hook);
  if (title) return title;
  const call = scriptCall ?? calls.find(isMainProgram);
  if (!call) return nameWithoutProgram(hook, parsed);

  const { script, name } = call;
  const file = script && platformPath(inventory.host).basename((script.value ?? script.text).replace(/["']/g, ''));
  const words = findSubcommand(call);
  // Without the option before it, a secret would not be masked.
  const secrets = words.length > 0 ? findSecretsInValue(hook.fields) : [];
  const isSecret = (word: string) => secrets.some(({ text }) => word.includes(text));
  return [file || name, ...words.filter((word) => !isSecret(word))].join(' ');
}

/** The file name of the first script that a command names, going by its text alone. */
export const findScriptName = (command: string): string | undefined =>
  command.split(/[\s"';]+/).flatMap((word) => SCRIPT_FILE.exec(word) ?? [])[0];

/** Short enough for a title or a sentence. */
export const truncateName = (name: string): string => truncate(name, MAX_NAME_IN_SENTENCE);

export const nameHook = (inventory: Inventory, hook: Hook): string => truncateName(getShortName(inventory, hook));

/** "the Stop hook notify.sh", or "2 hooks (guard.sh, lint.sh)" */
export function nameHooks(inventory: Inventory, hooks: readonly Hook[]): string {
  const [first] = hooks;
  if (!first) return 'no hooks';
  if (hooks.length === 1) return `the ${first.event} hook ${nameHook(inventory, first)}`;
  const names = unique(hooks.map((hook) => nameHook(inventory, hook)));
  const fitting = names.slice(0, MAX_NAMES_LISTED);
  // What follows in a title, such as the scope, matters more than a further name.
  while (fitting.length > 1 && fitting.join(', ').length > MAX_NAME_IN_SENTENCE) fitting.pop();
  const listed = fitting.length < names.length ? [...fitting, '…'] : fitting;
  return `${hooks.length} hooks (${listed.join(', ')})`;
}

function nameWithoutProgram(hook: Hook, parsed: ParsedCommand | undefined): string {
  const command = toOneLine(withoutShebang(redactSecrets(getHookSummary(hook))));
  if (command.length <= MAX_COMMAND_AS_NAME) return command;
  if (!parsed) return nameByTarget(hook) || command;
  const program = parsed.calls.find(({ name }) => isWord(name))?.name;
  // A path that starts with an unset variable is not known to be a script.
  const file = findScriptName(parsed.calls.map((call) => call.program.text).join(' '));
  return file ?? nameByOutput(hook, parsed) ?? (program ? `${program}-one-liner` : command);
}

function isMainProgram({ name, args }: ShellCall): boolean {
  const isPathLookup = name === 'git' && args[0]?.value === 'rev-parse';
  return name !== '' && !HELPER_PROGRAMS.has(name) && !isPathLookup;
}

/** The first run of plain words among the arguments. Later ones are the values of flags. */
function findSubcommand({ script, args }: ShellCall): string[] {
  // A launcher is told from its other uses by the script that it is given.
  const toWord = (value: string) => (script && !/\s/.test(value) && SCRIPT_FILE.exec(value)?.[0]) || value;
  const values = args.slice(script ? args.indexOf(script) + 1 : 0).map(({ value }) => toWord(value ?? ''));
  const start = values.findIndex(isWord);
  const words = start < 0 ? [] : values.slice(start, start + MAX_ARGUMENTS);
  const end = words.findIndex((word) => !isWord(word));
  return end < 0 ? words : words.slice(0, end);
}
