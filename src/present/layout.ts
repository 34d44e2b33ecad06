import type { StepAction } from '../audit/next-step.ts';

/** Where lines will be shown. It is all that the presenter knows about an interface. */
export type Layout = {
  readonly width: number;
  /** False for a pipe, where `grep` should find a sentence whole. */
  readonly wrapsProse: boolean;
  /** Whether long lines of code are broken at the edge. Otherwise the interface cuts or wraps them. */
  readonly foldsCode: boolean;
  /** How a step is taken here: a command in the CLI, a key in the UI. It reads as the subject of a sentence, or as what to do. */
  nameStep(step: StepAction, form?: 'instruction'): string;
  /** Set for the commands, where advice about a flag can be followed. */
  readonly hasFlags?: boolean;
};

export const narrowLayout = (layout: Layout, columns: number): Layout => ({ ...layout, width: layout.width - columns });
