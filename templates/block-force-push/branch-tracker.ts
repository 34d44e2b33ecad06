// Follows what earlier parts of a command do to the local branches. Git is asked only once a push needs to know.
import { readArguments } from '../guard/arguments.ts';
import type { ProgramHandler } from '../guard/guard.ts';
import { isKnown, type SimulatedProcess, UNKNOWN, withVariables } from '../guard/process.ts';
import { printUnknown } from '../guard/programs/unknown-output.ts';
import { findCurrentBranch, findGitFolder, findLocalBranch, findPreviousBranch, listRefs } from './refs.ts';

type Switch = {
  readonly process: SimulatedProcess;
  /** `-` is the previous branch. */
  readonly branch: string;
  /** Set for `git checkout NAME`, where the name may be a file's. */
  readonly mayBeFile?: boolean;
};

const PRINTS_CURRENT_BRANCH =
  /^(branch --show-current|rev-parse --abbrev-ref HEAD|symbolic-ref (-q |--quiet )?--short (-q |--quiet )?HEAD)$/;
const MAKES_BRANCH = ['-b', '-B', '-c', '-C', '--create', '--force-create', '--orphan'];

export class BranchTracker {
  /** Whether the command may have given a branch another upstream. */
  hasNewUpstream = false;
  readonly #created: string[] = [];
  readonly #switches: Switch[] = [];

  readonly gitCommands = new Map<string, ProgramHandler>([
    ['checkout', (process) => this.#recordSwitch(process)],
    ['switch', (process) => this.#recordSwitch(process)],
    ['branch', (process) => this.#recordBranch(process)],
    ['rebase', (process) => this.#recordRebase(process)],
    ['fetch', (process) => this.#recordFetch(process)],
    ['pull', (process) => this.#recordFetch(process)],
    ['stash', (process) => this.#recordUnknownSwitch(process, process.argv[1] === 'branch')],
    ['bisect', (process) => this.#recordUnknownSwitch(process, true)],
    ['symbolic-ref', (process) => this.#recordUnknownSwitch(process, readArguments(process.argv).operands.length > 1)],
    ['update-ref', () => this.#created.push(UNKNOWN)],
    ['worktree', ({ argv }) => argv.includes('add') && this.#created.push(UNKNOWN)],
  ]);

  /** `gh pr checkout` and its like. */
  readonly programs = new Map<string, ProgramHandler>(
    ['gh', 'glab', 'hub', 'gt'].map((name) => [name, (process) => this.#recordHostingTool(process)]),
  );

  /** Each branch that may be checked out when this process starts. A detached HEAD is unknown. */
  listCurrentBranches(process: SimulatedProcess, before = this.#switches.length): string[] {
    const folder = findGitFolder(process);
    if (folder === undefined) return [UNKNOWN];
    const branches: string[] = [];
    let certain: object | undefined;
    for (let index = before - 1; index >= 0; index--) {
      const change = this.#switches[index];
      const place = change && findGitFolder(change.process);
      if (!change || (place !== undefined && place !== folder)) continue;
      // One command may have been followed several times, with other values.
      if (certain && change.process.origin !== certain) break;
      branches.push(...this.#listTargets(change, index));
      if (place === folder && this.#isCertain(change)) certain = change.process.origin;
    }
    return [...new Set(certain ? branches : [...branches, findCurrentBranch(process) ?? UNKNOWN])];
  }

  /** The branches that the command may have made by now. A switch makes one for the name of a remote branch. */
  listNewBranches(process: SimulatedProcess): string[] {
    if (findGitFolder(process) === undefined) return [UNKNOWN];
    return [...this.#created, ...this.#switches.map(({ branch }) => branch)];
  }

  predictOutput(process: SimulatedProcess): string[] | undefined {
    return PRINTS_CURRENT_BRANCH.test(process.argv.join(' ')) ? this.listCurrentBranches(process) : undefined;
  }

  #listTargets({ process, branch }: Switch, index: number): string[] {
    if (branch !== '-' && branch !== '@{-1}') return [branch.startsWith('@{') ? UNKNOWN : branch];
    if (index === 0) return [findPreviousBranch(process) ?? UNKNOWN];
    const last = this.#switches[index - 1];
    const undoesLast = last && this.#isCertain(last) && findGitFolder(last.process) === findGitFolder(process);
    return undoesLast ? this.listCurrentBranches(process, index - 1) : [UNKNOWN];
  }

  /** A switch can fail, as with unsaved changes, and then the earlier branch stays. */
  #isCertain(change: Switch): boolean {
    const { simulation, origin } = change.process;
    return simulation.succeeded.has(origin) && (!change.mayBeFile || this.#isBranch(change));
  }

  /** Git also makes a local branch for the name of a remote one. */
  #isBranch({ process, branch }: Switch): boolean {
    if (!isKnown(branch)) return false;
    if (branch === '-' || this.#created.includes(branch) || findLocalBranch(process, branch)) return true;
    return listRefs(process, 'refs/remotes').some(
      (ref) => ref.split('/').slice(3).join('/') === branch && branch !== 'HEAD',
    );
  }

  /** The folder is looked up now, since by the time of the push the variables have other values. */
  #addSwitch({ process, ...rest }: Switch): void {
    const place = new Map(['PWD', 'GIT_DIR'].map((name) => [name, process.env(name)]));
    this.#switches.push({ ...rest, process: { ...process, env: withVariables(process.env, place) } });
  }

  #recordSwitch(process: SimulatedProcess): void {
    const isCheckout = process.argv[0] === 'checkout';
    const args = readArguments(process.argv, MAKES_BRANCH.join(' '));
    const [first, second] = args.operands;
    const tracked = args.has('-t', '--track') ? first?.replace(/^(refs\/)?(remotes\/)?[^/]*\//, '') : undefined;
    const made = args.last(...MAKES_BRANCH) ?? tracked;
    if (made !== undefined) {
      this.#created.push(made);
      this.hasNewUpstream ||= first !== undefined;
      this.#addSwitch({ process, branch: made });
    } else if (args.has('-d', '--detach')) {
      this.#addSwitch({ process, branch: UNKNOWN });
    } else if (first !== undefined) {
      const restoresFiles = second !== undefined || args.afterDashes?.length || args.has('-p', '--patch');
      if (!(isCheckout && restoresFiles)) this.#addSwitch({ process, branch: first, mayBeFile: isCheckout });
    }
  }

  #recordBranch(process: SimulatedProcess): void {
    const args = readArguments(process.argv, '-u --set-upstream-to --format --sort --contains --points-at');
    const [first, second] = args.operands;
    this.hasNewUpstream ||= second !== undefined || args.has('-u', '--set-upstream-to');
    if (first === undefined || args.has('-d', '-D', '--delete', '-l', '--list')) return;
    const isRename = args.has('-m', '-M', '--move');
    const name = isRename || args.has('-c', '-C', '--copy') ? (second ?? first) : first;
    this.#created.push(name);
    if (!isRename) return;
    this.hasNewUpstream = true;
    // With two names, the renamed branch may or may not be the current one.
    this.#addSwitch({ process: second === undefined ? process : { ...process, origin: {} }, branch: name });
  }

  /** `git rebase UPSTREAM BRANCH` switches to the branch first. */
  #recordRebase(process: SimulatedProcess): void {
    const args = readArguments(process.argv, '-x --exec -s --strategy -X --strategy-option -C --onto');
    const branch = args.operands[args.has('--root') ? 0 : 1];
    if (branch !== undefined) this.#addSwitch({ process, branch, mayBeFile: true });
  }

  #recordFetch({ argv }: SimulatedProcess): void {
    if (argv.some((word) => word.includes(':'))) this.#created.push(UNKNOWN);
    this.hasNewUpstream ||= argv.includes('--set-upstream');
  }

  #recordHostingTool(process: SimulatedProcess): void {
    this.#recordUnknownSwitch(process, process.argv.includes('checkout') || process.argv.includes('merge'));
    printUnknown(process);
  }

  #recordUnknownSwitch(process: SimulatedProcess, isSwitch: boolean): void {
    if (!isSwitch) return;
    this.#created.push(UNKNOWN);
    this.#addSwitch({ process, branch: UNKNOWN });
  }
}
