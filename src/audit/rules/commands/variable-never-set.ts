import { unique } from '../../../base/collections.ts';
import { inWords } from '../../../base/text.ts';
import { variableFor } from '../../commands/machine.ts';
import { loadsMore } from '../../commands/needs.ts';
import { type Code, oncePerScript } from '../../commands/script.ts';
import { eachCommand, firstOf, type Verdict } from '../../commands/subject.ts';
import type { Rule } from '../../finding.ts';

/** Invented names, without `CLAUDE_` or `CLAUDE_HOOK_`, and the field of the input that was meant. */
const FIELDS: readonly (readonly [RegExp, string])[] = [
  [/^(TOOL_(INPUT_)?|EDITED_|CHANGED_)?FILE(S|_?PATHS?)?$/i, 'tool_input.file_path'],
  [/^(TOOL_(INPUT_)?|BASH_)?COMMAND$/i, 'tool_input.command'],
  [/^TOOL(_NAME)?$/, 'tool_name'],
  [/^TOOL_(INPUT|ARGS|PARAM(ETER)?S)(_\w+)?$/, 'tool_input'],
  [/^TOOL_(OUTPUT|RESULT|RESPONSE|SUCCESS|EXIT_CODE)(_\w+)?$/, 'tool_response'],
  [/^(USER_)?PROMPT$/, 'prompt'],
  [/^NOTIFICATION(_MESSAGE)?$/, 'message'],
  [/^SESSION_ID$/, 'session_id'],
  [/^TRANSCRIPT(_PATH)?$/, 'transcript_path'],
  [/^(CWD|WORKING_DIR(ECTORY)?|PROJECT_(ROOT|PATH))$/, 'cwd'],
  [/^EVENT(_NAME|_TYPE)?$/, 'hook_event_name'],
];
/** Without `CLAUDE_`, other names could well be the person's own. */
const BARE = /^(TOOL_\w+|FILE_PATHS?|(USER_)?PROMPT|NOTIFICATION_MESSAGE|SESSION_ID)$/;
const MAY_USE = /CLAUDE_(?!PROJECT_DIR|PLUGIN_)|\$\{?(TOOL_|FILE_PATH|(USER_)?PROMPT|NOTIFICATION_|SESSION_ID)/;
const READS_INPUT = /stdin|\$\(cat( -)?\)|\bjq\b|\bread -|readFileSync\(0/i;
const IN_OTHER_LANGUAGES = /\b(?:environ(?:\.get)?|getenv|env|ENV)[.[(]["']?(CLAUDE_\w+)/g;

function fieldFor(name: string): string | undefined {
  const stem = name.replace(/^CLAUDE_(HOOK_)?/, '');
  return stem !== name || BARE.test(name) ? FIELDS.find(([pattern]) => pattern.test(stem))?.[1] : undefined;
}

function namesUsedBy({ text, path, read }: Code): string[] {
  const reading = read();
  const readsInput = READS_INPUT.test(text);
  // Beside reading the input, a variable that is only tried is a harmless fallback.
  const foreign = readsInput ? [] : Array.from(text.matchAll(IN_OTHER_LANGUAGES), ([, name = '']) => name);
  if (!reading) return foreign;
  const isTried = (name: string) => readsInput && new RegExp(`-[nz] "?\\$\\{?${name}\\b|\\{${name}:?[-=]`).test(text);
  const isSet = (name: string) =>
    reading.assigned.has(name) || new RegExp(`(?<![\\w$\{])${name}\\b|\\{${name}:?=`).test(text);
  const mayBeGiven = (name: string) => !name.startsWith('CLAUDE_') && (loadsMore(reading) || (!!path && readsInput));
  const names = unique(reading.variables.flatMap(({ name, fallback }) => (fallback ? [] : name)));
  return [...foreign, ...names.filter((name) => fieldFor(name) && !isSet(name) && !isTried(name) && !mayBeGiven(name))];
}

const inventedIn = oncePerScript((code) => (MAY_USE.test(code.text) ? unique(namesUsedBy(code)).filter(fieldFor) : []));

export const variableNeverSet: Rule = {
  code: 'variable-never-set',
  severities: ['error', 'warning'],
  summary: 'A variable such as `$CLAUDE_FILE_PATHS` or `$TOOL_INPUT`, which Claude Code never sets',
  check: eachCommand(({ inventory, hook, codes, text }) =>
    firstOf(codes, (code): Verdict | undefined => {
      const names = inventedIn(code).filter(
        (name) => variableFor(inventory, hook.source, name) === undefined && !text.includes(`${name}=`),
      );
      const [first] = names;
      if (!first) return undefined;
      const field =
        (fieldFor(first) ?? '') + (/TOOL_(?:INPUT|RESULT)(_[a-z_]+)$/.exec(first)?.[1]?.replace('_', '.') ?? '');
      const list = inWords(names.slice(0, 4).map((name) => `$${name}`));
      return {
        severity: !code.path && /^(CLAUDE|TOOL)_/.test(first) ? 'error' : 'warning',
        message: `${code.label} uses ${list}, which Claude Code never sets, so it works on empty text.`,
        advice: `The event comes as JSON on stdin: read .${field.replace(/(\.\w+)\1$/, '$1')} from it, with \`jq -r\` for example.`,
      };
    }),
  ),
};
