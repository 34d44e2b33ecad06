import { scriptFolder, scriptNames } from '../../catalogue/handlers.ts';
import { type Install, listTemplateInstalls } from '../../catalogue/installs.ts';
import { getScriptState } from '../../catalogue/scripts.ts';
import type { Template } from '../../catalogue/templates.ts';
import { listHookScripts } from '../../claude/command.ts';
import type { Hook, Source, WritableScope } from '../../claude/model.ts';
import type { JsonItem } from '../../json/item.ts';
import { platformPath } from '../../system/host.ts';
import { canonical } from '../../system/json.ts';
import { shortPath } from '../../system/paths.ts';
import type { Draft } from '../plan/draft.ts';
import {
  findReceipt,
  isSameTemplateScript,
  isUsedElsewhere,
  ownsScript,
  putReceipt,
  type Receipt,
  readReceipts,
} from './receipts.ts';

/** A template whose hooks all go takes its scripts along. */
export function removeHooksAndInstalls(draft: Draft, gone: ReadonlySet<Hook>): void {
  if (gone.size === 0) return;
  const installs = listTemplateInstalls(draft.inventory).filter(({ hooks }) => hooks.every((hook) => gone.has(hook)));
  const installed = new Set(installs.flatMap(({ hooks }) => hooks));
  for (const hook of gone) if (!installed.has(hook)) draft.removeHook(hook);
  for (const install of installs) removeInstall(draft, install, gone);
}

/** Removes an install's hooks and, with a receipt, all else that it created. `leaving` is every hook that the plan removes. */
export function removeInstall(draft: Draft, install: Install, leaving: ReadonlySet<Hook>, force = false): void {
  const { source, template } = install;
  const receipt = findReceipt(draft, source.path, template.name);
  const wasThereBefore = (container: JsonItem) => Object.hasOwn(receipt?.vacant ?? {}, container.path.join('.'));
  for (const hook of install.hooks) draft.removeHook(hook, wasThereBefore);

  const scripts = install.scripts.filter((script) => draft.read(script));
  if (!receipt) {
    for (const script of scripts) {
      draft.note({ kind: 'script-not-removed', path: script, because: 'no-receipt' });
    }
    return;
  }
  putReceipt(draft, source.path, template.name, undefined);
  for (const script of scripts) if (ownsScript(receipt, script)) removeScript(draft, script, leaving, force);
  restoreSettings(draft, source, receipt);
  removeGitExclusions(draft, source, receipt);
  draft.foldersToPrune.push(...receipt.folders);
}

/** An earlier uninstall keeps a script that was edited. `--force` can still delete it. */
export function removeLeftoverScripts(
  draft: Draft,
  template: Template,
  scopes: readonly WritableScope[],
  force = false,
): void {
  const { host } = draft.inventory;
  const { join, dirname } = platformPath(host);
  for (const folder of scopes.map((scope) => scriptFolder(host, scope))) {
    for (const script of scriptNames(template).map((name) => join(folder, name))) {
      if (getScriptState(draft.inventory, script) !== 'edited') continue;
      removeScript(draft, script, new Set(), force);
      if (!draft.read(script)) draft.foldersToPrune.push(folder, dirname(folder));
    }
  }
}

function removeScript(draft: Draft, script: string, leaving: ReadonlySet<Hook>, force: boolean): void {
  if (isStillUsed(draft, script, leaving)) {
    draft.note({ kind: 'script-not-removed', path: script, because: 'in-use' });
  } else if (force || getScriptState(draft.inventory, script) !== 'edited') {
    draft.write(script, undefined);
  } else {
    const name = shortPath(draft.inventory.host, script);
    draft.note({ kind: 'script-not-removed', path: script, because: 'edited' });
    draft.offers.push({ option: 'force', question: `Delete ${name}, which was edited?` });
  }
}

function isStillUsed(draft: Draft, script: string, leaving: ReadonlySet<Hook>): boolean {
  const { inventory } = draft;
  const staying = inventory.hooks.filter((hook) => !leaving.has(hook));
  const isRunHere = staying.some((hook) =>
    listHookScripts(inventory, hook).some((used) => isSameTemplateScript(used, script)),
  );
  const isArriving = (receipt: Receipt) => ownsScript(receipt, script) && draft.isGaining(receipt.settings);
  return isRunHere || readReceipts(draft).some(isArriving) || isUsedElsewhere(inventory, script);
}

function restoreSettings(draft: Draft, source: Source, { added, vacant, blank }: Receipt): void {
  const { root } = draft.settings(source);
  for (const [key, value] of Object.entries(added)) {
    if (canonical(root.get(key)?.value()) === canonical(value)) root.set(key, undefined);
  }
  for (const [keyPath, text] of Object.entries(vacant)) {
    const keys = keyPath.split('.').filter(Boolean);
    const container = keys.reduce<JsonItem | undefined>((item, key) => item?.get(key), root);
    if (container?.children.length === 0) container.replaceText(text);
  }
  if (root.children.length > 0) return;
  if (typeof blank === 'string') draft.writeText(source.path, blank, 'settings');
  else if (blank === null && !draft.inventory.files.isLink(source.path))
    draft.write(source.path, undefined, 'settings');
}

/** A file that is still there stays out of git, and so does the pattern for its rotated copies. */
function removeGitExclusions(draft: Draft, source: Source, { excluded }: Receipt): void {
  const stillWanted = new Set(readReceipts(draft).flatMap((other) => other.excluded));
  const hasPersonalFile = excluded.some((file) => file !== source.path && draft.read(file));
  for (const file of excluded) {
    const isInUse = draft.read(file) !== undefined || (file.includes('*') && hasPersonalFile);
    if (!isInUse && !stillWanted.has(file)) draft.stopKeepingOutOfGit(file);
  }
}
