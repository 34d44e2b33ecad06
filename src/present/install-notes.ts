import { formatPlaces } from '../audit/duplicates/report.ts';
import { joinFirstFew } from '../audit/finding.ts';
import type { TemplateNote } from '../catalogue/template.ts';
import type { InstallNote } from '../changes/install/note.ts';
import type { Host } from '../system/host.ts';
import { shortPath } from '../system/paths.ts';
import { joinWords } from '../system/text.ts';
import type { Wording } from './next-steps.ts';

const MAX_PLACES = 10;

const NOT_UPDATED = { edited: 'was edited', newer: 'is from a newer hookrack' };
const NOT_REMOVED = {
  edited: 'was edited, so it stays',
  'in-use': 'stays, because another install uses it',
  'no-receipt': 'stays, as this machine has no record of installing it',
};

export function describeInstallNote(host: Host, note: InstallNote): Wording {
  if (note.kind === 'from-template') return describeTemplateNote(note.template, note.note);
  const isOff = note.kind === 'template-stays-off';
  return {
    text: wordNote(host, note),
    steps: isOff ? [{ kind: 'enable', ids: [note.template], label: 'Switch it on' }] : [],
  };
}

function describeTemplateNote(template: string, note: TemplateNote): Wording {
  if (typeof note === 'string') return { text: note, steps: [] };
  const { text, step } = note;
  if (step.kind === 'install') return { text, steps: [{ ...step, template }] };
  const { kind, label } = step;
  return { text, steps: [kind === 'test' ? { kind, label, ids: [template] } : { kind, label }] };
}

function wordNote(host: Host, note: Exclude<InstallNote, { kind: 'from-template' }>): string {
  const locate = ({ hooks, names }: Extract<InstallNote, { names: unknown }>) =>
    `${joinFirstFew(names)} at ${formatPlaces({ host }, hooks.slice(0, MAX_PLACES))}`;
  switch (note.kind) {
    case 'template-stays-off':
      return `${note.template} is switched off, and stays so.`;
    case 'secret-missing':
      return `The ${note.option} of ${note.template} is not on this machine, so the hook runs without it until you set it again.`;
    case 'setting-added':
      return `It also sets ${note.key} to ${JSON.stringify(note.value)}. Uninstalling takes that back.`;
    case 'sync-scripts': {
      const scripts = joinWords(note.scripts.map((script) => shortPath(host, script)));
      return `${shortPath(host, note.settings)} is a symlink. If you sync it to other machines, sync ${scripts} too.`;
    }
    case 'script-not-updated':
      return `${shortPath(host, note.path)} ${NOT_UPDATED[note.because]}, so it is kept as it is.`;
    case 'script-not-removed':
      return `${shortPath(host, note.path)} ${NOT_REMOVED[note.because]}.`;
    case 'similar-hooks':
      return `You have a hook of your own that resembles ${note.template}: ${locate(note)}. It does something that ${note.template} would not, so it stays. Both would run.`;
    case 'unsure-hooks':
      return `You have a hook of your own that resembles ${note.template}: ${locate(note)}. hookrack cannot tell whether it does more. Both would run.`;
    case 'equivalent-hooks':
      return `You already have a hook of your own that does what ${note.template} does: ${locate(note)}. Both would run.`;
    case 'replaced-hooks':
      return `${note.template} replaces your own hook ${locate(note)}. Its script, if it has one, stays.`;
    case 'team-hook-replaced':
      return 'Teammates lose the project hook that it replaces.';
    case 'not-installed':
      return `${note.template} is not installed${note.scope ? ` in ${note.scope} scope` : ''}.`;
    case 'installed-elsewhere':
      return `${note.template} stays installed in ${joinWords(note.scopes)} scope.`;
  }
}
