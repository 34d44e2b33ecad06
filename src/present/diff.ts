import { type DiffLine, diffLines } from '../changes/plan/diff.ts';
import type { Change } from '../changes/plan/plan.ts';
import type { Host } from '../system/host.ts';
import { foldCode } from './blocks.ts';
import type { Layout } from './layout.ts';
import { BLANK, type Line, type Tone } from './line.ts';

const DIFF_TONES: Readonly<Record<DiffLine['kind'], Tone>> = {
  file: 'strong',
  range: 'accent',
  added: 'good',
  removed: 'bad',
  context: 'plain',
};

export function presentDiff(host: Host, changes: readonly Change[], layout: Layout): Line[] {
  // What happens to the settings comes before the bookkeeping.
  const rank = ({ role }: Change) => Number(role === 'disabled' || role === 'exclude');
  const ordered = changes.toSorted((a, b) => rank(a) - rank(b));
  return diffLines(host, ordered).flatMap(({ kind, text }, row) => {
    const parts = layout.foldsCode ? foldCode(text, layout.width - 1) : [text];
    const lines = parts.map((part, index): Line => [{ text: index === 0 ? part : ` ${part}`, tone: DIFF_TONES[kind] }]);
    return kind === 'file' && row > 0 ? [BLANK, ...lines] : lines;
  });
}
