import type { Layer } from '../keys.ts';
import type { PaneContent } from '../pane.ts';

/** A box over the view, which has the keyboard while it is on top. */
export type Dialog = Layer & {
  /** The columns that it would like. */
  readonly width: number;
  /** At most `height` rows of `width` columns. */
  content(width: number, height: number): PaneContent;
  /** The files have changed. */
  refresh?(): void;
  /** It has been closed. */
  dispose?(): void;
};
