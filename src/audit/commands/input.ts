// The names by which people try to reach the event, and what Claude Code really sends.

/** Invented names, without `CLAUDE_` or `CLAUDE_HOOK_`, and the field of the input that was meant. */
const FIELDS: readonly (readonly [RegExp, string])[] = [
  [/^(TOOL_(INPUT_)?|EDITED_|CHANGED_)?FILE(S|_?PATHS?)?$/i, 'tool_input.file_path'],
  [/^TOOL_INPUT_PATH$/i, 'tool_input.file_path'],
  [/^(TOOL_(INPUT_)?|BASH_)?COMMAND$/i, 'tool_input.command'],
  [/^TOOL(_NAME)?$/, 'tool_name'],
  [/^TOOL_(INPUT|ARGS|PARAM(ETER)?S)(_\w+)?$/, 'tool_input'],
  [/^TOOL_(OUTPUT|RESULT|RESPONSE|SUCCESS|EXIT_CODE)(_\w+)?$/, 'tool_response'],
  [/^(USER_)?PROMPT$/, 'prompt'],
  [/^(NOTIFICATION(_MESSAGE)?|MESSAGE)$/, 'message'],
  [/^SESSION_ID$/, 'session_id'],
  [/^TRANSCRIPT(_PATH)?$/, 'transcript_path'],
  [/^(CWD|WORKING_DIR(ECTORY)?|PROJECT_(ROOT|PATH))$/, 'cwd'],
  [/^EVENT(_NAME|_TYPE)?$/, 'hook_event_name'],
];

/** The field that was meant by a name such as `FILE_PATH`, `filePath` or `tool_input.command`. */
export function findMeantField(name: string): string | undefined {
  if (/^tool_(input|response)\.\w/.test(name)) return name;
  const stem = name.replaceAll('.', '_').toUpperCase();
  return FIELDS.find(([pattern]) => pattern.test(stem))?.[1];
}

export const adviseReadingField = (field: string): string =>
  `The event comes as JSON on stdin: read .${field} from it. In a shell, use \`jq -r\`.`;
