import type { RepairDraft } from '../../audit/repair.ts';
import { describeDisabledFileError, describeFileError } from '../../claude/describe.ts';
import {
  DISABLED_FORMAT_VERSION,
  type DisabledEntry,
  findDisabledPath,
  listDisabledFiles,
} from '../../claude/disabled.ts';
import type { Hook, Inventory, Source } from '../../claude/model.ts';
import { readSource } from '../../claude/source.ts';
import type { Node } from '../../json/document.ts';
import type { Editor } from '../../json/editor.ts';
import { encodeLike } from '../../json/encoding.ts';
import type { JsonItem } from '../../json/item.ts';
import { getOrCreate } from '../../system/collections.ts';
import { Failure } from '../../system/failure.ts';
import { decode, type FileState, isSameState, newFileMode } from '../../system/files.ts';
import { isObject, type Json, type JsonObject } from '../../system/json.ts';
import { shortPath } from '../../system/paths.ts';
import { findExclusion, withLine, withoutLine } from './git-exclude.ts';
import { addGroup, removeAndTidy } from './hook-edits.ts';
import { openJson, requireLosslessText } from './json-file.ts';
import type { Note } from './note.ts';
import { type Change, EMPTY_PLAN, type FileRole, getWriteOrder, type Offer, type Plan, type Skip } from './plan.ts';
import { keepSecretsPrivate } from './private-files.ts';
import { requireWritable } from './targets.ts';

type Pending = { readonly role: FileRole; readonly after: FileState | undefined };

/** A file of disabled hooks that is being edited, and the settings that it belongs to. */
type DisabledEditor = { readonly source: Source; readonly editor: Editor; readonly list: JsonItem };

/** `ReceiptFile` has compared its lists, and makes its bytes only when they are asked for. */
const isRealChange = ({ role, before, after }: Change): boolean =>
  role === 'receipt' ? before !== after : !isSameState(before, after);

/** Collects the edits of one operation, across files, and turns them into a plan. */
export class Draft implements RepairDraft {
  readonly inventory: Inventory;
  readonly skipped: Skip[] = [];
  readonly offers: Offer[] = [];
  readonly foldersToPrune: string[] = [];
  readonly startChecks: JsonObject[] = [];
  /** The hooks that were copied, once for each copy. */
  readonly copiedIds: string[] = [];
  readonly #removedIds: string[] = [];
  readonly #notes = new Set<Note>();
  readonly #settings = new Map<Source, Editor>();
  readonly #disabled = new Map<string, DisabledEditor>();
  readonly #files = new Map<string, Pending>();
  readonly #gaining = new Set<string>();

  constructor(inventory: Inventory) {
    this.inventory = inventory;
  }

  note(note: Note): void {
    this.#notes.add(note);
  }

  /** The editor of a settings file. Refuses a file that is read-only to hookrack, or does not parse. */
  settings(source: Source): Editor {
    return getOrCreate(this.#settings, source, () => {
      requireWritable(this.inventory, source);
      return openJson(source.path, this.inventory.files.read(source.path), source.document);
    });
  }

  /** The records of a source's disabled hooks, in the order of `listDisabledEntries`. */
  listDisabledRecords(source: Source): JsonItem[] {
    return listDisabledFiles(source).flatMap(({ path }) => this.#openDisabled(source, path).list.children);
  }

  #openDisabled(source: Source, path: string): DisabledEditor {
    return getOrCreate(this.#disabled, path, () => {
      const { problem, document } = listDisabledFiles(source).find((file) => file.path === path) ?? {};
      if (problem)
        throw new Failure('disabled-file', `${path} was left alone, because ${describeDisabledFileError(problem)}.`);
      const editor = openJson(path, this.inventory.files.read(path), document);
      const { root } = editor;
      if (!root.get('version')) root.set('version', DISABLED_FORMAT_VERSION);
      return { source, editor, list: root.get('hooks') ?? root.insert([], { key: 'hooks' }) };
    });
  }

  /** The editable form of a value in a settings file; undefined if another edit has replaced what held it. */
  item(source: Source, node: Node): JsonItem | undefined {
    return this.settings(source).itemOf(node);
  }

  handlerItem(hook: Hook): JsonItem | undefined {
    if (hook.disabledIndex === undefined) return this.item(hook.source, hook.node);
    return this.#openDisabled(hook.source, hook.path).editor.itemOf(hook.node);
  }

  addHook(source: Source, event: string, groupFields: JsonObject, handler: Json): JsonItem {
    this.markGaining(source.path);
    return addGroup(this.settings(source), event, groupFields, handler);
  }

  addDisabled(source: Source, entry: DisabledEntry): void {
    const path = findDisabledPath(this.inventory, source);
    this.markGaining(path);
    this.#openDisabled(source, path).list.insert(entry);
  }

  /** Has the file written before those that only lose hooks. */
  markGaining(path: string): void {
    this.#gaining.add(path);
  }

  /** Whether hooks are added to these settings, or to their disabled hooks. */
  isGaining(settingsPath: string): boolean {
    const disabledFiles = [...this.#disabled].filter(([, { source }]) => source.path === settingsPath);
    return this.#gaining.has(settingsPath) || disabledFiles.some(([path]) => this.#gaining.has(path));
  }

  /** Gives one hook another matcher, taking it out of a group that it shares. */
  setMatcher(hook: Hook, matcher: string | undefined): void {
    const item = this.handlerItem(hook);
    const isDisabled = hook.disabledIndex !== undefined;
    // A disabled hook has its matcher in its own record.
    const group = isDisabled ? item?.parent : hook.group && this.item(hook.source, hook.group);
    if (!item || !group) return;
    if (!isDisabled && item.parent?.children.length !== 1) {
      group.parent?.insert({ matcher, hooks: [item.value()] }, { index: group.parent.children.indexOf(group) + 1 });
      item.remove();
    } else if (group.get('matcher') || matcher === undefined) {
      group.set('matcher', matcher);
    } else {
      group.insert(matcher, { key: 'matcher', index: 0 });
    }
  }

  /** Also tidies away what that leaves empty, apart from the containers that `isKept` spares. */
  removeHook(hook: Hook, isKept?: (container: JsonItem) => boolean): void {
    const item = this.handlerItem(hook);
    if (hook.disabledIndex !== undefined) item?.parent?.remove();
    else if (item) removeAndTidy(this.settings(hook.source), item, isKept);
    this.#removedIds.push(hook.id);
  }

  removeItem(source: Source, item: JsonItem): void {
    removeAndTidy(this.settings(source), item);
  }

  copyHook(hook: Hook, changedFields: JsonObject): void {
    const item = this.handlerItem(hook);
    const handler = item?.value();
    const position = item?.parent?.children.indexOf(item) ?? -1;
    if (position < 0 || !isObject(handler)) return;
    item?.parent?.insert({ ...handler, ...changedFields }, { index: position + 1 });
    this.copiedIds.push(hook.id);
  }

  disableHook(hook: Hook): void {
    const { source, event, matcher, handler, twin, misplacement } = hook;
    const item = this.handlerItem(hook);
    const seat = item && removeAndTidy(this.settings(source), item);
    // A misplaced hook must not go back to where Claude Code does not see it.
    this.addDisabled(source, {
      event,
      matcher,
      handler,
      twin: twin || undefined,
      seat: misplacement ? undefined : seat,
    });
    this.#removedIds.push(hook.id);
  }

  /** Sets, or with undefined removes, one field of a handler. */
  setField(hook: Hook, field: string, value: Json | undefined): void {
    if (isObject(hook.handler)) this.handlerItem(hook)?.set(field, value);
  }

  /** The file as the draft has it so far, apart from edits through `settings`. */
  read(path: string): FileState | undefined {
    return this.#files.has(path) ? this.#files.get(path)?.after : this.inventory.files.read(path);
  }

  /** Replaces a whole file, or with undefined deletes it. This overrides edits through `settings`. */
  write(path: string, after: FileState | undefined, role: FileRole = 'script'): void {
    this.#files.set(path, { role, after });
  }

  /** Replaces a file's text, keeping its encoding and mode. */
  writeText(path: string, text: string, role: FileRole = 'script'): void {
    const before = this.read(path);
    requireLosslessText(path, before);
    this.write(path, { bytes: encodeLike(before?.bytes, text), mode: before?.mode ?? newFileMode() }, role);
  }

  /** Lists a personal file in `.git/info/exclude`, unless git ignores it already. Says whether it did. */
  keepOutOfGit(file: string): boolean {
    const exclusion = findExclusion(this.inventory, file);
    if (!exclusion || exclusion.isIgnored) return false;
    this.#editLines(exclusion.list, (text) => withLine(text, exclusion.line));
    return true;
  }

  stopKeepingOutOfGit(file: string): void {
    const exclusion = findExclusion(this.inventory, file);
    if (exclusion && this.read(exclusion.list))
      this.#editLines(exclusion.list, (text) => withoutLine(text, exclusion.line));
  }

  #editLines(path: string, edit: (text: string) => string): void {
    this.writeText(path, edit(decode(this.read(path)?.bytes ?? Buffer.of())), 'exclude');
  }

  finish(title: string): Plan {
    for (const [source, editor] of this.#settings) this.#finishSettings(source, editor);
    for (const [path, file] of this.#disabled) this.#finishDisabled(path, file);
    const changes = [...this.#files]
      .map(
        ([path, pending]): Change => ({
          path,
          ...pending,
          before: this.inventory.files.read(path),
          gainsHooks: this.#gaining.has(path),
        }),
      )
      .filter(isRealChange)
      .map(keepSecretsPrivate)
      .sort((a, b) => getWriteOrder(a) - getWriteOrder(b));
    const { skipped, offers, foldersToPrune, startChecks } = this;
    const [notes, removedIds] = [[...this.#notes], this.#removedIds];
    return { ...EMPTY_PLAN, title, changes, notes, removedIds, skipped, offers, foldersToPrune, startChecks };
  }

  #finishSettings(source: Source, editor: Editor): void {
    const { host, files } = this.inventory;
    const isUntouched = !source.document?.root && editor.root.children.length === 0;
    if (this.#files.has(source.path) || isUntouched) return;
    this.writeText(source.path, editor.text(), 'settings');
    const after = this.read(source.path);
    if (isSameState(after, files.read(source.path))) return;
    const { fileError } = readSource({ host, files: files.with([{ path: source.path, after }]) }, source);
    if (fileError && !source.fileError) {
      throw new Failure(
        'would-void-file',
        `Claude Code would then ignore ${shortPath(host, source.path)}: ${describeFileError(fileError)}.`,
      );
    }
    if (source.scope === 'local' && this.#gaining.has(source.path)) this.keepOutOfGit(source.path);
  }

  #finishDisabled(path: string, { source, editor, list }: DisabledEditor): void {
    const isEmpty = list.children.length === 0;
    const before = this.read(path);
    // It holds the same secrets as the settings, so it is as private as they are.
    const mode = (before ?? this.inventory.files.kind(source.path))?.mode ?? newFileMode();
    this.write(path, isEmpty ? undefined : { bytes: encodeLike(before?.bytes, editor.text()), mode }, 'disabled');
    if (source.scope === 'local' && !isEmpty) this.keepOutOfGit(path);
  }
}
