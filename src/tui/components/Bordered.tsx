import { MARGIN, type Pane } from '../pane.ts';
import { BLANK, cut, filled, gap, type Line, lineWidth, span, type Tone } from '../text/line.ts';
import { Lines } from './Lines.tsx';

/** Ink's own borders have no place for a title or a scroll bar. */
export function Bordered({ pane }: { readonly pane: Pane }) {
  const { width, height, title, caption = BLANK, rows, isFocused, isFlush } = pane;
  const tone = isFocused ? 'accent' : 'muted';
  const [side, thumb] = [span('│', tone), span('┃', isFocused ? 'heading' : 'plain')];
  const isThumb = thumbOf(pane);
  const body = Array.from({ length: height - 2 }, (_, index): Line => {
    const row = rows[index] ?? BLANK;
    const content = isFlush ? filled(row, width - 2) : [gap(1), ...filled(row, width - 2 * MARGIN), gap(1)];
    return [side, ...content, isThumb(index) ? thumb : side];
  });
  return <Lines lines={[edge('╭', title, '╮', width, tone), ...body, edge('╰', caption, '╯', width, tone)]} />;
}

function edge(left: string, label: Line, right: string, width: number, tone: Tone): Line {
  const text = label.length > 0 ? [gap(1), ...cut(label, width - 5), gap(1)] : [];
  return [span(`${left}─`, tone), ...text, span('─'.repeat(width - 3 - lineWidth(text)) + right, tone)];
}

function thumbOf({ top, count, height }: Pane): (row: number) => boolean {
  const shown = height - 2;
  if (count <= shown) return () => false;
  const length = Math.max(Math.floor((shown * shown) / count), 1);
  const start = Math.round((top / (count - shown)) * (shown - length));
  return (row) => row >= start && row < start + length;
}
