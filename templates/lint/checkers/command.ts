import { type Checker, faulty, SKIPPED } from '../check.ts';
import { commandLine, FILE_VARIABLE } from '../command-line.ts';
import { run } from '../run.ts';

/** What `sh` and `cmd` exit with when they cannot start a program. */
const CANNOT_START = [126, 127, 9009];
/** How common launchers and checkers say that they are missing or not set up for this file. */
const OWN_TROUBLE = [
  /is not recognized as an internal or external command/,
  /^npm (?:error|ERR!) (?:code E(?!LIFECYCLE)|npx canceled|Missing script)/m,
  /^\S*python\S*: No module named |^Could not open input file/m,
  /^Oops! Something went wrong|^ruff failed$|No parser could be inferred|Invalid configuration/m,
];

export const ownCommand =
  (command: string): Checker =>
  (subject) => {
    const { workspace, file } = subject;
    // A project's formatter has no business with files elsewhere, such as Claude's own notes.
    if (workspace.folders.length === 0) return SKIPPED;
    return run(subject, {
      checker: `\`${command}\``,
      program: commandLine(command, workspace.platform),
      args: [],
      shell: true,
      cwd: workspace.project,
      // Without a terminal to ask on, npx would download what is missing.
      env: { [FILE_VARIABLE]: file, npm_config_yes: 'false' },
      judge: ({ status, output }) =>
        status === 0 || CANNOT_START.includes(status) || OWN_TROUBLE.some((sign) => sign.test(output))
          ? undefined
          : faulty(`\`${command}\``, output || `It printed nothing, and exited with code ${status}.`),
    });
  };
