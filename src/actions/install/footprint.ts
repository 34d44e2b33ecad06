import { unique } from '../../base/collections.ts';
import { newFileMode } from '../../base/files.ts';
import { pathsOf } from '../../base/host.ts';
import { canonical } from '../../base/json.ts';
import { ancestorsOf, shortPath } from '../../base/paths.ts';
import { scriptFolder, scriptNames } from '../../catalogue/handlers.ts';
import { type Install, templateUseOf } from '../../catalogue/installs.ts';
import { scriptState, shippedScript } from '../../catalogue/scripts.ts';
import type { Options, Template } from '../../catalogue/templates.ts';
import { scriptsOf } from '../../claude/command.ts';
import { EVENT_NAMES } from '../../claude/events.ts';
import type { Hook, Source, WritableScope } from '../../claude/model.ts';
import { childOf } from '../../document/document.ts';
import type { Item } from '../../document/item.ts';
import type { Draft } from '../../plan/draft.ts';
import { isUsedElsewhere, putReceipt, type Receipt, receiptOf, receiptsIn } from './receipts.ts';

export type Target = {
  readonly template: Template;
  readonly options: Options;
  readonly scope: WritableScope;
  readonly source: Source;
};

/** Writes a template's scripts and keeps its personal files out of git. Returns the receipt, which it has stored. */
export function layFootprint(draft: Draft, { template, options, scope, source }: Target, force = false): Receipt {
  const { host, files } = draft.inventory;
  const scripts = scriptNames(template).map((name) => pathsOf(host).join(scriptFolder(host, scope), name));
  const known = receiptsIn(draft);
  const earlier = receiptOf(draft, source.path, template.name);
  const sibling = earlier ?? known.find((receipt) => receipt.settings === source.path);
  const isOurs = (script: string) => !files.kind(script) || known.some((receipt) => receipt.scripts.includes(script));
  const personal = template.personalFiles?.({ host, scope, options }) ?? [];
  const ownFile = scope === 'local' && !source.document ? [source.path] : [];
  const missing = [source.path, ...scripts].flatMap((file) =>
    ancestorsOf(host, file).filter((folder) => !files.kind(folder)),
  );
  const shared = known
    .flatMap((receipt) => receipt.folders)
    .filter((folder) => [source.path, ...scripts].some((file) => file.startsWith(folder)));
  const receipt: Receipt = {
    settings: source.path,
    template: template.name,
    scripts: scripts.filter(isOurs),
    added: earlier?.added ?? {},
    excluded: unique([
      ...(sibling?.excluded ?? []),
      ...[...ownFile, ...personal].filter((file) => draft.keepOutOfGit(file)),
    ]),
    folders: unique([...(earlier?.folders ?? shared), ...missing]),
    vacant: sibling?.vacant ?? vacantContainers(source),
    blank: sibling ? sibling.blank : source.document?.root ? undefined : (source.document?.text ?? null),
  };
  for (const script of scripts) placeScript(draft, script, force);
  // An install that came with a clone and needs nothing is not ours to record.
  if (earlier || scripts.some((script) => !files.kind(script)) || !hasTemplate(draft, source, template)) {
    putReceipt(draft, source.path, template.name, receipt);
  }
  if (scope === 'user' && files.isLink(source.path)) {
    draft.note(
      `${shortPath(host, source.path)} is a symlink. If you sync it to other machines, sync ${scripts.map((script) => shortPath(host, script)).join(' and ')} too.`,
    );
  }
  return receipt;
}

const hasTemplate = ({ inventory }: Draft, source: Source, template: Template): boolean =>
  inventory.hooks.some((hook) => hook.source === source && templateUseOf(inventory, hook)?.template === template);

function placeScript(draft: Draft, script: string, force: boolean): void {
  const { host, files } = draft.inventory;
  const state = scriptState(draft.inventory, script);
  if (state === 'current') return;
  if ((state === 'edited' || state === 'newer') && !force) {
    const why = state === 'edited' ? 'was edited' : 'is from a newer hookrack';
    draft.note(`${shortPath(host, script)} ${why}, so it is kept as it is.`);
    draft.offers.push({ option: 'force', question: `Overwrite ${shortPath(host, script)}, which ${why}?` });
    return;
  }
  draft.write(script, {
    bytes: shippedScript(host, pathsOf(host).basename(script)),
    mode: files.kind(script)?.mode ?? newFileMode(),
  });
}

function vacantContainers({ document }: Source): Record<string, string> {
  const hooks = childOf(document?.root, 'hooks');
  const containers = [
    ['', document?.root] as const,
    ['hooks', hooks] as const,
    ...EVENT_NAMES.map((event) => [`hooks.${event}`, childOf(hooks, event)] as const),
  ];
  return Object.fromEntries(
    containers.flatMap(([key, node]) =>
      node && !node.children?.length ? [[key, document?.text.slice(node.offset, node.offset + node.length) ?? '']] : [],
    ),
  );
}

/** Removes an install's hooks and, with a receipt, all else that it created. `leaving` is every hook that the plan removes. */
export function liftFootprint(draft: Draft, install: Install, leaving: ReadonlySet<Hook>, force = false): void {
  const { source, template } = install;
  const receipt = receiptOf(draft, source.path, template.name);
  const wasVacant = (container: Item) => Object.hasOwn(receipt?.vacant ?? {}, container.path.join('.'));
  for (const hook of install.hooks) draft.removeHook(hook, wasVacant);
  const scripts = install.scripts.filter((script) => draft.read(script));
  if (!receipt) {
    for (const script of scripts)
      draft.note(`${shortPath(draft.inventory.host, script)} stays, as this machine has no record of installing it.`);
    return;
  }
  putReceipt(draft, source.path, template.name, undefined);
  for (const script of scripts) if (receipt.scripts.includes(script)) releaseScript(draft, script, leaving, force);
  restoreSettings(draft, source, receipt);
  draft.foldersToPrune.push(...receipt.folders);
}

/** The edited scripts that an earlier uninstall kept, which `--force` can still delete. */
export function releaseLeftovers(
  draft: Draft,
  template: Template,
  scopes: readonly WritableScope[],
  force = false,
): void {
  const { host } = draft.inventory;
  const { join, dirname } = pathsOf(host);
  for (const folder of scopes.map((scope) => scriptFolder(host, scope))) {
    for (const script of scriptNames(template).map((name) => join(folder, name))) {
      if (scriptState(draft.inventory, script) !== 'edited') continue;
      releaseScript(draft, script, new Set(), force);
      if (!draft.read(script)) draft.foldersToPrune.push(folder, dirname(folder));
    }
  }
}

function releaseScript(draft: Draft, script: string, leaving: ReadonlySet<Hook>, force: boolean): void {
  const { inventory } = draft;
  const name = shortPath(inventory.host, script);
  const stem = script.replace(/\.\w+$/, '.');
  const isUsed =
    inventory.hooks.some(
      (hook) => !leaving.has(hook) && scriptsOf(inventory, hook).some((used) => used.startsWith(stem)),
    ) ||
    receiptsIn(draft).some((receipt) => receipt.scripts.includes(script) && draft.isGaining(receipt.settings)) ||
    isUsedElsewhere(inventory, script);
  if (isUsed) draft.note(`${name} stays, because another install uses it.`);
  else if (scriptState(inventory, script) !== 'edited' || force) draft.write(script, undefined);
  else {
    draft.note(`${name} was edited, so it stays.`);
    draft.offers.push({ option: 'force', question: `Delete ${name}, which was edited?` });
  }
}

function restoreSettings(draft: Draft, source: Source, { added, vacant, blank, excluded }: Receipt): void {
  const { root } = draft.settings(source);
  for (const [key, value] of Object.entries(added))
    if (canonical(root.get(key)?.value()) === canonical(value)) root.set(key, undefined);
  for (const [key, text] of Object.entries(vacant)) {
    const container = key
      .split('.')
      .filter(Boolean)
      .reduce<Item | undefined>((item, step) => item?.get(step), root);
    if (container?.children.length === 0) container.replaceText(text);
  }
  if (root.children.length === 0 && blank === null && !draft.inventory.files.isLink(source.path))
    draft.write(source.path, undefined, 'settings');
  else if (root.children.length === 0 && typeof blank === 'string') draft.writeText(source.path, blank, 'settings');
  const stillWanted = receiptsIn(draft).flatMap((other) => other.excluded);
  // A pattern, or a file that is still there, has to stay out of git.
  const isGone = (file: string) =>
    !draft.read(file) && !(file.includes('*') && excluded.some((other) => other !== source.path && draft.read(other)));
  for (const file of excluded) if (isGone(file) && !stillWanted.includes(file)) draft.stopKeepingOutOfGit(file);
}
