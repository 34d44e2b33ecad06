import { isInBackground } from '../../commands/consequence.ts';
import { refusesWithOne } from '../../commands/refusal.ts';
import { knowsOf, mayExitTwo } from '../../commands/steering.ts';
import { eachCommand } from '../../commands/subject.ts';
import type { Rule } from '../../finding.ts';

const GUARDED = /^(PreToolUse|PreSkillShellCommand|UserPromptSubmit|UserPromptExpansion)$/;

const DECIDES_IN_JSON = /permissionDecision|\b(decision|continue)\\?["']? ?:/;

export const guardExitsOne: Rule = {
  code: 'guard-exits-1',
  severities: ['warning'],
  summary: 'A guard that refuses with exit 1, which blocks nothing',
  check: eachCommand((subject) => {
    const { hook, codes } = subject;
    if (!GUARDED.test(hook.event) || hook.fields.onFailure === 'block' || isInBackground(hook)) return undefined;
    const code = codes.find(refusesWithOne);
    if (!code || mayExitTwo(subject) || knowsOf(subject, DECIDES_IN_JSON)) return undefined;
    return {
      severity: 'warning',
      message: `${code.label} refuses with exit 1, which does not block: Claude Code goes ahead, and Claude is not told.`,
      advice: 'Use exit 2, with the reason on stderr.',
    };
  }),
};
