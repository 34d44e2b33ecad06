import type { StepAction } from '../audit/next-step.ts';
import { capitalize } from '../system/text.ts';
import { type Binding, KEY_TABLE, type TABS } from './key-table.ts';

export type KeySection = keyof typeof KEY_TABLE;
export type TabName = (typeof TABS)[number];
/** The command log has no tab of its own. */
export type ViewName = TabName | 'log';

/** It is given the name of the key, and for `paste` the text. While a promise that it returns is pending, other keys wait. */
export type KeyHandler = (key: string, pasted?: string) => unknown;

/**
 * What a key does at the moment:
 * - a handler;
 * - `{ confirm }`, a handler that writes or runs something, and so waits until the screen can have been seen;
 * - a sentence that says why the key is disabled;
 * - undefined, if the key means nothing.
 */
export type KeyAction = KeyHandler | { readonly confirm: KeyHandler } | string | undefined;

export type BoundKey = Binding & { readonly action: NonNullable<KeyAction> };

type Actions<Section extends KeySection> = Readonly<Record<keyof (typeof KEY_TABLE)[Section]['bindings'], KeyAction>>;

export const listBindings = (section: KeySection): Binding[] => Object.values<Binding>(KEY_TABLE[section].bindings);

/** Joins a section of the key table to its actions. The type leaves no key without one. */
export function bindKeys<Section extends KeySection>(section: Section, actions: Actions<Section>): BoundKey[] {
  return Object.entries<Binding>(KEY_TABLE[section].bindings).flatMap(([name, binding]) => {
    const action: KeyAction = actions[name as keyof typeof actions];
    return action === undefined ? [] : { ...binding, action };
  });
}

/** The keys that move a cursor or scroll. `move` must keep its result within bounds. */
export const bindMovement = (move: (rows: number) => void, pageRows: number): BoundKey[] =>
  bindKeys('movement', {
    down: () => move(1),
    up: () => move(-1),
    pageDown: () => move(Math.max(pageRows, 1)),
    pageUp: () => move(-Math.max(pageRows, 1)),
    first: () => move(-Infinity),
    last: () => move(Infinity),
  });

const LABELS: Readonly<Record<string, string>> = {
  up: '↑',
  down: '↓',
  left: '←',
  right: '→',
  escape: 'Esc',
  pageup: 'PgUp',
  pagedown: 'PgDn',
};

export const labelKey = (key: string): string =>
  LABELS[key] ?? (key.length === 1 ? key : key.split('-').map(capitalize).join('-'));

export const labelBinding = ({ keys: [key = ''] }: Binding): string => labelKey(key);

/** A next step as the key that takes it, with the view that the key belongs to. */
export function nameStepAsKey(step: StepAction, form?: 'instruction'): string {
  const name = nameKeyOrView(step);
  if (form !== 'instruction') return name;
  return `${STEPS_TO_A_VIEW.has(step.kind) ? 'open' : 'press'} ${name}`;
}

const STEPS_TO_A_VIEW = new Set<StepAction['kind']>(['runs', 'audit', 'list', 'show']);

function nameKeyOrView(step: StepAction): string {
  const { hooks, problems, templates, history, activity, view } = KEY_TABLE;
  const keyIn = (binding: Binding, { title }: { title: string }) => `${labelBinding(binding)} in ${title}`;
  switch (step.kind) {
    case 'disable':
    case 'enable':
      return keyIn(hooks.bindings.toggle, hooks);
    case 'enable-all':
      return keyIn(hooks.bindings.switchAll, hooks);
    case 'install':
      return keyIn(templates.bindings.install, templates);
    case 'fix':
    case 'restore':
      return keyIn(problems.bindings.fix, problems);
    case 'undo':
      return step.entry ? keyIn(history.bindings.undo, history) : labelBinding(view.bindings.undo);
    case 'recover':
      return keyIn(history.bindings.recover, history);
    case 'import':
      return labelBinding(view.bindings.import);
    case 'log':
      return keyIn(activity.bindings.log, activity);
    case 'runs':
      return `the ${activity.title} view`;
    case 'audit':
      return `the ${problems.title} view`;
    case 'list':
    case 'show':
      return `the ${hooks.title} view`;
    default:
      return keyIn(hooks.bindings[step.kind], hooks);
  }
}
