// The hooks that a change leaves as they are, each reason said once.
import { formatPlace, joinFirstFew } from '../audit/finding.ts';
import { isLeftOut, isNotUpdated } from '../changes/import/notes.ts';
import type { Skip } from '../changes/plan/plan.ts';
import { groupBy, unique } from '../system/collections.ts';
import type { Host } from '../system/host.ts';
import { truncate } from '../system/text.ts';
import { bullet, paragraph, WARNING, wrapText } from './blocks.ts';
import { presentDiff } from './diff.ts';
import { type Layout, narrowLayout } from './layout.ts';
import { gap, indentLines, type Line, span } from './line.ts';
import { joinWithSteps } from './next-steps.ts';
import { describeSkip } from './notes.ts';

const MAX_SOURCE_LENGTH = 400;
const MAX_PROJECTS_NAMED = 10;
/** Fewer hooks than this read better one by one. */
const MIN_HOOKS_FOR_ONE_REASON = 3;

type Skips = [Skip, ...Skip[]];

export function presentSkips(host: Host, skipped: readonly Skip[], layout: Layout): Line[] {
  const getKey = (skip: Skip) => {
    const reason = describeSkip(host, skip);
    const differences = skip.differences?.map(({ after }) => after?.bytes.toString('latin1'));
    if (skip.project) return JSON.stringify([skip.name, reason.text, differences]);
    return differences ? skip : JSON.stringify([describeOutcome(skip), reason]);
  };
  return [...groupBy(skipped, getKey).values()].flatMap((group) => {
    const same = group as Skips;
    if (same[0].project) return presentWithDifferences(host, same, layout);
    if (same.length >= MIN_HOOKS_FOR_ONE_REASON) return presentSharedReason(host, same, layout);
    return same.flatMap((skip) => presentWithDifferences(host, [skip], layout));
  });
}

function describeOutcome(skip: Skip): string {
  if (!isLeftOut(skip)) return 'stays';
  return isNotUpdated(skip) ? 'is not updated' : 'is left out';
}

/** An id is of use only for a hook that is in the settings, or can be forced. */
const hasUsefulId = (skip: Skip): boolean => !isLeftOut(skip) || isNotUpdated(skip) || skip.override !== undefined;

/** The sentence before the reason for a skip. `same` has it once for each project. */
export function introduceSkip(skip: Skip, same: readonly Skip[] = [skip]): string {
  const { id, name, project } = skip;
  if (id === project?.name) return `${name} is skipped. `;
  const projects = joinFirstFew(unique(same.map((each) => each.project?.name ?? '')), MAX_PROJECTS_NAMED);
  const preposition = isLeftOut(skip) && !isNotUpdated(skip) ? 'of' : 'in';
  return `${nameSkips([skip])} ${describeOutcome(skip)}${project ? ` ${preposition} ${projects}` : ''}. `;
}

/** Why a hook is skipped, and under that the line of a script that is the cause. */
export function presentSkip(host: Host, skip: Skip, layout: Layout, prefix = ''): Line[] {
  const { source } = skip;
  const place = source ? wrapText(formatPlace(host, source), layout, { lead: [gap(2)], tone: 'muted' }) : [];
  return [...presentReason(host, skip, layout, prefix), ...place, ...presentCode(skip, layout)];
}

function presentWithDifferences(host: Host, same: Skips, layout: Layout): Line[] {
  const [skip] = same;
  const differences = presentDiff(host, skip.differences ?? [], narrowLayout(layout, 2));
  return [...presentSkip(host, skip, layout, introduceSkip(skip, same)), ...indentLines(differences, 2)];
}

/** The reason, and then each line of code that causes it, under the places and hooks that have it. */
function presentSharedReason(host: Host, same: Skips, layout: Layout): Line[] {
  // The handlers of one template.
  if (same.every((skip) => skip.name === same[0].name && !hasUsefulId(skip) && !skip.source))
    return presentWithDifferences(host, same, layout);
  const introduction = `Each of ${same.length} hooks ${describeOutcome(same[0])}. `;
  const causes = [...groupBy(same, ({ source }) => source?.text.trim()).values()].flatMap((withCode) => {
    const byPlace = groupBy(withCode, ({ source }) => source && formatPlace(host, source));
    const rows = [...byPlace].flatMap(([place, own]) => paragraph(describeRow(place, own), layout, { lead: [gap(2)] }));
    return [...rows, ...presentCode(withCode[0] as Skip, layout)];
  });
  return [...presentReason(host, same[0], layout, introduction), ...causes];
}

/** A hook that is named after the script at `place` needs only its id beside that. */
function describeRow(place: string | undefined, skips: readonly Skip[]): string {
  if (place === undefined) return nameSkips(skips);
  const isNamedByPlace = skips.every((skip) => hasUsefulId(skip) && place.split(/[\\/:]/).includes(skip.name));
  return `${place}  ${isNamedByPlace ? skips.map(({ id }) => id).join(', ') : nameSkips(skips)}`;
}

/** "guard.sh (3fa9c1, 77b0e2), lint.sh (10d8ad)" */
function nameSkips(skips: readonly Skip[]): string {
  const names = Array.from(
    groupBy(skips, ({ name }) => name),
    ([name, own]) => {
      const ids = own.filter(hasUsefulId).map(({ id }) => id);
      return ids.length > 0 ? `${name} (${ids.join(', ')})` : name;
    },
  );
  return names.join(', ');
}

const presentReason = (host: Host, skip: Skip, layout: Layout, prefix: string): Line[] =>
  bullet(WARNING, prefix + joinWithSteps(describeSkip(host, skip), layout), layout, { tone: 'warning' });

const presentCode = ({ source }: Skip, layout: Layout): Line[] =>
  source ? wrapText(truncate(source.text.trim(), MAX_SOURCE_LENGTH), layout, { lead: [span('  │ ', 'muted')] }) : [];
