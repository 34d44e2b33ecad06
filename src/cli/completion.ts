import { clipped, visible } from '../base/text.ts';
import { TEMPLATES } from '../catalogue/templates.ts';
import { summaryOf } from '../claude/command.ts';
import { EVENTS } from '../claude/events.ts';
import { loadInventory } from '../claude/inventory.ts';
import { history } from '../journal/history.ts';
import { COMMON_FLAGS, type Command, type Completion, type Flag, flagsOf, type Operand } from './command.ts';
import { currentHost } from './host.ts';

type Candidate = readonly [value: string, description: string];

const namesOf = ({ syntax }: Flag): string[] => syntax.match(/(?<=^| )--?[\w-]+/g) ?? [];
const takesValue = ({ syntax }: Flag): boolean => syntax.includes('<');

/**
 * What may follow `typed`, whose last word is the one being completed: a line for each value, with a tab before its
 * description. The single line `:file` or `:directory` leaves it to the shell.
 */
export function completions(commands: readonly Command[], typed: readonly string[]): string[] {
  const current = typed.at(-1) ?? '';
  // Bash splits `--scope=user` at the equals sign.
  const words = typed.slice(0, -1).filter((word) => word !== '=');
  const command = commands.find(
    ({ name }) => name === words.find((word, index) => !word.startsWith('-') && words[index - 1] !== '-C'),
  );
  const flags = command ? flagsOf(command) : COMMON_FLAGS;
  const valued = (word: string | undefined) =>
    flags.find((flag) => takesValue(flag) && namesOf(flag).includes(word ?? ''));
  const operands = words.filter((word, index) => !word.startsWith('-') && !valued(words[index - 1])).slice(1);
  const last = command?.operands?.at(-1);
  const slot =
    valued(words.at(-1)) ??
    (current.startsWith('-')
      ? undefined
      : (command?.operands?.[operands.length] ?? (last?.syntax.includes('...') ? last : undefined)));
  if (slot?.completes === 'file' || slot?.completes === 'directory') return [`:${slot.completes}`];

  let candidates: readonly Candidate[];
  if (slot) candidates = valuesOf(slot, words);
  else if (command || current.startsWith('-'))
    candidates = flags.map((flag) => [namesOf(flag).at(-1) ?? '', flag.description]);
  else candidates = commands.map(({ name, summary }) => [name, summary]);
  return candidates
    .filter(([value]) => value.startsWith(current))
    .map(([value, description]) => `${value}\t${clipped(visible(description), 70)}`);
}

function valuesOf({ choices, completes }: Flag | Operand, words: readonly string[]): readonly Candidate[] {
  const host = () => currentHost(words.includes('-C') ? words[words.indexOf('-C') + 1] : undefined);
  const ids = () =>
    loadInventory(host()).hooks.map((hook): Candidate => [hook.id, `${hook.event} ${hook.scope} ${summaryOf(hook)}`]);
  const templates = () => TEMPLATES.map(({ name, summary }): Candidate => [name, summary]);
  const events = () => EVENTS.map(({ name, when }): Candidate => [name, when]);
  const sources: Partial<Record<Completion, () => readonly Candidate[]>> = {
    id: ids,
    template: templates,
    event: events,
    'id-or-template': () => [...ids(), ...templates()],
    'event-or-id': () => [...events(), ...ids()],
    entry: () => [...history(host())].map((entry) => [entry.id, 'title' in entry ? entry.title : '']),
    option: () =>
      TEMPLATES.filter(({ name }) => words.includes(name))
        .flatMap(({ options }) => Object.entries(options))
        .map(([key, { description }]) => [`${key}=`, description]),
  };
  return choices?.map((choice) => [choice, '']) ?? (completes && sources[completes]?.()) ?? [];
}
