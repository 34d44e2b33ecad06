import { listHookScripts } from '../../claude/command.ts';
import type { Hook } from '../../claude/model.ts';
import { unique } from '../../system/collections.ts';
import { attempt, type FileState } from '../../system/files.ts';
import { platformPath } from '../../system/host.ts';
import type { Change } from '../plan/plan.ts';
import { type Copy, getSettingsKey } from './copies.ts';

type ReferenceFile = { readonly path: string; readonly state: FileState | undefined };

/** What a copy is compared with. Its files are keyed by their `place`. */
export type Reference = {
  readonly hooks: readonly Hook[];
  readonly settingsKey: string;
  readonly files: ReadonlyMap<string, ReferenceFile>;
};

export const toReference = ({ hooks, settingsKey, files }: Copy): Reference => ({
  hooks,
  settingsKey,
  files: new Map(files.map(({ place, to, state }) => [place, { path: to, state }])),
});

/** The user's own hooks of the copy's name. They may keep their files in another folder. */
export function toUserReference({ inventory, files }: Copy, hooks: readonly Hook[]): Reference {
  const { basename, join, relative } = platformPath(inventory.host);
  const [script] = hooks.flatMap((hook) => listHookScripts(inventory, hook));
  const namesake = script && files.find(({ to }) => basename(to) === basename(script));
  const find = (arrival: string): ReferenceFile => {
    const path = namesake ? join(script, relative(namesake.to, arrival)) : arrival;
    return { path, state: attempt(() => inventory.files.read(path)) };
  };
  return {
    hooks,
    settingsKey: getSettingsKey(inventory, hooks),
    files: new Map(files.map(({ place, to }) => [place, find(to)])),
  };
}

/** What would turn the reference into the copy. It is only ever shown. */
export function listDifferences(reference: Reference, copy: Copy): Change[] {
  const own = new Map(copy.files.map((file) => [file.place, file]));
  const scripts = unique([...own.keys(), ...reference.files.keys()]).flatMap((place): Change[] => {
    const [model, file] = [reference.files.get(place), own.get(place)];
    const before = model?.state;
    if (before && file?.state.bytes.equals(before.bytes)) return [];
    return [{ path: file?.from ?? model?.path ?? place, role: 'script', before, after: file?.state }];
  });
  if (reference.settingsKey === copy.settingsKey) return scripts;
  const path = copy.hooks[0]?.path ?? '';
  return [{ path, role: 'settings', before: toState(reference.hooks), after: toState(copy.hooks) }, ...scripts];
}

function toState(hooks: readonly Hook[]): FileState {
  const groups = hooks.map(({ matcher, handler }) => ({ matcher, hooks: [handler] }));
  return { bytes: Buffer.from(`${JSON.stringify(groups, null, 2)}\n`), mode: 0o644 };
}
