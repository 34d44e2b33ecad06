import { type Checker, type CheckResult, type LintTarget, PASSED, toFailedCheck } from './check.ts';
import { checkWithCommand } from './checkers/command.ts';
import { checkJavaScript } from './checkers/javascript.ts';
import { checkJson } from './checkers/json.ts';
import { checkGo, checkPhp, checkPython, checkRuby, checkRust } from './checkers/languages.ts';
import { LINTERS } from './checkers/linters.ts';
import { checkShell } from './checkers/shell.ts';
import { checkTypeScript } from './checkers/typescript.ts';
import { isTemplateOrDialect } from './dialects.ts';
import type { LintLanguage } from './language.ts';
import { findNewProblems } from './new-problems.ts';
import { mayBeTooOld } from './versions.ts';

const SYNTAX_CHECKERS: Readonly<Record<LintLanguage, Checker>> = {
  go: checkGo,
  javascript: checkJavaScript,
  json: checkJson,
  php: checkPhp,
  python: checkPython,
  ruby: checkRuby,
  rust: checkRust,
  shell: checkShell,
  typescript: checkTypeScript,
};

type CheckOptions = {
  readonly command: string | undefined;
  readonly usesLinters: boolean;
  /** Undefined for a new file. */
  readonly earlierText: string | undefined;
};

/** Tries the person's command, then the linters, then the syntax check, until one of the three has an answer. */
export function checkFile(target: LintTarget, { command, usesLinters, earlierText }: CheckOptions): CheckResult[] {
  const builtIn = (checker: Checker) => () => checkEdit(checker, target, earlierText);
  const stages = [
    command ? [() => checkWithCommand(target, command, earlierText)] : [],
    usesLinters ? LINTERS.map(builtIn) : [],
    target.language ? [builtIn(SYNTAX_CHECKERS[target.language])] : [],
  ];
  const results: CheckResult[] = [];
  for (const stage of stages) {
    for (const check of stage) {
      const result = check();
      results.push(result);
      if (result.kind === 'failed') return results;
    }
    if (results.some(({ kind }) => kind === 'passed')) break;
  }
  return results;
}

/** Fails only for problems that are certain, and that the edit introduced. A file that passes is checked just once. */
function checkEdit(checker: Checker, target: LintTarget, earlierText: string | undefined): CheckResult {
  const result = checker(target);
  if (result.kind !== 'failed') return result;

  // Later syntax errors often follow from the first.
  const syntaxError = result.problems.find((problem) => problem.isSyntaxError);
  if (syntaxError) {
    const line = target.text.split('\n')[syntaxError.line - 1] ?? '';
    if (isTemplateOrDialect(target, line)) return PASSED;
    if (result.interpreter && mayBeTooOld(target, result.interpreter, line)) return PASSED;
  }
  if (earlierText === undefined) return result;

  const before = { text: earlierText, result: checker({ ...target, text: earlierText, isOnDisk: false }) };
  return toFailedCheck(result.checker, findNewProblems(result.problems, target.text, before)) ?? PASSED;
}
