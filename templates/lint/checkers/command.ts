import path from 'node:path';
import { commandLine, FILE_VARIABLE } from '../../../src/system/project-tools/file-command.ts';
import { type CheckResult, type LintTarget, PASSED, SKIPPED, toFailedCheck } from '../check.ts';
import { findNewProblems } from '../new-problems.ts';
import { COPY_PREFIX, runChecker, withFileOnDisk } from '../run-checker.ts';
import { splitIntoProblems } from './command-output.ts';

/** What `sh` and `cmd` exit with when they cannot start a program. */
const CANNOT_START = new Set([126, 127, 9009]);
/** How common launchers and checkers say that they are missing or not set up for this file. */
const SETUP_ERRORS = [
  /is not recognized as an internal or external command/,
  /^npm (?:error|ERR!) (?:code E(?!LIFECYCLE)|npx canceled|Missing script)/m,
  /^\S*python\S*: No module named |^Could not open input file/m,
  /^Oops! Something went wrong|^ruff failed$|No parser could be inferred|Invalid configuration/m,
  // An interpreter was given a script that is not there.
  /^\S*python\S*: can't open file |^Can't open perl script |^\S*ruby\S*: No such file or directory -- /m,
  /^\S*(?:sh|lua[\d.]*|awk): (?:\d+: |fatal: )?(?:cannot|can't) open |is not recognized as the name of a script file/im,
  /^Error: (?:Unable to access jarfile|Could not find or load main class)|^error: (?:Module|Script) not found/m,
  // A launcher does not have the tool.
  /ERR_PNPM_(?:NO_\w+|RECURSIVE_EXEC_NO_PACKAGE)|Command "[^"]*" not found|Couldn't find a script named/,
  /^error: (?:Failed to spawn|no such (?:sub)?command)|^Could not locate Gemfile|^go: no such tool/m,
  /^g?make: \*\*\* No rule to make target|Cannot connect to the Docker daemon/m,
];
/** How interpreters say that code cannot be loaded. That is the file's fault only if it asked, and then they name it. */
const CANNOT_LOAD = [
  /^(?:Error(?: \[ERR_MODULE_NOT_FOUND\])?:|\[error\]) Cannot find (?:module|package) /m,
  /^(?:ModuleNotFoundError|ImportError): |\(LoadError\)$|^Can't locate \S+ in @INC|Failed opening required /m,
];

const isSetupError = (output: string, file: string): boolean =>
  [...SETUP_ERRORS, ...(output.includes(file) ? [] : CANNOT_LOAD)].some((sign) => sign.test(output));

/** Runs the person's own `command` on the file. Leaves out the problems that it is seen to have with the earlier text. */
export function checkWithCommand(target: LintTarget, command: string, earlierText: string | undefined): CheckResult {
  // A project's formatter has no business with files elsewhere, such as Claude's own notes.
  if (target.workspace.folders.length === 0) return SKIPPED;
  const result = runCommand(target, command);
  const name = path.basename(target.file);
  const output = readOutput(result);
  if (result.kind !== 'failed' || earlierText === undefined || !output.includes(name)) return result;

  const earlier = { ...target, text: earlierText, isOnDisk: false };
  const aboutCopy = readOutput(withFileOnDisk(earlier, (file) => runCommand({ ...earlier, file }, command)));
  // A command that checks the whole project has seen the edited file again, and its new problems would look old.
  const pieces = aboutCopy.split(COPY_PREFIX + name);
  const isOnlyAboutCopy = pieces.length > 1 && !pieces.some((piece) => piece.includes(name));
  if (!isOnlyAboutCopy) return result;

  const earlierProblems = splitIntoProblems(aboutCopy.replaceAll(COPY_PREFIX, ''), earlier);
  const before = { text: earlierText, result: { ...result, problems: earlierProblems } };
  const added = findNewProblems(splitIntoProblems(output, target), target.text, before);
  return toFailedCheck(result.checker, added) ?? PASSED;
}

const readOutput = (result: CheckResult): string =>
  result.kind === 'failed' ? result.problems.map(({ output }) => output).join('\n') : '';

function runCommand(target: LintTarget, command: string): CheckResult {
  const { workspace, file } = target;
  const checker = `\`${command}\``;
  return runChecker(target, {
    checker,
    program: commandLine(command, workspace.platform),
    args: [],
    shell: true,
    cwd: workspace.project,
    // Without a terminal to ask on, npx would download what is missing.
    env: { [FILE_VARIABLE]: file, npm_config_yes: 'false' },
    interpret({ status, output }) {
      if (status === 0 || CANNOT_START.has(status) || isSetupError(output, file)) return undefined;
      const message = output || `It printed nothing, and exited with code ${status}.`;
      return toFailedCheck(checker, [{ line: 0, message, output: message, isSyntaxError: false }]);
    },
  });
}
