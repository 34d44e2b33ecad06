import { type Bashism, bashismIn, MAY_HOLD_BASHISM } from '../../../shell/bashisms.ts';
import { quoteForShell } from '../../../shell/quote.ts';
import { parse } from '../../../shell/syntax.ts';
import { blocking, exitOnSyntaxError } from '../../commands/consequence.ts';
import { isShDash, locate } from '../../commands/machine.ts';
import { fileUses } from '../../commands/needs.ts';
import { settingCommand } from '../../commands/repairs.ts';
import { oncePerScript, type Script } from '../../commands/script.ts';
import { eachCommand, firstOf, type Subject, type Verdict } from '../../commands/subject.ts';
import type { Rule } from '../../finding.ts';

const bashismOf = oncePerScript(({ text, read }) => {
  // Code that asks which shell it is in knows what it is doing.
  const source =
    MAY_HOLD_BASHISM.test(text) && !/BASH_VERSION|\bexec (\S*\/)?bash\b/.test(text) ? read()?.source : undefined;
  return source ? bashismIn(parse(source)) : undefined;
});

export const bashSyntax: Rule = {
  code: 'bash-syntax',
  severities: ['error', 'warning'],
  summary:
    'Bash syntax such as `[[` or `<<<` in a command or script that `/bin/sh` runs, which is dash on Debian and Ubuntu',
  fix: 'Hands the command to `bash -c`',
  check: eachCommand((subject) => {
    const { inventory, hook, codes, scripts, text } = subject;
    // Where sh is bash, it matters only to teammates.
    if (!isShDash(inventory) && hook.scope !== 'project') return undefined;
    const inCommand = codes[0] && bashismOf(codes[0]);
    if (inCommand) {
      const exitCode = inCommand.effect === 'fatal' && isShDash(inventory) ? exitOnSyntaxError(text) : undefined;
      const { severity, message } = judged(subject, 'The command', inCommand);
      return {
        severity,
        message: message + blocking(hook, exitCode),
        advice: `Use plain sh, or run it with \`bash -c '...'\`. Neither "shell": "bash" nor a #! line changes the shell.`,
        repair: locate(inventory, hook.source, 'bash')
          ? settingCommand(subject, [`bash -c ${quoteForShell(text)}`])
          : undefined,
      };
    }
    return firstOf(scripts, (script): Verdict | undefined => {
      const bashism = isRunBySh(subject, script) ? bashismOf(script) : undefined;
      const advice = 'Have bash run it: start it with `#!/usr/bin/env bash`, and leave `sh` out of the command.';
      return bashism && { ...judged(subject, script.label, bashism), advice };
    });
  }),
};

function isRunBySh({ reading }: Subject, { path, shebang = '#!/bin/sh' }: Script): boolean {
  const use = reading && fileUses(reading).find((use) => use.path === path);
  return use?.isDirect ? /^#! *(\/usr)?\/bin\/(env +)?sh\b/.test(shebang) : use?.call.name === 'sh';
}

function judged(
  { inventory }: Subject,
  label: string,
  { syntax, effect }: Bashism,
): Pick<Verdict, 'severity' | 'message'> {
  const start = `${label} uses \`${syntax}\`, which is bash syntax, but runs under /bin/sh.`;
  if (!isShDash(inventory))
    return { severity: 'warning', message: `${start} It fails for teammates on Debian or Ubuntu.` };
  const outcome = {
    fatal: 'stops with a syntax error',
    fails: 'fails at that point',
    differs: 'may read it differently',
  }[effect];
  return {
    severity: effect === 'differs' ? 'warning' : 'error',
    message: `${start} Here that is dash, which ${outcome}.`,
  };
}
