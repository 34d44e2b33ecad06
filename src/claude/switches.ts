import type { Source, Switch } from './model.ts';

const isPolicy = (source: Source): boolean => source.scope === 'managed' || source.plugin?.enabledBy === 'managed';

/** The settings, among the files that load, that turn hooks off. */
export function switchesOf(loaded: readonly Source[]): Switch[] {
  const lastIn = (scope: string, key: string) =>
    loaded.findLast((source) => source.scope === scope && source.settings[key] !== undefined);
  const switches: Switch[] = [];

  // Not the usual precedence: a project's `false` does not undo the user's `true`, though a local one does.
  const key = 'disableAllHooks';
  const decider =
    lastIn('managed', key) ?? lastIn('local', key) ?? loaded.find((source) => source.settings[key] === true);
  if (decider?.settings[key] === true) {
    switches.push({ key, source: decider, stops: (source) => decider.scope === 'managed' || !isPolicy(source) });
  }

  const managedOnly = lastIn('managed', 'allowManagedHooksOnly');
  if (managedOnly?.settings.allowManagedHooksOnly === true) {
    switches.push({ key: 'allowManagedHooksOnly', source: managedOnly, stops: (source) => !isPolicy(source) });
  }

  const pluginsOnly = lastIn('managed', 'strictPluginOnlyCustomization');
  const surfaces = pluginsOnly?.settings.strictPluginOnlyCustomization;
  if (pluginsOnly && (surfaces === true || (Array.isArray(surfaces) && surfaces.includes('hooks')))) {
    const stops = (source: Source) => source.scope !== 'managed' && !source.plugin;
    switches.push({ key: 'strictPluginOnlyCustomization', source: pluginsOnly, stops });
  }
  return switches;
}
