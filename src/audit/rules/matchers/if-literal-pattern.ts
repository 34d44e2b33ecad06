import { parseIfRule } from '../../../claude/if-rule.ts';
import { SHELL_TOOLS } from '../../../claude/tools.ts';
import { quoteBriefly, type Rule } from '../../finding.ts';
import { eachCondition } from './condition.ts';

/** An anchor, `(a|b)`, `\s+` or `.*\.` */
const REGEX = /^\^|[\w*+)]\$$|\([^()|]+\|[^()]+\)|\\[sdwb][*+]|\.[*+]\\\./;
/** After these, `.*` is a regex. Elsewhere it may well be a dot and a wildcard, as in `mkfs.*` or `git add .*`. */
const PROGRAMS_WITH_SUBCOMMANDS = new Set(['git', 'gh', 'npm', 'npx', 'pnpm', 'yarn', 'cargo', 'docker', 'kubectl']);

/** As a file pattern, `src/.*` takes only the names with a dot first. That is likely meant for `~/.*` or `.*` alone. */
const ALL_IN_FOLDER = /\w\/\.[*+]$/;

function isRegexForCommand(pattern: string): boolean {
  const program = /^([a-z]+)( | [a-z-]+)?\.[*+]/.exec(pattern)?.[1] ?? '';
  const startsWithAnyText = /^\.\*[^/]/.test(pattern);
  return PROGRAMS_WITH_SUBCOMMANDS.has(program) || startsWithAnyText;
}

export const ifLiteralPattern: Rule = {
  code: 'if-literal-pattern',
  severities: ['warning'],
  summary: 'An `if` holds a regex, `|` or `&&`, but only `*` has a meaning there, and each command is matched alone',
  check: eachCondition((condition) => {
    const rule = parseIfRule(condition.text);
    if ('error' in rule || !rule.specifier || condition.hasSeveralRules) return undefined;
    const isCommand = SHELL_TOOLS.includes(rule.tool);
    // In quotes, these are part of an argument.
    const pattern = isCommand ? rule.specifier.replace(/"[^"]*"|'[^']*'/g, "''") : rule.specifier;
    const effect = `so ${quoteBriefly(condition.text)} does not match what it names`;
    if (REGEX.test(pattern) || (isCommand ? isRegexForCommand(pattern) : ALL_IN_FOLDER.test(pattern))) {
      return {
        severity: 'warning',
        message: `An "if" is not a regex, ${effect}.`,
        advice: `Use only * for any text, as in "${isCommand ? 'Bash(git status *)' : 'Edit(*.ts)'}", with one hook for each pattern.`,
      };
    }
    const operator = isCommand && /\|\|?|&&/.exec(pattern)?.[0];
    if (!operator) return undefined;
    return {
      severity: 'warning',
      message: `In an "if", ${operator} does not join patterns, and each command of a line is matched alone, ${effect}.`,
      advice: 'Write one hook for each command; to see a whole line, have the hook check its input.',
    };
  }),
};
