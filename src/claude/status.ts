import { oncePer } from '../base/collections.ts';
import type { Host } from '../base/host.ts';
import { isObject, type JsonObject, textOf } from '../base/json.ts';
import { shortPath } from '../base/paths.ts';
import { deadMatcherReason } from './dead-matcher.ts';
import { findEvent, isToolEvent } from './events.ts';
import { parseIfRule } from './if-rule.ts';
import { matches, parseMatcher } from './matcher.ts';
import type { Entry, Source, Status, Switch } from './model.ts';
import type { Flaw } from './schema/flaw.ts';
import { flawClause } from './source.ts';

export type Conditions = { readonly host: Host; readonly switches: readonly Switch[]; readonly settings: JsonObject };
type Verdict = { readonly status: Status; readonly reason?: string; readonly flaw?: Flaw };

const flawsByPath = oncePer(
  (source: Source) => new Map(source.flaws.toReversed().map((flaw) => [flaw.path.join('\0'), flaw])),
);

const sourceReason = oncePer((source: Source): string | undefined => {
  if (source.unreadBecause) return source.unreadBecause;
  if (source.defect) return `Claude Code ignores the whole file: ${source.defect.clause}`;
  const flaw = source.flaws.find(({ effect }) => effect === 'hooks');
  return flaw && source.document && `Claude Code drops all hooks of the file: ${flawClause(source.document, flaw)}`;
});

/** Whether Claude Code can run an entry, before copies are merged. */
export function statusOf(entry: Entry, source: Source, conditions: Conditions): Verdict {
  const flaw = flawOf(entry, source);
  const stopper = conditions.switches.find((candidate) => candidate.stops(source));
  const reason =
    sourceReason(source) ??
    entry.misplacement ??
    (flaw && `Claude Code drops it: ${flaw.message}`) ??
    (stopper && `${stopper.key} is set in ${shortPath(conditions.host, stopper.source.path)}`) ??
    neverFires(entry) ??
    urlRefusal(entry, source, conditions.settings);
  if (reason) return { status: 'inactive', reason, flaw };
  if (source.scope === 'skill')
    return { status: 'conditional', reason: `it runs once the skill ${source.name} is used` };
  if (source.scope === 'agent')
    return { status: 'conditional', reason: `it runs only inside the agent ${source.name}` };
  return { status: 'active' };
}

function flawOf({ keyPath, misplacement }: Entry, source: Source): Flaw | undefined {
  if (source.flaws.length === 0 || misplacement) return undefined;
  const flaws = flawsByPath(source);
  return keyPath.map((_, index) => flaws.get(keyPath.slice(0, index + 1).join('\0'))).find(Boolean);
}

/** A clause, if a valid entry is written so that it can never fire. */
export function neverFires({
  event,
  matcher,
  handler,
}: Pick<Entry, 'event' | 'matcher' | 'handler'>): string | undefined {
  const fields = isObject(handler) ? handler : {};
  if (findEvent(event)?.types.every((type) => type !== fields.type))
    return `${event} does not run ${fields.type} hooks`;
  const deadMatcher = deadMatcherReason(event, matcher);
  const condition = textOf(fields.if);
  if (deadMatcher || !condition) return deadMatcher;
  if (!isToolEvent(event)) return `it has an "if", and ${event} is not a tool event`;
  const rule = parseIfRule(condition);
  if ('fault' in rule) return `its "if" never matches: ${rule.fault}`;
  const isExcluded =
    !rule.tool.startsWith('mcp__') && matches(event, parseMatcher(event, matcher), rule.tool) === false;
  return isExcluded ? `its "if" is about ${rule.tool}, which its matcher leaves out` : undefined;
}

function urlRefusal(
  { handler }: Entry,
  source: Source,
  { allowedHttpHookUrls: allowed }: JsonObject,
): string | undefined {
  const url = isObject(handler) && handler.type === 'http' ? textOf(handler.url) : undefined;
  if (url === undefined || !Array.isArray(allowed) || source.scope === 'managed') return undefined;
  return allowed.some((pattern) => fitsWildcards(String(pattern), url))
    ? undefined
    : 'allowedHttpHookUrls does not allow its URL';
}

function fitsWildcards(pattern: string, text: string): boolean {
  const [first = '', ...rest] = pattern.split('*');
  const last = rest.pop();
  if (last === undefined) return text === first;
  let position = text.startsWith(first) ? first.length : -1;
  for (const part of rest)
    position = position >= 0 && text.includes(part, position) ? text.indexOf(part, position) + part.length : -1;
  return position >= 0 && text.slice(position).endsWith(last);
}
