import { isObject, type JsonObject } from '../../base/json.ts';
import { findEvent } from '../events.ts';
import type { Flaw } from './flaw.ts';
import { eventFaults } from './hooks.ts';

export type { Flaw, FlawKind } from './flaw.ts';
export type SourceKind = 'settings' | 'managed' | 'plugin' | 'frontmatter';

/** Everything in a source of hooks that Claude Code rejects, and what it loses by that. */
export function validateSettings(value: JsonObject, kind: SourceKind): Flaw[] {
  const worst = kind === 'managed' ? 'hooks' : 'file';
  const { hooks } = value;
  if (hooks === undefined || hooks === null) return [];
  if (!isObject(hooks))
    return [
      {
        path: ['hooks'],
        at: ['hooks'],
        effect: worst,
        kind: 'hooks-not-object',
        message: '"hooks" must be an object of events',
      },
    ];
  return Object.entries(hooks).flatMap(([name, groups]): Flaw[] => {
    const event = findEvent(name);
    const path = ['hooks', name];
    if (!event)
      return [{ path, at: path, effect: 'entry', kind: 'unknown-event', message: 'Claude Code has no such event' }];
    return eventFaults(name, groups).map((fault) => ({ ...fault, effect: event.isStrict ? worst : 'entry' }));
  });
}
