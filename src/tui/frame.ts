import { footerOf, headerOf, noticeOf, tabsOf } from './bars.ts';
import type { Controller } from './controller.ts';
import type { Dialog } from './dialogs/dialog.ts';
import { MARGIN, type Pane } from './pane.ts';
import type { Size } from './terminal/screen.ts';
import { inTone, type Line } from './text/line.ts';

/** Everything on the screen, cut to size. */
export type Frame = Size & {
  readonly top: readonly Line[];
  readonly panes: readonly Pane[];
  /** With the columns and rows of the panes that stay free before it. */
  readonly dialog: (Pane & { readonly left: number; readonly above: number }) | undefined;
  readonly bottom: readonly Line[];
};

const SMALLEST: Size = { columns: 30, rows: 10 };

export function frameOf(controller: Controller, size: Size): Frame | undefined {
  const { columns, rows } = size;
  if (columns < SMALLEST.columns || rows < SMALLEST.rows) return undefined;
  const { session, browser } = controller;
  const top = [headerOf(session, columns), tabsOf(session, controller.tabIndex, columns)];
  const notice = session.notice ? noticeOf(session.notice, columns).slice(0, Math.floor(rows / 3)) : [];
  const bottom = [...notice, footerOf(controller.bindings(), columns)];
  const body = { columns, rows: rows - top.length - bottom.length };
  const dialog = session.dialogs.at(-1);
  const panes = browser.panes(body, !dialog).map((pane) => (dialog ? faded(pane) : pane));
  return { ...size, top, bottom, panes, dialog: dialog && dialogPane(dialog, body) };
}

const faded = (pane: Pane): Pane => ({
  ...pane,
  title: inTone(pane.title, 'muted'),
  rows: pane.rows.map((row) => inTone(row, 'muted')),
  caption: undefined,
  count: 0,
});

function dialogPane(dialog: Dialog, { columns, rows }: Size): Frame['dialog'] {
  // A sliver of the panes on either side would only be noise.
  const width = columns - dialog.width < 16 ? columns : dialog.width;
  const content = dialog.content(width - 2 * MARGIN, rows - 2);
  const height = content.rows.length + 2;
  // Near the top, so that it stays still while it grows.
  const above = Math.min(Math.floor(rows / 6), rows - height);
  return { ...content, width, height, isFocused: true, left: (columns - width) >> 1, above };
}
