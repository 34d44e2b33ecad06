import { describeWhoLoses, formatPlaces, formatTimes } from '../audit/duplicates/report.ts';
import { formatPlace, joinFirstFew, quoteBriefly } from '../audit/finding.ts';
import type { Note, NoteTopic } from '../changes/plan/note.ts';
import type { Skip } from '../changes/plan/plan.ts';
import { describeStatus } from '../claude/describe.ts';
import type { Hook } from '../claude/model.ts';
import { groupBy, unique } from '../system/collections.ts';
import type { Host } from '../system/host.ts';
import { shortPath } from '../system/paths.ts';
import { joinWords, pluralize } from '../system/text.ts';
import { describeLoss, describeWithheld, nameHookAt } from './harms.ts';
import { describeImportNote } from './import.ts';
import { describeInstallNote } from './install-notes.ts';
import { describeMoveNote } from './move.ts';
import { say, type Wording } from './next-steps.ts';
import { describeProjectNote } from './projects.ts';
import { describeSwitchAllNote } from './switch-all.ts';

const MAX_PLACES = 5;
const MAX_SETTINGS = 10;

const SCRIPT_REASONS = {
  edited: ', because it was edited since',
  'in-use': ', because another hook uses it',
  'in-git': ', because a stash or another branch may have a hook that runs it. Delete it when none does',
};

export function describeNote(host: Host, note: Note): Wording {
  switch (note.kind) {
    case 'reach':
      return note.scope === 'user'
        ? say('This applies to all your projects.')
        : say('The project settings are shared: this reaches teammates once it is committed.');
    case 'switched-off':
      return say(`No ${note.scope} hook runs for now, because ${note.by.key} is set in ${note.by.source.path}.`);
    case 'loss':
      return say(describeLoss(host, note.loss, note.name));
    case 'duplicate': {
      const places = formatPlaces({ host }, note.hooks.slice(0, MAX_PLACES));
      const fields = note.isOverriding ? ", with the last copy's timeout and other fields" : '';
      return say(
        `The ${note.hooks[0]?.event} hook will then be at ${places}, and runs ${formatTimes(note.runs)}${fields}.`,
      );
    }
    case 'finding':
      return say(`${note.finding.message} ${note.finding.advice}`.trimEnd(), ...(note.finding.steps ?? []));
    case 'script-stays':
      return note.because
        ? say(`${shortPath(host, note.path)} stays${SCRIPT_REASONS[note.because]}.`)
        : say(`The script ${shortPath(host, note.path)} stays.`);
    case 'more':
      return describeRest(note.topic, note.count);
    case 'in-project': {
      const { text, steps } = describeNote({ ...host, directory: note.directory }, note.note);
      return say(`${note.name}: ${text}`, ...steps);
    }

    case 'already-there':
      return describeExisting(note.hook);
    case 'not-disabled': {
      const { status } = note.hook;
      const reason = describeStatus(host, note.hook);
      return say(`${note.name} is not disabled${status === 'inactive' ? `, but it does not run: ${reason}` : ''}.`);
    }
    case 'starter-written':
      return say(`Edit ${shortPath(host, note.path)}: it is an example, and its comments say what to change.`, {
        kind: 'test',
        ids: [note.name],
        label: 'Then try it',
      });
    case 'already-disabled':
      return say(`Disabled already: ${note.names}.`);
    case 'copies-still-run': {
      const hooks = note.hooks.slice(0, MAX_PLACES);
      return say(
        `Another copy still runs: ${formatPlaces({ host }, hooks)}, id ${hooks.map(({ id }) => id).join(', ')}.`,
      );
    }

    case 'accepted':
      if (note.reach === 'personal') return say('This is for you only, as a personal hook or file is involved.');
      if (note.reach === 'shared')
        return say(`Commit ${shortPath(host, note.path)}, so that teammates and CI have it.`);
      return say(`Git ignores ${shortPath(host, note.path)}, so teammates and CI will not have it.`);
    case 'withheld': {
      const { finding, reason, otherCount } = note;
      const text = `Not fixed: ${finding.code} at ${formatPlace(host, finding)}. ${describeWithheld(host, reason, finding)}`;
      return say(otherCount > 0 ? `${text} The same goes for ${pluralize(otherCount, 'more place')}.` : text);
    }
    case 'starts-running':
      return say(`Starts to run: ${nameHookAt(host, note.hook)}.`);
    case 'wider-copy-dropped':
      return say(`The copy at ${formatPlace(host, note.hook)} matches more than the one that stays.`);
    case 'settings-apply':
      return say(`Starts to apply, from ${shortPath(host, note.path)}: ${listSettings(note).join('; ')}.`);
    case 'set-aside-hooks-stay-off':
      return say('The hooks that were set aside stay off.', { kind: 'enable', ids: [], label: 'Turn one on' });
    case 'fewer-people':
      return say(`With only the ${joinWords(note.kept)} copy, ${describeWhoLoses(note.dropped)} lose the hook.`);

    case 'made-elsewhere':
      return say(`That change was made in ${shortPath(host, note.directory)}.`);
    case 'hooks-in-git':
      return say(
        `That change is not in ${shortPath(host, note.path)} now. If a stash or another branch has it, it stays there.`,
      );
    case 'hooks-return': {
      const files = joinFirstFew(note.paths.map((path) => shortPath(host, path)));
      return say(`What was taken out of ${files} is put back, and runs there as before.`);
    }
    case 'this-branch-only':
      return say(
        `The hook returns to ${shortPath(host, note.path)} on this branch only. Any branch that was committed without it will not have it.`,
      );
    case 'later-edits-kept':
      return say(`${shortPath(host, note.path)} has changed since; those changes are kept.`);

    case 'hook-stays':
    case 'hook-forced':
    case 'command-kept':
    case 'local-keeps-command':
    case 'already-covered':
    case 'cover-is-fragile':
    case 'copies-go-too':
    case 'reads-project-variables':
    case 'state-moves':
    case 'originals-kept':
    case 'gains-and-loses':
    case 'no-hooks-to-move':
    case 'unread-hooks':
      return describeMoveNote(host, note);

    case 'all-stop':
    case 'all-start':
    case 'all-off-already':
    case 'managed-still-run':
    case 'switch-overridden':
    case 'kept-on':
    case 'still-off':
    case 'not-switched-off':
      return say(describeSwitchAllNote(host, note));

    case 'project-refused':
    case 'project-unreadable':
    case 'copy-differs':
      return describeProjectNote(host, note);

    case 'left-out':
    case 'unreadable-snippet':
    case 'needs-event':
    case 'taken-anyway':
    case 'only-hooks':
    case 'other-events':
    case 'links-not-followed':
    case 'quotes-straightened':
    case 'curly-quotes-kept':
    case 'present':
    case 'present-but-off':
    case 'repaired':
    case 'edit-kept':
    case 'gone-from-origin':
    case 'read-scripts':
    case 'not-running':
    case 'plugin-written':
      return describeImportNote(host, note);

    default:
      return describeInstallNote(host, note);
  }
}

/** What several projects have to say alike is said once, with their names. */
export function describeNotes(host: Host, notes: readonly Note[]): Wording[] {
  const worded = notes.map((note) => {
    if (note.kind !== 'in-project') return { ...describeNote(host, note), names: [] };
    return { ...describeNote({ ...host, directory: note.directory }, note.note), names: [note.name] };
  });
  return Array.from(groupBy(worded, ({ text, steps }) => JSON.stringify([text, steps])).values(), (same) => {
    const { text, steps } = same[0] as Wording;
    const names = unique(same.flatMap((each) => each.names));
    return { text: names.length > 0 ? `${joinFirstFew(names)}: ${text}` : text, steps };
  });
}

/** Why a hook, or a whole project, is left as it is. */
export const describeSkip = (host: Host, { reason, project }: Skip): Wording =>
  describeNote(project ? { ...host, directory: project.directory } : host, reason);

function describeRest(topic: NoteTopic, count: number): Wording {
  switch (topic) {
    case 'losses':
      return say(`${pluralize(count, 'more hook')} will stop or do less.`);
    case 'started-hooks':
      return say(`${pluralize(count, 'more hook')} will start to run.`, { kind: 'list', label: 'See them afterwards' });
    case 'duplicates':
      return say(`There will be ${pluralize(count, 'more duplicate')}.`, {
        kind: 'audit',
        label: 'See them afterwards',
      });
    case 'findings':
      return say(`The audit has ${pluralize(count, 'more finding')}.`, { kind: 'audit', label: 'See them afterwards' });
    case 'kept-scripts':
      return say(`${pluralize(count, 'more script stays', 'more scripts stay')} too.`);
    case 'withheld-repairs':
      return say(`Not fixed: ${pluralize(count, 'more finding')}.`, { kind: 'audit', label: 'See why' });
  }
}

function describeExisting({ id, status }: Hook): Wording {
  const text = `That hook is there already, as ${id}.`;
  return status === 'disabled' ? say(text, { kind: 'enable', ids: [id], label: 'Switch it on' }) : say(text);
}

function listSettings({ permissions, mode, keys }: Extract<Note, { kind: 'settings-apply' }>): string[] {
  const parts = permissions.map(
    ({ list, rules }) =>
      `${pluralize(rules.length, `${list} rule`)} (${joinFirstFew(rules.map(quoteBriefly), MAX_SETTINGS)})`,
  );
  if (mode !== undefined) parts.push(`the permission mode ${mode}`);
  if (keys.length > 0)
    parts.push(`the ${keys.length > 1 ? 'settings' : 'setting'} ${joinFirstFew(keys, MAX_SETTINGS)}`);
  return parts;
}
