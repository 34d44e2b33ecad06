import { type Config, readConfig } from '../guard/git/config.ts';
import { isKnown, type SimulatedProcess } from '../guard/process.ts';
import type { BranchTracker } from './branch-tracker.ts';
import type { PushArguments } from './push-arguments.ts';
import { findCurrentBranch } from './refs.ts';

export type HarmfulPush = {
  readonly kind: 'force' | 'lease' | 'deletion';
  /** The option, refspec or setting that makes it so. */
  readonly cause: string;
  /** Set if only some branches are guarded. */
  readonly branch?: string;
};

const FALSE_VALUES = new Set(['false', 'no', 'off', '0', '']);

const isForced = (refspec: string) => refspec.startsWith('+');

/** The ways in which this push forces, whatever its destination. The rules are those of git's builtin/push.c. */
export function findForcing(process: SimulatedProcess, push: PushArguments, tracker: BranchTracker): HarmfulPush[] {
  const { flags, refspecs } = push;
  const leases: HarmfulPush[] = flags.has('force-with-lease') ? [{ kind: 'lease', cause: '--force-with-lease' }] : [];
  const flag = ['mirror', 'force'].find((name) => flags.has(name));
  const cause = flag ? `--${flag}` : (refspecs.find(isForced) ?? findCauseInConfig(process, push, tracker));
  return cause ? [...leases, { kind: 'force', cause }] : leases;
}

function findCauseInConfig(process: SimulatedProcess, push: PushArguments, tracker: BranchTracker): string | undefined {
  if (['all', 'branches', 'delete'].some((flag) => push.flags.has(flag))) return undefined;
  const config = readConfig(process);
  for (const remote of listRemotes(config)) {
    const cause = findCauseForRemote(config, remote, push);
    if (!cause) continue;
    const targets = push.remote === undefined ? listDefaultRemotes(process, config, tracker) : [push.remote];
    if (targets.some((target) => target === remote || !isKnown(target))) return `git's configuration has ${cause}`;
  }
  return undefined;
}

export const listRemotes = (config: Config): string[] => [
  ...new Set(config.keys.flatMap((key) => /^remote\.(.+)\.\w+$/.exec(key)?.[1] ?? [])),
];

export const isMirror = (config: Config, remote: string): boolean =>
  !FALSE_VALUES.has(config.last(`remote.${remote}.mirror`)?.toLowerCase() ?? '');

function findCauseForRemote(config: Config, remote: string, { refspecs, flags }: PushArguments): string | undefined {
  const namesNoRefs = refspecs.length === 0 && !flags.has('tags');
  // Git refuses to push chosen refs to a mirror.
  if (isMirror(config, remote)) return namesNoRefs ? `remote.${remote}.mirror` : undefined;

  const configured = config.all(`remote.${remote}.push`);
  const used = namesNoRefs ? configured : refspecs.flatMap((refspec) => findMappings(refspec, configured));
  const forced = used.find(isForced);
  return forced && `remote.${remote}.push = ${forced}`;
}

/** A ref named without a destination borrows the first configured refspec that matches it, and its `+`. */
export function findMappings(refspec: string, configured: readonly string[]): string[] {
  if (refspec.includes(':') || refspec === 'HEAD' || refspec === '@') return [];
  const mappings = configured.filter((mapping) => /.:./.test(mapping));
  if (!isKnown(refspec)) return mappings;
  const names = refspec.startsWith('refs/')
    ? [refspec]
    : ['heads/', 'tags/', ''].map((kind) => `refs/${kind}${refspec}`);
  return names.flatMap((name) => mappings.find((mapping) => matchesSource(mapping, name)) ?? []).slice(0, 1);
}

function matchesSource(mapping: string, ref: string): boolean {
  const [before = '', after] = mapping.replace(/^\+|:.*/g, '').split('*');
  return after === undefined ? ref === before : ref.startsWith(before) && ref.endsWith(after);
}

/** One for each branch that may be checked out by then. An unknown one is taken to be the present one. */
function listDefaultRemotes(process: SimulatedProcess, config: Config, tracker: BranchTracker): string[] {
  return tracker
    .listCurrentBranches(process)
    .map((branch) => findDefaultRemote(config, isKnown(branch) ? branch : (findCurrentBranch(process) ?? '')));
}

export function findDefaultRemote(config: Config, branch: string): string {
  const remotes = listRemotes(config);
  const [fallback = 'origin'] = remotes.length === 1 ? remotes : [];
  return (
    config.last(`branch.${branch}.pushRemote`) ??
    config.last('remote.pushDefault') ??
    config.last(`branch.${branch}.remote`) ??
    fallback
  );
}
