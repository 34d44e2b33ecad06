import { isInBackground } from '../../commands/consequence.ts';
import { mentioning, oncePerScript } from '../../commands/script.ts';
import { exitsTwo } from '../../commands/steering.ts';
import { eachCommand } from '../../commands/subject.ts';
import type { Rule } from '../../finding.ts';

const GUARDED = /^(PreToolUse|PreSkillShellCommand|UserPromptSubmit|UserPromptExpansion)$/;
const EXIT_ONE = /\bexit[ (]{1,2}1\b/g;
const REFUSAL =
  /\b(block(ed|ing)?|den(y|ied)|refus\w+|reject\w*|forbidden|not (allowed|permitted)|prohibited|dangerous|protected)\b/i;
/** Exit 1 is the right answer to a hook's own trouble, and to a mere warning. */
const NO_REFUSAL =
  /warn|non-?blocking|not block|not (found|installed)|required|missing|usage|invalid json|except\b|catch\b|command -v|\bwhich |\bcd [^;&|]*\|\|/i;

const decidesInJson = mentioning(/permissionDecision|\b(decision|continue)\\?["']? ?:/);

const refusesWithOne = oncePerScript(({ text, path, read }) => {
  for (const { index } of text.matchAll(EXIT_ONE)) {
    const lead = text
      .slice(Math.max(index - 400, 0), index)
      .split('\n')
      .slice(-4)
      .join('\n');
    if (NO_REFUSAL.test(lead)) continue;
    if (
      REFUSAL.test(lead) ||
      (!path && read()?.calls.some(({ name, args }) => name === 'exit' && args[0]?.text === '1'))
    )
      return true;
  }
  return false;
});

export const guardExitsOne: Rule = {
  code: 'guard-exits-1',
  severities: ['warning'],
  summary: 'A guard that refuses with exit 1, which blocks nothing',
  check: eachCommand(({ hook, codes }) => {
    if (!GUARDED.test(hook.event) || hook.fields.onFailure === 'block' || isInBackground(hook)) return undefined;
    const code = codes.find(refusesWithOne);
    if (!code || codes.some((other) => exitsTwo(other) || decidesInJson(other))) return undefined;
    return {
      severity: 'warning',
      message: `${code.label} refuses with exit 1, which does not block: Claude Code goes ahead, and Claude is not told.`,
      advice: 'Use exit 2, with the reason on stderr.',
    };
  }),
};
