import { programName } from '../../../src/scripts/shell/wrappers.ts';
import { simulateGit } from '../git/simulate.ts';
import { isKnown, resolvePath, type SimulatedProcess } from '../process.ts';
import { SHELLS } from './shells.ts';
import { TEXT_PROGRAMS } from './text.ts';
import { printUnknown, readSourceTexts } from './unknown-output.ts';
import { runWrapped } from './wrappers.ts';
import { find, parallel, xargs } from './xargs-and-find.ts';

const PROGRAMS = new Map<string, (process: SimulatedProcess) => void>([
  ['git', simulateGit],
  ['git-push', (process) => simulateGit({ ...process, argv: ['git', 'push', ...process.argv.slice(1)] })],
  ['xargs', xargs],
  ['parallel', parallel],
  ['find', find],
  ['shx', (process) => start({ ...process, argv: process.argv.slice(1) })],
  ...SHELLS,
  ...TEXT_PROGRAMS,
]);

/** Tools that run a command after options and subcommands of their own, such as `direnv exec . git push`. */
const RUNNERS = new Set(
  `npx npm pnpm yarn bun bunx uv poetry pipenv pdm hatch conda mamba pixi bundle direnv mise asdf nix devbox
op doppler dotenv dotenvx infisical aws-vault cross-env retry runuser systemd-run xcrun arch wsl rtk`.split(/\s/),
);
const FOLLOWED_BEHIND_RUNNER = new Set(['git', 'sh', 'bash', 'zsh', 'rimraf', 'shx']);
const OTHER_INTERPRETER = /^#!(?!.*sh\b)/;

/** Follows a program as far as it might lead to one that the guard watches. */
export function start(process: SimulatedProcess): void {
  const { argv, simulation } = process;
  const [program] = argv;
  if (program === undefined) return;
  simulation.hasStartedProgram = true;
  simulation.step(() => {
    // The file systems of macOS and Windows find `Git` too.
    const name = programName(program).toLowerCase();
    const script = program.includes('/') ? simulation.files.get(resolvePath(process.env, program)) : undefined;
    const simulate = simulation.guard.programs?.get(name) ?? PROGRAMS.get(name);
    const hasUnknownName = !isKnown(name) || /[*?[]/.test(name);
    if (script !== undefined && !OTHER_INTERPRETER.test(script)) simulation.runShell(script, process);
    else if (simulate) simulate(process);
    else if (hasUnknownName) runUnknown(process);
    else if (RUNNERS.has(name)) runThroughRunner(process);
    else if (!runWrapped(process)) printUnknown(process);
  });
}

/** `$GIT push` is git, and `$SUDO git push` is a wrapper or nothing. */
function runUnknown(process: SimulatedProcess): void {
  for (const script of readSourceTexts(process.argv[0] ?? ''))
    process.simulation.runShell(script, { ...process, argv: [] });
  if (process.argv.some((word) => process.simulation.guard.gitCommands.has(word))) simulateGit(process);
  start({ ...process, argv: process.argv.slice(1) });
}

function runThroughRunner(process: SimulatedProcess): void {
  const index = process.argv.findIndex((argument) => FOLLOWED_BEHIND_RUNNER.has(programName(argument)));
  if (index > 0) start({ ...process, argv: process.argv.slice(index) });
  else printUnknown(process);
}
