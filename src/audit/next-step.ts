import type { WritableScope } from '../claude/model.ts';
import { Failure, type FailureCode } from '../system/failure.ts';

/** Something that hookrack can do. Where `ids` is empty, the person picks the hook. */
export type StepAction =
  | { readonly kind: 'remove' | 'disable' | 'enable' | 'test' | 'runs' | 'show'; readonly ids: readonly string[] }
  | {
      readonly kind: 'move' | 'copy';
      readonly ids: readonly string[];
      readonly to: WritableScope;
      /** In every project below the start directory. */
      readonly recursive?: boolean;
    }
  | {
      readonly kind: 'install';
      readonly template: string;
      readonly scope?: WritableScope;
      /** An option, as `KEY=VALUE`. */
      readonly set?: string;
      readonly force?: boolean;
    }
  /** `keep` is the scope or id of the copy of a duplicate that stays. */
  | {
      readonly kind: 'fix';
      readonly keep?: string;
      readonly scope?: string;
      readonly ignore?: readonly string[];
      readonly recursive?: boolean;
    }
  /** Without an entry, the latest change. */
  | { readonly kind: 'undo'; readonly entry?: string }
  | { readonly kind: 'recover'; readonly way?: 'finish' | 'roll-back' }
  | { readonly kind: 'add' | 'audit' | 'enable-all' | 'import' | 'list' | 'log' | 'restore' };

/** What to do next. The commands show it as a command line, and the terminal UI as a key. */
export type NextStep = StepAction & {
  /** An imperative phrase with no full stop: "Remove it, if it is gone for good". */
  readonly label: string;
};

/** A failure with a way out. Print it with `describeFailure`, as its message leaves out the steps. */
export class FailureWithSteps extends Failure {
  readonly steps: readonly NextStep[];

  constructor(code: FailureCode, message: string, ...steps: NextStep[]) {
    super(code, message);
    this.steps = steps;
  }
}

export const SUGGEST_AUDIT: NextStep = { kind: 'audit', label: 'See what to repair' };

/** The steps that change no existing hook, for a hook that is read-only or not written yet. */
export const withoutHookSteps = (steps: readonly NextStep[] = []): NextStep[] =>
  steps.filter((step) => !('ids' in step) && step.kind !== 'fix');

export const suggestRemoval = (id: string): NextStep => ({
  kind: 'remove',
  ids: [id],
  label: 'Remove it, if it is gone for good',
});
