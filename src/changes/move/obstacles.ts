// Why a hook does not simply move. `src/present/move.ts` has the wording.
import type { Finding } from '../../audit/finding.ts';
import type { Hook } from '../../claude/model.ts';
import type { Access, Site, Unknown } from '../../scripts/facts.ts';
import type { SharingProblem } from '../shareable.ts';

/** The hook needs its present place, or would do harm in the new one. */
export type MoveDependency =
  | { readonly kind: 'audit-error'; readonly finding: Finding }
  | { readonly kind: 'missing-file'; readonly path: string }
  | { readonly kind: 'runs-project-file'; readonly path: string; readonly isOptional: boolean }
  | { readonly kind: 'needs-project-file'; readonly path: string }
  | { readonly kind: 'writes-project'; readonly path: string; readonly isCommandLog: boolean }
  | { readonly kind: 'project-task'; readonly command: string; readonly isLint: boolean }
  | { readonly kind: 'changes-project'; readonly command: string }
  | { readonly kind: 'project-variable'; readonly name: string }
  | { readonly kind: 'own-place'; readonly path: string }
  | { readonly kind: 'package'; readonly name: string }
  | { readonly kind: 'installed-environment'; readonly path: string }
  | {
      readonly kind: 'module-type';
      readonly script: string;
      readonly manifest: string;
      readonly needs: 'esm' | 'commonjs';
    }
  | { readonly kind: 'cannot-respell'; readonly path: string }
  | { readonly kind: 'too-many-files'; readonly limit: number }
  | {
      readonly kind: 'personal-script' | 'personal-data' | 'secrets-file' | 'would-write-project';
      readonly path: string;
    };

/** The analysis could not rule out a dependency. */
export type MoveUncertainty =
  | { readonly kind: 'unknown'; readonly unknown: Unknown }
  | { readonly kind: 'approves-calls' }
  | { readonly kind: 'sends-work'; readonly host: string }
  | { readonly kind: 'computed-path'; readonly access: Access }
  | { readonly kind: 'guard-settings' | 'refuses-without' | 'may-read'; readonly path: string }
  | { readonly kind: 'shared-state'; readonly path: string; readonly other: Hook }
  | { readonly kind: 'other-script'; readonly path: string };

/** No option overrides these. */
export type MoveRefusal =
  | { readonly kind: 'already-there' }
  | { readonly kind: 'invalid-hook'; readonly hook: Hook }
  | { readonly kind: 'unreadable-file' | 'different-file' | 'git-ignored'; readonly path: string }
  | { readonly kind: 'identical-copy'; readonly copy: Hook };

/** A secret or personal path in the handler, or with `file` in a script, on its way into the repository. */
export type NotShareable = { readonly kind: 'not-shareable'; readonly problem: SharingProblem; readonly file?: string };

export type MoveObstacle = (MoveDependency | MoveUncertainty | MoveRefusal | NotShareable) & { readonly site?: Site };

export type ObstacleSeverity = 'refused' | 'tied' | 'unsure';

const GRAVITIES: readonly ObstacleSeverity[] = ['refused', 'tied', 'unsure'];
const DOUBTS = new Set<MoveObstacle['kind']>([
  'unknown',
  'approves-calls',
  'sends-work',
  'computed-path',
  'guard-settings',
  'may-read',
  'refuses-without',
  'shared-state',
  'other-script',
]);
const REFUSALS = new Set<MoveObstacle['kind']>([
  'already-there',
  'invalid-hook',
  'unreadable-file',
  'different-file',
  'git-ignored',
  'identical-copy',
]);

export function getObstacleSeverity(obstacle: MoveObstacle): ObstacleSeverity {
  if (obstacle.kind === 'not-shareable') return obstacle.problem.kind === 'possible-secret' ? 'unsure' : 'refused';
  return REFUSALS.has(obstacle.kind) ? 'refused' : DOUBTS.has(obstacle.kind) ? 'unsure' : 'tied';
}

export const sortBySeverity = (obstacles: readonly MoveObstacle[]): MoveObstacle[] =>
  obstacles.toSorted((a, b) => GRAVITIES.indexOf(getObstacleSeverity(a)) - GRAVITIES.indexOf(getObstacleSeverity(b)));

export const at = ({ file, line }: Site): { site: Site } => ({ site: { file, line } });
