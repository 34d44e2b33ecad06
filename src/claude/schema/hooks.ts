import { isObject, type Json } from '../../base/json.ts';
import type { Fault, FlawKind, KeyPath } from './flaw.ts';
import { handlerFaults } from './handler.ts';

function groupFaults(group: Json, path: KeyPath): Fault[] {
  const fault = (kind: FlawKind, message: string, ...key: string[]): Fault[] => [
    { path, at: [...path, ...key], kind, message },
  ];
  if (!isObject(group)) return fault('group-shape', 'an entry must be an object with a "hooks" list');
  if (group.hooks === undefined) {
    const isFlat = ['type', 'command', 'url', 'prompt'].some((key) => key in group);
    return isFlat
      ? fault('flat-group', 'the hook must be inside a "hooks" list')
      : fault('group-shape', 'the entry has no "hooks" list');
  }
  if (!Array.isArray(group.hooks)) return fault('group-shape', '"hooks" must be a list', 'hooks');
  const own =
    group.matcher === undefined || typeof group.matcher === 'string'
      ? []
      : fault('matcher-type', '"matcher" must be a string', 'matcher');
  return own.concat(group.hooks.flatMap((handler, index) => handlerFaults(handler, [...path, 'hooks', index])));
}

/** What is wrong with the value of one known event. */
export function eventFaults(event: string, groups: Json | undefined): Fault[] {
  const path = ['hooks', event];
  if (groups === null || groups === undefined) return [];
  if (!Array.isArray(groups)) return [{ path, at: path, kind: 'event-not-list', message: `"${event}" must be a list` }];
  return groups.flatMap((group, index) => groupFaults(group, [...path, index]));
}
