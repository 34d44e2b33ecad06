import { groupBy, remembered, unique } from '../../base/collections.ts';
import { textOf } from '../../base/json.ts';
import { deadName } from '../../claude/dead-matcher.ts';
import { parseIfRule } from '../../claude/if-rule.ts';
import { knownSubjects, type Matcher, matching, parseMatcher } from '../../claude/matcher.ts';
import type { Hook } from '../../claude/model.ts';
import { overlappingPatterns } from './patterns.ts';

/** Hooks that are linked by occurrences which fire more than one of them. */
export type Cluster = {
  readonly hooks: readonly Hook[] /** The most times that one occurrence runs them. */;
  readonly runs: number;
};

/** The hooks that share one matcher and one `if`. */
type Variant = {
  readonly hooks: Hook[];
  readonly matcher: Matcher;
  readonly tool?: string;
  readonly specifier?: string;
  readonly keys: string[];
};

export function conditionOf({ fields }: Pick<Hook, 'fields'>): { tool?: string; specifier?: string } {
  const text = textOf(fields.if);
  const rule = text ? parseIfRule(text) : undefined;
  return rule && 'tool' in rule ? rule : {};
}

/**
 * Splits hooks of one event into clusters of two or more. `keyOf` tells which of them Claude Code runs only once.
 * Hooks meet in a table of the values they match, not pair by pair, so thousands of copies stay cheap.
 */
export function clustersOf(hooks: readonly Hook[], keyOf: (hook: Hook) => string): Cluster[] {
  const event = hooks[0]?.event;
  if (event === undefined || hooks.length < 2) return [];
  const variants = variantsOf(event, hooks, keyOf);
  const leaders = new Map<Variant, Variant>();
  const leaderOf = (variant: Variant): Variant => {
    let leader = variant;
    for (let next = leaders.get(leader); next; next = leaders.get(leader)) leader = next;
    if (leader !== variant) leaders.set(variant, leader);
    return leader;
  };
  const meetings = [...bySubject(event, variants).values()].flatMap(meetingsOf);
  for (const [first, ...others] of meetings) {
    for (const other of others)
      if (first && leaderOf(other) !== leaderOf(first)) leaders.set(leaderOf(other), leaderOf(first));
  }
  const runs = new Map<Variant, number>();
  for (const meeting of meetings) {
    const count = new Set(meeting.flatMap((variant) => variant.keys)).size;
    for (const leader of meeting.slice(0, 1).map(leaderOf)) runs.set(leader, Math.max(runs.get(leader) ?? 1, count));
  }
  const leaderOfHook = new Map(
    variants.flatMap((variant) => variant.hooks.map((hook) => [hook, leaderOf(variant)] as const)),
  );
  return [...groupBy(hooks, (hook) => leaderOfHook.get(hook))]
    .filter(([, members]) => members.length > 1)
    .map(([leader, members]) => ({ hooks: members, runs: (leader && runs.get(leader)) ?? 1 }));
}

function variantsOf(event: string, hooks: readonly Hook[], keyOf: (hook: Hook) => string): Variant[] {
  const spelling = (hook: Hook) =>
    `${parseMatcher(event, hook.matcher).kind === 'all' ? '' : hook.matcher}\0${hook.fields.if ?? ''}`;
  return [...groupBy(hooks, spelling).values()].flatMap((group) =>
    group.slice(0, 1).map((hook) => ({
      hooks: group,
      matcher: parseMatcher(event, hook.matcher),
      ...conditionOf(hook),
      keys: unique(group.map(keyOf)),
    })),
  );
}

/** How many names from other matchers each regex is tried on. */
const MAX_PROBES = 200;

function bySubject(event: string, variants: readonly Variant[]): Map<string, Variant[]> {
  const ownSubjects = ({ matcher, tool }: Variant): readonly string[] => {
    if (tool) return [tool];
    if (matcher.kind === 'names') return [...matcher.names].filter((name) => !deadName(event, name));
    return matcher.kind === 'regex' ? examplesOf(matcher.pattern) : [''];
  };
  const named = unique(variants.flatMap(ownSubjects));
  const probes = unique([...knownSubjects(event), ...named.filter(Boolean).slice(0, MAX_PROBES)]);
  const table = new Map<string, Variant[]>();
  for (const variant of variants) {
    const { matcher, tool } = variant;
    const subjects =
      tool || matcher.kind === 'names'
        ? ownSubjects(variant)
        : matcher.kind === 'regex'
          ? [`/${matcher.pattern}`, ...(matching(event, matcher, probes) ?? [])]
          : [
              ...named,
              ...probes,
              ...variants.flatMap((other) => (other.matcher.kind === 'regex' ? `/${other.matcher.pattern}` : [])),
            ];
    for (const subject of unique(subjects)) remembered(table, subject, () => []).push(variant);
  }
  return table;
}

/** Names that a regex over MCP tools or other open-ended values probably matches. */
const examplesOf = (pattern: string): string[] =>
  pattern
    .split('|')
    .map((branch) => branch.replace(/\.[*+]/g, 'x').replace(/[^\w-]/g, ''))
    .filter((name) => name.startsWith('mcp__'));

/** Among variants that match one value, the sets that can fire together. */
function meetingsOf(variants: readonly Variant[]): Variant[][] {
  const always = variants.filter((variant) => variant.specifier === undefined);
  const conditional = groupBy(
    variants.filter((variant) => variant.specifier !== undefined),
    (variant) => variant.specifier ?? '',
  );
  const sets = overlappingPatterns([...conditional.keys()]).map((set) =>
    set.flatMap((pattern) => conditional.get(pattern) ?? []),
  );
  return sets.length === 0 ? [always] : sets.map((set) => [...always, ...set]);
}
