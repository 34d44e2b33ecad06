// The wording of each reason why a hook does not simply move.

import { formatPlace } from '../audit/finding.ts';
import type { NextStep } from '../audit/next-step.ts';
import type { MoveObstacle } from '../changes/move/obstacles.ts';
import { describeSharingProblem } from '../changes/shareable.ts';
import { describeMisplacement, describeSchemaIssue } from '../claude/describe.ts';
import type { Hook } from '../claude/model.ts';
import type { Access, Unknown } from '../scripts/facts.ts';
import type { Host } from '../system/host.ts';
import { platformPath } from '../system/host.ts';
import { shortPath } from '../system/paths.ts';
import { maskHost } from '../system/secrets/mask.ts';
import { describeSecret } from '../system/secrets/secret.ts';

/** `cause` is a clause that fits after "because". */
type ObstacleWording = { readonly cause: string; readonly advice?: string; readonly steps?: readonly NextStep[] };

const ACCESS_VERBS: Partial<Record<Access, string>> = { write: 'writes', read: 'reads' };
const SEE_AUDIT: NextStep = { kind: 'audit', label: 'See how to repair it' };

/** With `isPlaceShown`, the script is not named, as its file and line follow. */
export function describeObstacle(host: Host, obstacle: MoveObstacle, isPlaceShown = false): ObstacleWording {
  const file = isPlaceShown ? undefined : obstacle.site?.file;
  const it = file === undefined ? 'it' : `its script ${platformPath(host).basename(file)}`;
  const name = (path: string) => shortPath(host, path);
  const inProject = (path: string) => (path === host.directory ? 'into the project' : `${name(path)} in the project`);
  switch (obstacle.kind) {
    case 'audit-error':
      return {
        cause: `the audit finds an error in it (${obstacle.finding.code})`,
        advice: obstacle.finding.message,
        steps: [SEE_AUDIT],
      };
    case 'missing-file':
      return { cause: `${it} runs ${name(obstacle.path)}, which does not exist` };
    case 'runs-project-file': {
      const path = obstacle.path === host.directory ? 'a file that it picks' : name(obstacle.path);
      return obstacle.isOptional
        ? { cause: `${it} would run whatever another repository has at ${path}` }
        : { cause: `${it} runs the project's own ${path}, which other projects do not have` };
    }
    case 'needs-project-file':
      return { cause: `${it} needs the project's own ${name(obstacle.path)}, which other projects do not have` };
    case 'writes-project': {
      const cause = `${it} writes ${inProject(obstacle.path)}, so it would leave files in every other one`;
      const step: NextStep = { kind: 'install', template: 'command-log', label: 'Log commands outside the project' };
      return obstacle.isCommandLog ? { cause, steps: [step] } : { cause, advice: 'Have it write under $HOME instead.' };
    }
    case 'project-task':
      return {
        cause: `${it} runs the project's own \`${obstacle.command}\`, which would fail or do something else in other projects`,
        advice: obstacle.isLint ? 'The lint template works in any project.' : undefined,
      };
    case 'changes-project':
      return { cause: `${it} runs \`${obstacle.command}\`, which would then change every other repository` };
    case 'project-variable':
      return {
        cause: `${it} needs $${obstacle.name}, which only the project's "env" sets`,
        advice: 'Set that in your user settings first.',
      };
    case 'own-place':
      return {
        cause: `${it} finds ${obstacle.path === host.directory ? 'the project' : name(obstacle.path)} from its own place, and would not once it has moved`,
        advice: 'Have it use $CLAUDE_PROJECT_DIR or $HOME.',
      };
    case 'package':
      return { cause: `${it} loads the package ${obstacle.name}, which it would not find from its new place` };
    case 'installed-environment':
      return { cause: `${name(obstacle.path)} is part of an installed environment, which does not work once copied` };
    case 'module-type':
      return obstacle.needs === 'commonjs'
        ? {
            cause: `${name(obstacle.script)} is CommonJS, and would fail under the "type": "module" of ${name(obstacle.manifest)}`,
            advice: 'Rename it to .cjs.',
          }
        : {
            cause: `${name(obstacle.script)} is an ES module only because of ${name(obstacle.manifest)}`,
            advice: 'Rename it to .mjs or .mts.',
          };
    case 'cannot-respell':
      return {
        cause: `${it} names ${name(obstacle.path)} in a way that cannot be rewritten`,
        advice: 'Have it find that from its own folder.',
      };
    case 'too-many-files':
      return { cause: `it uses more than ${obstacle.limit} files` };
    case 'personal-script':
      return {
        cause: `${it} runs ${name(obstacle.path)}, a personal path that teammates do not have`,
        advice: 'Put the script under ~/.claude/hooks/ and it comes along.',
      };
    case 'personal-data':
      return { cause: `it uses your own ${name(obstacle.path)}, which would be committed` };
    case 'secrets-file':
      return { cause: `it uses ${name(obstacle.path)}, which may hold secrets and would be committed` };
    case 'would-write-project':
      return { cause: `${it} writes beside itself, and would then write ${name(obstacle.path)} into the repository` };

    case 'unknown':
      return { cause: `${it} ${describeUnknown(obstacle.unknown)}` };
    case 'approves-calls':
      return { cause: `${it} can answer "allow", which would skip the permission prompt in every project` };
    case 'sends-work':
      return { cause: `${it} sends data to ${maskHost(obstacle.host)}, and would do so from every project` };
    case 'computed-path':
      return {
        cause: `${it} ${ACCESS_VERBS[obstacle.access] ?? 'runs'} a file whose path is worked out at run time, and may be in the project`,
      };
    case 'may-read':
      return {
        cause: `${it} reads a file whose path is worked out at run time, and may be the project's own ${name(obstacle.path)}`,
      };
    case 'guard-settings':
      return { cause: `${it} reads the project's own ${name(obstacle.path)}, and may guard nothing without it` };
    case 'refuses-without':
      return { cause: `${it} may refuse in every project that has no ${name(obstacle.path)}` };
    case 'shared-state':
      return { cause: `${it} shares ${name(obstacle.path)} with the hook ${obstacle.other.id}, which stays` };
    case 'other-script':
      return { cause: `it would then also load ${name(obstacle.path)}` };

    case 'already-there':
      return { cause: 'it is in that scope already' };
    case 'invalid-hook':
      return { cause: describeInvalid(obstacle.hook), steps: [SEE_AUDIT] };
    case 'unreadable-file':
      return { cause: `${name(obstacle.path)} cannot be read` };
    case 'different-file':
      return {
        cause: `a different file is already at ${name(obstacle.path)}, and is never overwritten`,
        advice: 'Rename one of the two.',
      };
    case 'git-ignored':
      return {
        cause: `git ignores ${name(obstacle.path)}, so clones would have the hook without it`,
        advice: 'Take it out of the ignore rules first.',
      };
    case 'identical-copy':
      return {
        cause: `its identical copy at ${formatPlace(host, obstacle.copy)} would then run as well`,
        advice: `Move ${obstacle.copy.id} with it, or remove that first.`,
      };
    case 'not-shareable': {
      const { problem } = obstacle;
      if (!obstacle.file) return { cause: describeSharingProblem(problem) };
      const holds =
        problem.kind === 'personal-path'
          ? `names the personal path ${problem.path}`
          : `${problem.kind === 'secret' ? 'holds' : 'may hold'} a secret (${describeSecret(problem.secret)})`;
      return { cause: `${name(obstacle.file)} ${holds}, and would be committed` };
    }
  }
}

function describeUnknown({ kind, name }: Unknown): string {
  switch (kind) {
    case 'syntax':
      return 'has text that hookrack cannot parse';
    case 'language':
      return 'has code in a language that hookrack does not parse, which may load or use files';
    case 'call':
      return `uses ${name}, which may do anything with files`;
    case 'program':
      return `starts ${name}, which may need the project or write into it`;
    case 'computed-code':
      return 'runs code that is put together at run time';
    case 'own-place':
      return 'uses its own place in a way that hookrack cannot follow';
    case 'limit':
      return 'is too large for hookrack to follow';
  }
}

function describeInvalid({ schemaIssue, misplacement }: Hook): string {
  if (misplacement?.kind === 'shadowed') return describeMisplacement(misplacement);
  return schemaIssue ? `it is not a valid hook: ${describeSchemaIssue(schemaIssue)}` : 'it is not a valid hook';
}
