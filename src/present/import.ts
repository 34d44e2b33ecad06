// The wording of what an import or an export does, and of why it leaves a hook out.
import { formatPlace, joinFirstFew } from '../audit/finding.ts';
import type { ImportNote, ImportObstacle } from '../changes/import/notes.ts';
import { quoteForShell } from '../scripts/shell/quote.ts';
import { groupBy } from '../system/collections.ts';
import type { Host } from '../system/host.ts';
import { shortPath } from '../system/paths.ts';
import { describeSecret } from '../system/secrets/secret.ts';
import { capitalize, pluralize } from '../system/text.ts';
import { say, type Wording } from './next-steps.ts';
import { describeObstacle } from './obstacles.ts';

const MAX_REASONS = 3;
const MAX_NAMES = 12;

export function describeImportNote(host: Host, note: ImportNote): Wording {
  switch (note.kind) {
    case 'left-out':
      return say(listReasons(host, note.obstacles, note.action));
    case 'unreadable-snippet': {
      const { line, column, message } = note.problem;
      return say(
        `${note.path ? `In ${shortPath(host, note.path)}, line` : 'Line'} ${line}, column ${column} has ${message}.`,
      );
    }
    case 'needs-event':
      return say('It does not say which event it is for. Import it on its own, and name the event.');
    case 'taken-anyway':
      return say(`${note.name} is taken as asked. ${listReasons(host, note.obstacles, 'import')}`);
    case 'only-hooks':
      return say(`Only hooks are imported. Left out: ${joinFirstFew(note.names, MAX_NAMES)}.`);
    case 'other-events':
      return say(`Left out: ${pluralize(note.count, 'hook')} for events other than ${note.event}.`);
    case 'links-not-followed':
      return say(
        `Left out, as a link leads out of the folder: ${joinFirstFew(note.paths.map((path) => shortPath(host, path)))}.`,
      );
    case 'quotes-straightened':
      return say('Curly quotes or non-breaking spaces were made plain, in the commands too. Check those.');
    case 'curly-quotes-kept':
      return say(
        `The command of ${note.name} has curly quotes or non-breaking spaces. They are kept, and a shell takes them for letters.`,
      );
    case 'present':
      return say(`There already: ${joinFirstFew(note.names, MAX_NAMES)}.`);
    case 'present-but-off':
      return say(`${note.name} is disabled here, and stays so.`, {
        kind: 'enable',
        ids: note.id ? [note.id] : [],
        label: 'Switch it on',
      });
    case 'repaired':
      return say(`Repaired: ${joinFirstFew(note.codes, MAX_NAMES)}.`);
    case 'edit-kept':
      return say(`Your edits to ${note.name ? `the hook ${note.name}` : shortPath(host, note.path)} are kept.`);
    case 'gone-from-origin':
      if (!note.isKept) return say(`${note.name} is no longer in the folder, so it is removed.`);
      return say(`${note.name} is no longer in the folder, and stays because it may have been edited here.`, {
        kind: 'remove',
        ids: [note.id],
        label: 'Remove it',
      });
    case 'read-scripts':
      return say(`The scripts will run with your permissions. Read them first, in ${shortPath(host, note.folder)}.`);
    case 'not-running':
      return say(`Left out: ${pluralize(note.count, 'disabled hook')}.`);
    case 'plugin-written':
      return say(
        `Claude Code loads it with \`claude --plugin-dir ${quoteForShell(note.folder)}\`, and an import makes ordinary hooks of it.`,
      );
  }
}

function listReasons(host: Host, obstacles: readonly ImportObstacle[], action: 'import' | 'export'): string {
  // The audit's error says the same as these, with more advice.
  const hasError = obstacles.some(({ kind }) => kind === 'audit-error');
  const shown = obstacles.filter(({ kind }) => !(hasError && kind === 'invalid-hook'));
  const byKind = groupBy(shown, (obstacle) =>
    obstacle.kind === 'audit-error' ? obstacle.finding.code : obstacle.kind,
  );
  const examples = [...byKind.values()].flatMap((same) => same.slice(0, 1)).slice(0, MAX_REASONS);
  return examples.map((obstacle) => describeReason(host, obstacle, action)).join(' ');
}

function describeReason(host: Host, obstacle: ImportObstacle, action: 'import' | 'export'): string {
  switch (obstacle.kind) {
    case 'edited-file':
      return `${shortPath(host, obstacle.path)} differs from the new version, and may have been edited here.`;
    case 'edited-hook':
      return `The hook at ${formatPlace(host, obstacle.resident)} differs from the new version, and may have been edited here.`;
    case 'needs-plugin':
      return `It needs ${obstacle.variable}, which only an installed plugin has.`;
    case 'audit-error': {
      const { message, code } = obstacle.finding;
      const advice =
        code === 'script-missing' ? 'Save the script there first, then import again.' : obstacle.finding.advice;
      return [message, advice, `(${code})`].filter(Boolean).join(' ');
    }
    case 'not-shareable': {
      if (action === 'import') break;
      const { problem, file } = obstacle;
      const subject = file ? shortPath(host, file) : 'It';
      if (problem.kind === 'personal-path')
        return `${subject} names the personal path ${problem.path}. Use $HOME instead.`;
      if (problem.isOption) return 'One of its options is a secret, which stays on this machine.';
      const holds = problem.kind === 'secret' ? 'holds' : 'may hold';
      return `${subject} ${holds} a secret (${describeSecret(problem.secret)}). Take it from an environment variable.`;
    }
  }
  const { cause, advice } = describeObstacle(host, obstacle);
  const sentence = /^(its?|an?|the|git) /.test(cause) ? capitalize(cause) : cause;
  return advice ? `${sentence}. ${advice}` : `${sentence}.`;
}
