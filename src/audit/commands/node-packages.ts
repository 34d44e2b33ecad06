// What Node finds in the folders above a script.

import type { Inventory } from '../../claude/model.ts';
import { readObject } from '../../claude/plugins/plugin.ts';
import { platformPath } from '../../system/host.ts';
import { isObject, type JsonObject } from '../../system/json.ts';
import { parentFolders } from '../../system/paths.ts';
import type { CommandHook } from './command-hook.ts';
import { getHookVariable } from './machine.ts';

export type Manifest = { readonly path: string; readonly fields: JsonObject };

const PACKAGE_NAME = /^(@[\w.-]+\/)?\w[\w.-]*(?=\/|$)/;

const listFolders = ({ host, files }: Inventory, script: string): string[] =>
  parentFolders(host, files.realPath(script));

/** Each `package.json` above the script, the nearest first. */
export function listManifests(inventory: Inventory, script: string): Manifest[] {
  return listFolders(inventory, script).flatMap((folder) => {
    const path = platformPath(inventory.host).join(folder, 'package.json');
    return inventory.files.text(path) === undefined ? [] : { path, fields: readObject(inventory, path) };
  });
}

type Package = { readonly name: string; readonly isInstalled: boolean; readonly isDeclared: boolean };

/** Undefined if Node may find it in another way than through `node_modules`. */
export function findPackage({ inventory, hook }: CommandHook, script: string, specifier: string): Package | undefined {
  const name = PACKAGE_NAME.exec(specifier)?.[0];
  const manifests = listManifests(inventory, script).map(({ fields }) => fields);
  if (!name || manifests[0]?.name === name || getHookVariable(inventory, hook.source, 'NODE_PATH')) return undefined;
  const { join } = platformPath(inventory.host);
  const lists = manifests.flatMap((fields) => [
    fields.dependencies,
    fields.devDependencies,
    fields.optionalDependencies,
  ]);
  return {
    name,
    isInstalled: listFolders(inventory, script).some((folder) =>
      inventory.files.kind(join(folder, 'node_modules', name)),
    ),
    // Another dependency may bring it along.
    isDeclared: lists.some((list) => isObject(list) && Object.keys(list).length > 0),
  };
}
