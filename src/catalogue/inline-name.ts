// Names for a hook that has no script or program to go by. Each is one word that can be typed, such as `block-rm-rf`.
import { getHookSummary } from '../claude/command.ts';
import type { Hook } from '../claude/model.ts';
import { findSecretsInValue } from '../json/secrets.ts';
import type { ParsedCommand } from '../scripts/shell/model.ts';
import { asString } from '../system/json.ts';
import { redactSecrets } from '../system/secrets/mask.ts';

const MAX_WORDS = 5;
const MAX_LENGTH = 32;
const MAX_TEXT_READ = 1000;
const PRINTING_PROGRAMS = new Set(['echo', 'printf']);
const LINKING_WORDS = new Set(
  'a after an and are before by for has have if in is must of on or that the to when with'.split(' '),
);
const WORD = /[\p{L}\p{M}\p{N}]{1,32}/gu;
const SHEBANG = /^\s*#!.*\n/;
/** Variables, substitutions, format fields and escapes, which are not words of a message. */
const PLACEHOLDERS = /\$\{?\w+\}?|\$\([^)]*\)|%-?\d*[a-z]|\\(?:(?:033|e|x1b)\[[\d;]*m|[nt])/g;
const TWO_WORDS = /\p{L}\S*\s+\S*\p{L}/u;

export const withoutShebang = (command: string): string => command.replace(SHEBANG, '');

/** The start of `text`, without secrets or placeholders. */
function readPlainText(hook: Hook, text: string): string {
  const secrets = findSecretsInValue(hook.fields);
  const safe = secrets.reduce((rest, secret) => rest.replaceAll(secret.text, ' '), redactSecrets(text));
  return safe.slice(0, MAX_TEXT_READ).replace(PLACEHOLDERS, ' ');
}

/** The first words of `text`, joined by hyphens. */
function toSlug(text: string): string | undefined {
  const words =
    text
      .toLowerCase()
      .replace(/['\u2019]/g, '')
      .match(WORD)
      ?.slice(0, MAX_WORDS) ?? [];
  const endsBadly = () => words.join('-').length > MAX_LENGTH || LINKING_WORDS.has(words.at(-1) ?? '');
  while (words.length > 1 && endsBadly()) words.pop();
  return words.length > 0 ? words.join('-') : undefined;
}

/** After the comment with which an inline script opens. */
export function nameByComment(hook: Hook): string | undefined {
  const command = getHookSummary(hook);
  if (!command.trimStart().startsWith('#')) return undefined;
  for (const line of readPlainText(hook, withoutShebang(command)).split('\n')) {
    const text = line.trim();
    if (text !== '' && !text.startsWith('#')) break;
    const slug = toSlug(text);
    if (slug && !slug.startsWith('shellcheck')) return slug;
  }
  return undefined;
}

/** After the file that it writes, or else the message that it prints. */
export function nameByOutput(hook: Hook, { calls, writes }: ParsedCommand): string | undefined {
  const target = readPlainText(hook, writes.find(({ text }) => !text.includes('/dev/'))?.text ?? '');
  const stem = toSlug(target.replace(/^.*[\\/]|\.\w+["']?$/g, ''));
  if (stem) return `write-${stem}`;
  const printed = calls.flatMap(({ name, args }) =>
    PRINTING_PROGRAMS.has(name) ? args.flatMap(({ text }) => (text.startsWith('-') ? [] : text)).join(' ') : [],
  );
  // In JSON, a message is a string of several words.
  const parts = readPlainText(hook, printed.join('"')).split('"');
  return toSlug(parts.find((part) => TWO_WORDS.test(part)) ?? '');
}

/** After the start of its prompt, or the server that it calls. */
export function nameByTarget(hook: Hook): string | undefined {
  const { type, prompt, url } = hook.fields;
  if (type === 'http') return URL.parse(asString(url) ?? '')?.host;
  return typeof prompt === 'string' ? toSlug(readPlainText(hook, prompt)) : undefined;
}
