import type { Extent } from './scroll.ts';
import type { Line } from './text/line.ts';

/** The columns that a border and its padding take on each side. */
export const MARGIN = 2;

export type PaneContent = Extent & {
  readonly title: Line;
  /** The rows that are in view. */
  readonly rows: readonly Line[];
  /** Set into the bottom border. */
  readonly caption?: Line;
};

export type Pane = PaneContent & {
  readonly width: number;
  readonly height: number;
  readonly isFocused: boolean;
  /** Whether the rows reach the borders, as a list's do. */
  readonly isFlush?: boolean;
};
