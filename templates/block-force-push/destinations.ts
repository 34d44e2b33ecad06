// Which remote branches a push updates. The rules are those of git's builtin/push.c and remote.c.
import { type Config, readConfig } from '../guard/git/config.ts';
import { isKnown, type SimulatedProcess, UNKNOWN } from '../guard/process.ts';
import type { BranchTracker } from './branch-tracker.ts';
import { findDefaultRemote, findMappings, isMirror, listRemotes } from './push.ts';
import type { PushArguments } from './push-arguments.ts';
import { findLocalBranch, HEADS, listRefs } from './refs.ts';

export type Update = {
  /** The remote branch. To prune, it is a pattern for the branches that go if they have no local one. */
  readonly branch: string;
  readonly action: 'update' | 'force' | 'delete' | 'prune';
  /** The option, refspec or setting that it comes from. */
  readonly cause: string;
  /** To prune: whether a remote branch stays if a local one has the same name. */
  readonly keepsNames?: boolean;
};

type Context = {
  readonly process: SimulatedProcess;
  readonly push: PushArguments;
  readonly tracker: BranchTracker;
  readonly config: Config;
  readonly remote: string;
  /** The branch that is checked out. */
  readonly current: string;
};

const ALL_BRANCHES = `${HEADS}*`;

export function listUpdates(process: SimulatedProcess, push: PushArguments, tracker: BranchTracker): Update[] {
  const config = readConfig(process);
  // Git is asked for the current branch only if the push depends on it.
  const namesEverything = push.remote !== undefined && push.refspecs.length > 0 && !push.refspecs.some(namesOnlyHead);
  const branches = namesEverything ? [UNKNOWN] : tracker.listCurrentBranches(process);
  return branches.flatMap((current) => {
    const named = push.remote ?? findDefaultRemote(config, current);
    const remotes = isKnown(named) ? [named] : [named, ...listRemotes(config)];
    return remotes.flatMap((remote) => listForRemote({ process, push, tracker, config, remote, current }));
  });
}

const namesOnlyHead = (refspec: string): boolean => /^\+?(HEAD|@)$/.test(refspec);

function listForRemote(context: Context): Update[] {
  const { push, config, remote } = context;
  const { flags, refspecs } = push;
  const expand = (refspec: string, cause = refspec) => expandRefspec(context, refspec, cause);
  if (flags.has('delete')) return refspecs.flatMap((name) => expand(`:${name}`, '--delete'));

  const namesNoRefs = refspecs.length === 0 && !flags.has('tags');
  if (flags.has('mirror') || (namesNoRefs && isMirror(config, remote))) {
    const cause = flags.has('mirror') ? '--mirror' : `remote.${remote}.mirror`;
    return [...expand(`+${ALL_BRANCHES}`, cause), { branch: '*', action: 'prune', cause, keepsNames: true }];
  }
  if (flags.has('all') || flags.has('branches')) return expand(ALL_BRANCHES, '--all');
  if (!namesNoRefs) {
    const isTag = (index: number) => refspecs[index] === 'tag' || refspecs[index - 1] === 'tag';
    return refspecs.flatMap((refspec, index) => (isTag(index) ? [] : expand(addDestination(context, refspec))));
  }
  // In `git push -f $ARGUMENTS`, the unknown word may hold refspecs too.
  if (!isKnown(remote)) return expand(UNKNOWN);
  const configured = config.all(`remote.${remote}.push`);
  if (configured.length > 0) return configured.flatMap((each) => expand(each, `remote.${remote}.push = ${each}`));
  return listDefaultRefspecs(context).flatMap((refspec) => expand(refspec));
}

const followsUpstream = (config: Config): boolean =>
  ['upstream', 'tracking'].includes(config.last('push.default') ?? '');

function findUpstream({ config, tracker }: Context, branch: string): string | undefined {
  return tracker.hasNewUpstream || !isKnown(branch) ? UNKNOWN : config.last(`branch.${branch}.merge`);
}

function listDefaultRefspecs(context: Context): string[] {
  const { process, config, current } = context;
  const mode = process.argv[0] === 'send-pack' ? 'matching' : (config.last('push.default') ?? 'simple');
  if (!isKnown(mode)) return [UNKNOWN];
  if (mode === 'nothing') return [];
  if (mode === 'matching') return [':'];
  const upstream = followsUpstream(config) ? findUpstream(context, current) : undefined;
  return [`HEAD:${upstream ?? HEADS + current}`];
}

/** A branch named alone gets its destination from the remote's refspecs, or with `push.default=upstream` from its upstream. */
function addDestination(context: Context, refspec: string): string {
  const { config, remote } = context;
  if (/^\+|[:*]/.test(refspec) || namesOnlyHead(refspec) || !isKnown(refspec)) return refspec;
  const branch = toBranch(refspec);
  if (branch === undefined) return refspec;
  const [mapping] = findMappings(HEADS + branch, config.all(`remote.${remote}.push`));
  if (mapping) {
    const [source = '', destination = ''] = mapping.replace(/^\+/, '').split(':');
    return `${mapping.startsWith('+') ? '+' : ''}${refspec}:${mapRef(HEADS + branch, source, destination)}`;
  }
  const upstream = followsUpstream(config) ? findUpstream(context, branch) : undefined;
  return upstream === undefined ? refspec : `${refspec}:${upstream}`;
}

function expandRefspec(context: Context, refspec: string, cause: string): Update[] {
  if (refspec.startsWith('^')) return [];
  const action = refspec.startsWith('+') ? 'force' : 'update';
  const plain = refspec.replace(/^\+/, '');
  // A lone colon pushes the branches that both sides have.
  const full = plain === ':' ? ALL_BRANCHES : plain;
  const colon = full.lastIndexOf(':');
  const source = colon < 0 ? full : full.slice(0, colon);
  const destination = colon < 0 ? undefined : full.slice(colon + 1);
  const toUpdates = (refs: readonly string[], kind: Update['action']): Update[] =>
    refs.flatMap((ref) => toBranch(ref) ?? []).map((branch) => ({ branch, action: kind, cause }));

  if (source.includes('*')) {
    const pattern = destination ?? source;
    const pushed = listLocalRefs(context, source).flatMap((ref) => mapRef(ref, source, pattern) ?? []);
    const pruned = context.push.flags.has('prune') ? [pattern === 'refs/*' ? ALL_BRANCHES : pattern] : [];
    const pruning = { cause: '--prune', keepsNames: pattern === source };
    return [...toUpdates(pushed, action), ...toUpdates(pruned, 'prune').map((each) => ({ ...each, ...pruning }))];
  }
  if (source === '') return toUpdates([destination ?? ''], 'delete');
  return toUpdates([destination ?? findOwnName(context, source)], action);
}

/** Without a destination, a ref goes to its own full name. */
function findOwnName({ process, current }: Context, source: string): string {
  if (namesOnlyHead(source)) return HEADS + current;
  const branch = toBranch(source);
  if (branch === undefined || !isKnown(source)) return source;
  return HEADS + (findLocalBranch(process, branch)?.target ?? branch);
}

function listLocalRefs({ process, tracker }: Context, pattern: string): string[] {
  const folder = pattern.slice(0, pattern.lastIndexOf('/', pattern.indexOf('*')) + 1);
  return [...listRefs(process, folder || 'refs/'), ...tracker.listNewBranches(process).map((name) => HEADS + name)];
}

/** Where a refspec sends `ref`. Undefined if it does not match. */
function mapRef(ref: string, source: string, destination: string): string | undefined {
  const [before = '', after] = source.split('*');
  if (after === undefined) return destination;
  if (!isKnown(ref))
    return ref.startsWith(before.slice(0, HEADS.length)) ? destination.replace('*', UNKNOWN) : undefined;
  if (!ref.startsWith(before) || !ref.endsWith(after)) return undefined;
  return destination.replace('*', () => ref.slice(before.length, ref.length - after.length));
}

/** Undefined for a tag, or another ref that is not a branch. */
function toBranch(ref: string): string | undefined {
  const name = /^(?:refs\/)?heads\/(.*)/s.exec(ref)?.[1];
  if (name !== undefined) return name;
  return /^refs\/[\w-]+\//.test(ref) ? undefined : ref;
}
