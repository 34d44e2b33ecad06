import { atHook, type Rule } from '../../finding.ts';
import { eachHook } from '../../handlers.ts';

export const onceIgnored: Rule = {
  code: 'once-ignored',
  severities: ['warning'],
  summary: "`once` works only in a skill's frontmatter; anywhere else the hook runs every time",
  check: eachHook((hook) => {
    if (hook.fields.once !== true || hook.scope === 'skill') return undefined;
    return {
      ...atHook(hook, 'once'),
      severity: 'warning',
      message: `"once" works only in a skill's frontmatter. This hook runs on every ${hook.event}.`,
      advice: 'Remove it. To run once a session, use SessionStart with the matcher "startup".',
    };
  }),
};
