import { attempt } from '../base/files.ts';
import { pathsOf } from '../base/host.ts';
import { isObject, type Json, type JsonObject, textOf } from '../base/json.ts';
import { isWithin } from '../base/paths.ts';
import { userFolder } from './locations.ts';
import type { Location, Place, Source } from './model.ts';

const objectOf = (value: Json | undefined): JsonObject => (isObject(value) ? value : {});

const readObject = ({ files }: Place, file: string): JsonObject =>
  objectOf(attempt((): Json => JSON.parse(files.text(file) ?? '{}')));

/** The hook files of every plugin that is both enabled and installed. */
export function pluginLocations(place: Place, loaded: readonly Source[], settings: JsonObject): Location[] {
  const { host } = place;
  const { join, resolve } = pathsOf(host);
  const enabled = Object.entries(objectOf(settings.enabledPlugins)).filter(([, value]) => value === true);
  if (enabled.length === 0) return [];
  const folder = host.env.CLAUDE_CODE_PLUGIN_CACHE_DIR || join(userFolder(host), 'plugins');
  const installed = objectOf(readObject(place, join(folder, 'installed_plugins.json')).plugins);
  const marketplaces = readObject(place, join(folder, 'known_marketplaces.json'));

  return enabled.flatMap(([name]) => {
    const installs = [installed[name] ?? []].flat().filter(isObject);
    const isForHere = ({ projectPath }: JsonObject) => isWithin(textOf(projectPath) ?? '\0', host.directory);
    const install = installs.find(isForHere) ?? installs.find(({ projectPath }) => projectPath === undefined);
    const marketplace = objectOf(marketplaces[name.slice(name.lastIndexOf('@') + 1)]);
    const location = objectOf(marketplace.source).source === 'directory' && textOf(marketplace.installLocation);
    const relative = textOf(objectOf(install?.entryDeclarations).relativeSource);
    // A plugin from a directory marketplace runs from its source, not from the installed copy.
    const root = location && relative ? resolve(location, relative) : textOf(install?.installPath);
    const enabler = loaded.findLast((source) => objectOf(source.settings.enabledPlugins)[name] !== undefined);
    if (root === undefined || !enabler) return [];
    const plugin = { root, enabledBy: enabler.scope };
    return hookFiles(place, root).map((path): Location => ({ scope: 'plugin', role: 'read', path, name, plugin }));
  });
}

function hookFiles(place: Place, root: string): string[] {
  const { join, resolve } = pathsOf(place.host);
  const manifest = join(root, '.claude-plugin', 'plugin.json');
  const declared = [readObject(place, manifest).hooks ?? []].flat();
  const named = declared.map((entry) => (typeof entry === 'string' ? resolve(root, entry) : manifest));
  return [...new Set([join(root, 'hooks', 'hooks.json'), ...named])].filter((file) => place.files.kind(file));
}
