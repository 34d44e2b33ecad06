import type { Hook, Source, WritableScope } from '../../claude/model.ts';
import type { MoveObstacle } from './obstacles.ts';

export type MoveAction = 'move' | 'copy';

/** Why the original of a script that has moved is not deleted. */
export type KeepReason =
  | { readonly kind: 'named'; readonly by: string }
  | { readonly kind: 'used'; readonly by: Hook }
  | { readonly kind: 'personal' | 'linked' | 'outside-claude' | 'forced' | 'too-many-files' };

/** `src/present/move.ts` has the wording. */
export type MoveNote =
  /** The gravest obstacle comes first. */
  | { readonly kind: 'hook-stays'; readonly action: MoveAction; readonly obstacles: readonly MoveObstacle[] }
  | {
      readonly kind: 'hook-forced' | 'command-kept';
      readonly name: string;
      readonly obstacles: readonly MoveObstacle[];
    }
  | { readonly kind: 'local-keeps-command'; readonly name: string }
  | { readonly kind: 'already-covered'; readonly action: MoveAction; readonly name: string; readonly cover: Hook }
  | { readonly kind: 'cover-is-fragile' }
  | { readonly kind: 'copies-go-too'; readonly copies: readonly Hook[] }
  | { readonly kind: 'reads-project-variables'; readonly names: readonly string[] }
  | { readonly kind: 'state-moves'; readonly paths: readonly string[] }
  | { readonly kind: 'originals-kept'; readonly paths: readonly string[]; readonly because: KeepReason }
  | {
      readonly kind: 'gains-and-loses';
      readonly action: MoveAction;
      readonly from: Source;
      readonly to: WritableScope;
      readonly count: number;
      /** Whether the destination has them all already, so that nobody gains. */
      readonly isCovered: boolean;
    }
  | { readonly kind: 'no-hooks-to-move'; readonly from: string | undefined; readonly event: string | undefined }
  | {
      readonly kind: 'unread-hooks';
      readonly action: MoveAction;
      readonly hooks: readonly Hook[];
      readonly to: WritableScope;
    };
