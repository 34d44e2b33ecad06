import { rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { explainNoStatus, runProgram, type ToolCommand } from '../../src/system/project-tools/run.ts';
import { type CheckResult, type LintTarget, PASSED, SKIPPED } from './check.ts';

export type ProgramOutput = {
  readonly status: number;
  readonly stdout: string;
  readonly stderr: string;
  /** Both streams. */
  readonly output: string;
};

type CheckerRun = ToolCommand & {
  readonly checker: string;
  readonly program: string | undefined;
  /**
   * Most checkers exit alike for a bad file and for their own troubles, so the output must show which it was.
   * If this returns nothing, exit 0 is a pass and any other a broken checker.
   */
  interpret(output: ProgramOutput): CheckResult | undefined;
};

export function runChecker(target: LintTarget, { checker, program, interpret, ...command }: CheckerRun): CheckResult {
  if (!program) return SKIPPED;
  const run = runProgram(target, program, command);
  const { status, stdout, stderr } = run;
  const broken = (cause: string): CheckResult => ({ kind: 'broken', checker, cause });
  if (status === null) return broken(explainNoStatus(run, target.timeoutSeconds));

  const output = [stdout, stderr].flatMap((text) => text.trimEnd() || []).join('\n');
  const result = interpret({ status, stdout, stderr, output });
  return result ?? (status === 0 ? PASSED : broken(output || `exit code ${status}`));
}

export const COPY_PREFIX = `hookrack-${process.pid}.`;

/**
 * For a checker that cannot read standard input. The earlier text goes into a copy beside the file for a moment,
 * since the project's configuration applies only there.
 */
export function withFileOnDisk(target: LintTarget, check: (file: string) => CheckResult): CheckResult {
  if (target.isOnDisk) return check(target.file);
  const copy = path.join(path.dirname(target.file), COPY_PREFIX + path.basename(target.file));
  try {
    writeFileSync(copy, target.text, { flag: 'wx', mode: 0o600 });
  } catch {
    return SKIPPED;
  }
  try {
    return check(copy);
  } finally {
    rmSync(copy, { force: true });
  }
}
