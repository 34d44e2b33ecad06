// The wording of what a move does, and of why a hook stays.
import { formatPlaces } from '../audit/duplicates/report.ts';
import { formatPlace, joinFirstFew } from '../audit/finding.ts';
import type { NextStep } from '../audit/next-step.ts';
import type { KeepReason, MoveNote } from '../changes/move/notes.ts';
import { getObstacleSeverity, type MoveObstacle } from '../changes/move/obstacles.ts';
import type { WritableScope } from '../claude/model.ts';
import { unique } from '../system/collections.ts';
import type { Host } from '../system/host.ts';
import { isWithin, shortPath } from '../system/paths.ts';
import { capitalize, joinWords, pluralize } from '../system/text.ts';
import { say, type Wording } from './next-steps.ts';
import { describeObstacle } from './obstacles.ts';

const MAX_PLACES = 5;

export function describeMoveNote(host: Host, note: MoveNote): Wording {
  const list = (paths: readonly string[]) => joinFirstFew(paths.map((path) => shortPath(host, path)));
  switch (note.kind) {
    case 'hook-stays':
      return describeStay(host, note.obstacles);
    case 'hook-forced':
      return say(`${note.name} goes as asked, although ${listCauses(host, note.obstacles)}.`);
    case 'command-kept':
      return say(
        `${note.name} keeps its command and takes no script along, although ${listCauses(host, note.obstacles)}.`,
      );
    case 'local-keeps-command':
      return say(
        `${note.name} keeps its command. Local hooks also load when Claude Code starts in a subdirectory, where it may not find its files.`,
      );
    case 'already-covered':
      return say(
        `The hook at ${formatPlace(host, note.cover)} already covers ${note.name}, so ${note.action === 'move' ? 'only the source is removed' : 'it is not copied'}.`,
      );
    case 'cover-is-fragile':
      return say('That copy will not find its script in other projects.', { kind: 'audit', label: 'See why' });
    case 'copies-go-too':
      return say(
        `The identical copy at ${formatPlaces({ host }, note.copies.slice(0, MAX_PLACES))} goes too, or the hook would run twice.`,
      );
    case 'reads-project-variables':
      return say(`A script reads ${joinWords(note.names)}, which other projects' "env" may not set.`);
    case 'state-moves': {
      const outermost = note.paths.filter(
        (path) => !note.paths.some((other) => other !== path && isWithin(other, path)),
      );
      return say(`What the scripts write beside themselves goes to ${list(outermost)} from now on, for every project.`);
    }
    case 'originals-kept':
      return say(
        `The original${note.paths.length > 1 ? `s of ${list(note.paths)} stay` : ` of ${list(note.paths)} stays`}, because ${describeKept(host, note.because, note.paths.length > 1)}.`,
      );
    case 'gains-and-loses':
      return say(describeAudience(note));
    case 'no-hooks-to-move':
      return say(`There are no ${note.event ? `${note.event} ` : ''}hooks in ${note.from} scope here.`);
    case 'unread-hooks': {
      const { hooks, action, to } = note;
      const step: NextStep = {
        kind: action,
        ids: hooks.map(({ id }) => id),
        to,
        label: `Name ${hooks.length > 1 ? 'them' : 'it'} by id`,
      };
      return say(
        `${shortPath(host, hooks[0]?.source.path ?? '')} has ${pluralize(hooks.length, 'hook')} that Claude Code does not load from here.`,
        step,
      );
    }
  }
}

function describeStay(host: Host, obstacles: readonly MoveObstacle[]): Wording {
  const gravest = obstacles[0] as MoveObstacle;
  const { cause, advice, steps = [] } = describeObstacle(host, gravest, true);
  // Saying yes covers every doubt, so each is named.
  const rest = getObstacleSeverity(gravest) === 'unsure' ? describeCauses(host, obstacles).slice(1) : [];
  const more = rest.length > 0 && `Also, ${joinFirstFew(rest, 2)}.`;
  return say([`${capitalize(cause)}.`, more, advice].filter(Boolean).join(' '), ...steps);
}

const describeCauses = (host: Host, obstacles: readonly MoveObstacle[]): string[] =>
  unique(obstacles.map((obstacle) => describeObstacle(host, obstacle).cause));

const listCauses = (host: Host, obstacles: readonly MoveObstacle[]): string =>
  joinFirstFew(describeCauses(host, obstacles), 2);

function describeKept(host: Host, because: KeepReason, areMany: boolean): string {
  const [it, itIs] = areMany ? ['them', 'they are'] : ['it', 'it is'];
  switch (because.kind) {
    case 'named':
      return `${shortPath(host, because.by)} ${areMany ? 'refers to them' : 'names it'}`;
    case 'used':
      return `the hook at ${formatPlace(host, because.by)} uses ${it}`;
    case 'personal':
      return `any of your projects may use ${it}`;
    case 'linked':
      return `${itIs} reached through a symlink`;
    case 'outside-claude':
      return `${itIs} among the project's own files`;
    case 'forced':
      return `the hook may still look for ${it} there`;
    case 'too-many-files':
      return `the project could not be searched for files that name ${it}`;
  }
}

/** Who gains and who loses. */
function describeAudience({
  action,
  from,
  to,
  count,
  isCovered,
}: Extract<MoveNote, { kind: 'gains-and-loses' }>): string {
  const [it, subject] = count > 1 ? ['them', 'They'] : ['it', 'It'];
  const gains: Record<WritableScope, string> = {
    user: `All your other projects gain ${it}.`,
    project: `Teammates gain ${it} once the change is committed.`,
    local: `You have ${it} in this project, from any subdirectory.`,
  };
  const gain = from.role === 'read' ? gains[to] : `${subject} will now run here. ${gains[to]}`;
  const describeLoss = (): string => {
    if (action === 'copy' || from.role === 'stray') return '';
    if (from.role === 'parent') return `Anyone else who starts Claude Code in ${from.owner} loses ${it}.`;
    if (from.scope === 'user') return `Your other projects lose ${it}.`;
    if (from.scope === 'project') return `Teammates lose ${it} once the change is committed.`;
    return to === 'project' ? `${subject} will no longer load when Claude Code starts in a subdirectory.` : '';
  };
  return (
    `${isCovered ? '' : gain} ${describeLoss()}`.trim() ||
    `${subject} will run where ${count > 1 ? 'they do' : 'it does'} now.`
  );
}
