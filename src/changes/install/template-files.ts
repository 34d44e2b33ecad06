import { scriptFolder, scriptNames } from '../../catalogue/handlers.ts';
import { findTemplateUse } from '../../catalogue/installs.ts';
import { getScriptState, getShippedFileState } from '../../catalogue/scripts.ts';
import type { Template, TemplateOptions } from '../../catalogue/templates.ts';
import { EVENT_NAMES } from '../../claude/events.ts';
import type { Source, WritableScope } from '../../claude/model.ts';
import { getChild } from '../../json/document.ts';
import { unique } from '../../system/collections.ts';
import { platformPath } from '../../system/host.ts';
import { parentFolders, shortPath } from '../../system/paths.ts';
import type { Draft } from '../plan/draft.ts';
import { findReceipt, ownsScript, putReceipt, type Receipt, readReceipts } from './receipts.ts';

/** A template with its options, and the settings file that it goes into. */
export type InstallTarget = {
  readonly template: Template;
  readonly options: TemplateOptions;
  readonly scope: WritableScope;
  readonly source: Source;
};

/** Writes a template's scripts and keeps its personal files out of git. Returns the receipt, which it has stored. */
export function writeTemplateFiles(draft: Draft, target: InstallTarget, force = false): Receipt {
  const { host, files } = draft.inventory;
  const { template, scope, source } = target;
  const scripts = scriptNames(template).map((name) => platformPath(host).join(scriptFolder(host, scope), name));
  const previous = findReceipt(draft, source.path, template.name);
  const receipt = createReceipt(draft, target, scripts, previous);
  for (const script of scripts) writeScript(draft, script, force);

  // An install that came with a clone is not this machine's to take back.
  const cameWithClone = !previous && isInstalled(draft, source, template) && files.kind(scripts[0] ?? '') !== undefined;
  if (!cameWithClone) putReceipt(draft, source.path, template.name, receipt);

  if (scope === 'user' && files.isLink(source.path)) {
    draft.note({ kind: 'sync-scripts', settings: source.path, scripts });
  }
  return receipt;
}

function createReceipt(draft: Draft, target: InstallTarget, scripts: string[], previous: Receipt | undefined): Receipt {
  const { host, files } = draft.inventory;
  const { template, options, scope, source } = target;
  const receipts = readReceipts(draft);
  // Whichever template leaves the file last restores it, so each one records how the first found it.
  const first = previous ?? receipts.find((receipt) => receipt.settings === source.path);

  const isOurs = (script: string) => !files.kind(script) || receipts.some((receipt) => ownsScript(receipt, script));
  const newLocalSettings = scope === 'local' && !source.document ? [source.path] : [];
  const personalFiles = [...newLocalSettings, ...(template.personalFiles?.({ host, scope, options }) ?? [])];
  const excluded = personalFiles.filter((file) => draft.keepOutOfGit(file));

  const written = [source.path, ...scripts];
  const newFolders = written.flatMap((file) => parentFolders(host, file)).filter((folder) => !files.kind(folder));
  const isAboveWritten = (folder: string) => written.some((file) => file.startsWith(folder));
  const foldersOfOtherInstalls = receipts
    .filter(({ folders }) => folders.some(isAboveWritten))
    .flatMap(({ folders }) => folders.filter(isAboveWritten));

  return {
    settings: source.path,
    template: template.name,
    scripts: scripts.filter(isOurs),
    node: scope === 'project' || host.platform === 'win32' ? undefined : process.execPath,
    added: previous?.added ?? {},
    excluded: unique([...(first?.excluded ?? []), ...excluded]),
    folders: unique([...(previous?.folders ?? foldersOfOtherInstalls), ...newFolders]),
    vacant: first?.vacant ?? findEmptyContainers(source),
    blank: first ? first.blank : readBlankText(source),
  };
}

const isInstalled = ({ inventory }: Draft, source: Source, template: Template): boolean =>
  inventory.hooks.some((hook) => hook.source === source && findTemplateUse(inventory, hook)?.template === template);

function writeScript(draft: Draft, script: string, force: boolean): void {
  const { inventory } = draft;
  const state = getScriptState(inventory, script);
  if (state === 'current') return;
  if (force || state === 'missing' || state === 'outdated') {
    draft.write(script, getShippedFileState(inventory, script));
    return;
  }
  const name = shortPath(inventory.host, script);
  const reason = state === 'edited' ? 'was edited' : 'is from a newer hookrack';
  draft.note({ kind: 'script-not-updated', path: script, because: state });
  draft.offers.push({ option: 'force', question: `Overwrite ${name}, which ${reason}?` });
}

function readBlankText({ document }: Source): Receipt['blank'] {
  if (!document) return null;
  return document.root ? undefined : document.text;
}

function findEmptyContainers({ document }: Source): Receipt['vacant'] {
  if (!document) return {};
  const hooks = getChild(document.root, 'hooks');
  const containers = [
    { keyPath: '', node: document.root },
    { keyPath: 'hooks', node: hooks },
    ...EVENT_NAMES.map((event) => ({ keyPath: `hooks.${event}`, node: getChild(hooks, event) })),
  ];
  const texts: Receipt['vacant'] = {};
  for (const { keyPath, node } of containers) {
    if (node && !node.children?.length) texts[keyPath] = document.text.slice(node.offset, node.offset + node.length);
  }
  return texts;
}
