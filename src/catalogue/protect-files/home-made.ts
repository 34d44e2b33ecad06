import { getHookSummary } from '../../claude/command.ts';
import { compilePattern, isGroupName, isInGroup, splitPaths } from '../../system/protected-paths.ts';
import { type Behaviour, firesOnlyFor, hasOnlyEffects } from '../behaviour.ts';
import type { Coverage, HomeMadeTest, Installation } from '../template.ts';

const NAMES_THE_JOB = /(protect|guard|block)[-_ ]?(files?|paths?|env|secrets)\b|file[-_]protect/i;
const NAMES_PROTECTED_FILE = /\.env\b|[-.]lock\b|\.git\b|\.(pem|key)\b|id_rsa/;
const TOOLS = ['Edit', 'Write', 'MultiEdit', 'NotebookEdit'];
const NO_FILE_NAMES = new Set([...TOOLS, 'PreToolUse', 'null', '']);

export const homeMade: HomeMadeTest = {
  events: ['PreToolUse'],
  resembles({ hook, facts, effects }) {
    const readsPath = facts.fields.some(({ name }) => name.endsWith('file_path'));
    const looksForFiles = facts.comparisons.some(({ pattern }) => NAMES_PROTECTED_FILE.test(pattern));
    return NAMES_THE_JOB.test(getHookSummary(hook)) || (readsPath && looksForFiles && effects.has('refuses'));
  },
  compare,
};

/** A guard is covered if it refuses only edits, of files that `paths` protects. One that also stops reading does more. */
function compare(behaviour: Behaviour, { options }: Installation): Coverage {
  const { facts, programs, subjects, refusals } = behaviour;
  if (!firesOnlyFor(behaviour, TOOLS) || programs.length > 0 || !hasOnlyEffects(behaviour, 'refuses'))
    return 'does-more';
  const names = facts.comparisons
    .flatMap(({ pattern }) => listNames(pattern))
    .filter((name) => !NO_FILE_NAMES.has(name));
  const plainNames = names.filter((name) => /^[\w./-]+$/.test(name));
  if (!plainNames.every((name) => isProtected(name, options.paths ?? ''))) return 'does-more';

  const readsOnlyPath = facts.fields.every(({ name }) => /^(tool_input|tool_name|.*(file|notebook)_path)$/.test(name));
  const isUnderstood = names.length > 0 && plainNames.length === names.length && readsOnlyPath;
  // Without a matcher it may also refuse to let Claude read them.
  return isUnderstood && subjects !== undefined && refusals.every(({ guard }) => guard?.pattern) ? 'covered' : 'unsure';
}

/** The alternatives of a glob or regular expression, without the anchors and wildcards at their ends. */
const listNames = (pattern: string): string[] =>
  pattern
    .replace(/\(\^\|\\?\/\)/g, '')
    .replace(/^\(([^()]*)\)\$?$/, '$1')
    .split('|')
    .map((name) => name.replace(/^(\^|\.?\*)?\\?\/?|\\?\/?(\$|\.?\*)?$/g, '').replaceAll('\\.', '.'));

function isProtected(name: string, paths: string): boolean {
  const items = splitPaths(paths);
  const matches = (pattern: string) =>
    compilePattern(pattern, false)({ inProject: [name], nearby: name, absolute: [] });
  if (items.some((item) => item.startsWith('!'))) return false;
  return items.some((item) => (isGroupName(item) ? isInGroup(item, name, false) : matches(item)));
}
