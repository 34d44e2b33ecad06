import { coversScope, coversTrigger, getPathReliability, hasSameRunOptions } from '../../audit/duplicates/covering.ts';
import { duplicateKey } from '../../audit/duplicates/duplicate-key.ts';
import { findDuplicate } from '../../audit/duplicates/duplicates.ts';
import { findTemplateUse } from '../../catalogue/installs.ts';
import { nameHook } from '../../catalogue/name.ts';
import { findEvent } from '../../claude/events.ts';
import { getHookIdentity } from '../../claude/ids.ts';
import { getHandlerKey } from '../../claude/merge.ts';
import { type Hook, isLive, type Source } from '../../claude/model.ts';
import { type Node, nodeValue } from '../../json/document.ts';
import type { JsonItem } from '../../json/item.ts';
import { getOrCreate, groupBy } from '../../system/collections.ts';
import { attempt } from '../../system/files.ts';
import { isObject, type JsonObject } from '../../system/json.ts';
import { writeTemplateFiles } from '../install/template-files.ts';
import type { Draft } from '../plan/draft.ts';
import { findSharingProblem } from '../shareable.ts';
import { findCoveringHook } from './covering-hook.ts';
import { getObstacleSeverity, type MoveObstacle, sortBySeverity } from './obstacles.ts';
import { type Relocation, type Relocator, UNCHANGED } from './relocate.ts';
import { editFile, type MovedFile } from './rewrite-paths.ts';
import type { MoveRequest } from './selection.ts';

/** How many hooks at the destination each incoming hook is compared with. */
const MAX_COMPARED_COPIES = 32;

/** Brings hooks, one at a time, to one destination. */
export class Transfer {
  /** The hooks that have been brought, each with what went along. */
  readonly moved = new Map<Hook, Relocation>();
  /** The same hooks, by what they are at the destination. */
  readonly arrivals = new Map<string, Hook[]>();
  /** The files that were taken along, by their old path. */
  readonly files = new Map<string, MovedFile>();
  /** Those of the hooks that the destination had already. */
  readonly covered = new Set<Hook>();
  /** Copies that ran once with a moved hook and would now run besides it. */
  readonly superseded = new Set<Hook>();
  readonly #draft: Draft;
  readonly #request: MoveRequest;
  readonly #destination: Source;
  readonly #relocator: Relocator;
  readonly #chosen: ReadonlySet<Hook>;
  readonly #residents: ReadonlyMap<string, Hook[]>;
  readonly #stayingKeys: ReadonlySet<string>;
  readonly #residentsByWork = new Map<string, Map<string, Hook[]>>();
  readonly #lists = new Map<Node | undefined, JsonItem | undefined>();
  readonly #added = new Set<string>();
  readonly #sourcesByArrival = new Map<string, string>();

  constructor(draft: Draft, request: MoveRequest, destination: Source, chosen: readonly Hook[], relocator: Relocator) {
    this.#draft = draft;
    this.#request = request;
    this.#destination = destination;
    this.#relocator = relocator;
    this.#chosen = new Set(chosen);
    const live = draft.inventory.hooks.filter(isLive);
    this.#stayingKeys = new Set(
      live.filter((hook) => !this.#chosen.has(hook)).map((hook) => getHandlerKey(hook.fields)),
    );
    this.#residents = groupBy(
      live.filter((hook) => hook.source === destination),
      (hook) => hook.event,
    );
  }

  /**
   * Gives what keeps the hook from going, the gravest first, and has then changed nothing.
   * `known` is what an earlier look at the whole plan has found.
   */
  bring(hook: Hook, known: readonly MoveObstacle[]): readonly MoveObstacle[] {
    if (hook.source === this.#destination) return [{ kind: 'already-there' }];
    if (!hasProperShape(hook)) return [{ kind: 'invalid-hook', hook }];
    const similar = hook.status === 'disabled' ? [] : this.#findResidentsLike(hook);
    const cover = findCoveringHook(this.#draft.inventory, similar, hook);
    // Each of many copies must be fit to move by itself, and its scripts are tidied away.
    const isMerging = this.#request.recursive === true && this.#request.to === 'user';
    if (cover && !isMerging) return this.#leaveToCover(hook, cover);

    // If the command is spelled as in the existing hook, Claude Code merges the two.
    const resident = isMerging
      ? undefined
      : similar.find((other) => this.#isWellSpelled(other) && other.fields.type === 'command');
    const { keepCommand, force, forced = [], to } = this.#request;
    const name = nameHook(this.#draft.inventory, hook);
    const isForced = force === true || forced.includes(hook.id);
    const planned = resident
      ? { ...UNCHANGED, changed: { command: resident.fields.command, args: resident.fields.args } }
      : this.#relocator.relocate(hook, isForced);
    const own = sortBySeverity([...planned.obstacles, ...known]);
    const staysInProject = to === 'local' && hook.source.role === 'read' && hook.source.owner !== undefined;
    const keepsCommand = own.length > 0 && !isForced && (keepCommand === true || staysInProject);
    const relocation = keepsCommand ? UNCHANGED : planned;
    const handler = { ...hook.fields, ...relocation.changed };
    const files = relocation.files.map((file) => this.#withEarlierEdits(file));
    const twins = this.#findTwins(hook, handler);
    const obstacles = sortBySeverity([
      ...(keepsCommand ? [] : own),
      ...this.#findConflicts(hook, handler, files, twins),
    ]);
    if (obstacles.some((obstacle) => !isForced || getObstacleSeverity(obstacle) === 'refused')) return obstacles;

    if (keepsCommand)
      this.#draft.note(
        staysInProject ? { kind: 'local-keeps-command', name } : { kind: 'command-kept', name, obstacles: own },
      );
    else if (obstacles.length > 0) this.#draft.note({ kind: 'hook-forced', name, obstacles });
    for (const twin of twins) this.superseded.add(twin);
    const arrival = { ...hook, source: this.#destination, fields: handler };
    if (
      isMerging &&
      (cover || findCoveringHook(this.#draft.inventory, this.#residents.get(hook.event) ?? [], arrival))
    ) {
      this.moved.set(hook, relocation);
      return [];
    }
    for (const file of files) this.#take(file);
    const use = findTemplateUse(this.#draft.inventory, hook);
    if (use && !resident && files.length === 0)
      writeTemplateFiles(this.#draft, { ...use, scope: to, source: this.#destination });
    this.moved.set(hook, relocation);
    this.#add(hook, handler, !keepsCommand);
    return [];
  }

  #leaveToCover(hook: Hook, cover: Hook): [] {
    const name = nameHook(this.#draft.inventory, hook);
    this.#draft.note({ kind: 'already-covered', action: this.#request.action, name, cover });
    if (this.#request.to === 'user' && !this.#isWellSpelled(cover)) this.#draft.note({ kind: 'cover-is-fragile' });
    this.moved.set(hook, UNCHANGED);
    this.covered.add(hook);
    return [];
  }

  /** The hooks at the destination that do the same work on the same event, and find their scripts as well. */
  #findResidentsLike(hook: Hook): Hook[] {
    const work = (other: Hook) => duplicateKey(this.#draft.inventory, other);
    const residents = this.#residents.get(hook.event);
    const byWork = residents && getOrCreate(this.#residentsByWork, hook.event, () => groupBy(residents, work));
    const similar = byWork?.get(work(hook))?.slice(-MAX_COMPARED_COPIES) ?? [];
    return similar.filter(
      (other) => getHandlerKey(other.fields) === getHandlerKey(hook.fields) || this.#isWellSpelled(other),
    );
  }

  #isWellSpelled(resident: Hook): boolean {
    const footing = getPathReliability(this.#draft.inventory, resident);
    return footing === 'fixed' || (footing === 'project' && this.#request.to === 'project');
  }

  /** Two hooks may each need another path in a library rewritten. */
  #withEarlierEdits(file: MovedFile): MovedFile {
    const earlier = this.files.get(file.from)?.edits ?? [];
    const original = earlier.length > 0 ? this.#draft.inventory.files.read(file.from) : undefined;
    const edits = [...earlier, ...file.edits.filter(({ pos }) => !earlier.some((edit) => edit.pos === pos))];
    return original ? { ...file, edits, state: editFile(original, edits) } : file;
  }

  #findConflicts(hook: Hook, handler: JsonObject, files: readonly MovedFile[], twins: readonly Hook[]): MoveObstacle[] {
    const problem = this.#request.to === 'project' ? findSharingProblem(this.#draft.inventory, handler) : undefined;
    const isCovered = (twin: Hook) =>
      (twin.source === hook.source || coversScope(this.#destination, twin.source)) &&
      coversTrigger(hook, twin) &&
      hasSameRunOptions(hook, twin);
    return [
      ...(problem ? [{ kind: 'not-shareable', problem } as const] : []),
      ...twins.filter((twin) => !isCovered(twin)).map((copy): MoveObstacle => ({ kind: 'identical-copy', copy })),
      ...files
        .filter((file) => this.#isTaken(file))
        .map(({ to }): MoveObstacle => ({ kind: 'different-file', path: to })),
    ];
  }

  /** Whether something else is at the file's destination. */
  #isTaken({ from, to, state }: MovedFile): boolean {
    const { files } = this.#draft.inventory;
    if (this.#sourcesByArrival.get(to) === from && !files.kind(to)) return false;
    const existing = attempt(() => this.#draft.read(to));
    if (!existing) return files.kind(to) !== undefined || files.isLink(to);
    return !existing.bytes.equals(state.bytes) || (existing.mode & 0o100) < (state.mode & 0o100);
  }

  #take(file: MovedFile): void {
    this.files.set(file.from, file);
    this.#sourcesByArrival.set(file.to, file.from);
    if (!this.#draft.inventory.files.kind(file.to)) this.#draft.write(file.to, file.state);
  }

  /** Identical copies merge only while their text is the same, so rewriting one would make the hook run twice. */
  #findTwins(hook: Hook, handler: JsonObject): Hook[] {
    const hasTwin = this.#request.action === 'move' && this.#stayingKeys.has(getHandlerKey(hook.fields));
    if (!hasTwin || getHandlerKey(handler) === getHandlerKey(hook.fields)) return [];
    const merged = findDuplicate(this.#draft.inventory, hook)?.merged.find((hooks) => hooks.includes(hook)) ?? [];
    return merged.filter((twin) => !this.#chosen.has(twin));
  }

  #add(hook: Hook, handler: JsonObject, isChecked: boolean): void {
    const { event, matcher, group, status } = hook;
    const identity = getHookIdentity({ event, matcher, handler });
    if (isChecked && status !== 'disabled') getOrCreate(this.arrivals, identity, () => []).push(hook);
    const key = `${status === 'disabled'} ${identity}`;
    if (this.#added.has(key)) return;
    this.#added.add(key);
    if (status === 'disabled') {
      this.#draft.addDisabled(this.#destination, { event, matcher, handler });
      return;
    }
    // Handlers that shared a group go on sharing one.
    const list = this.#lists.get(group);
    if (list) list.insert(handler);
    else this.#lists.set(group, this.#draft.addHook(this.#destination, event, getGroupFields(group), handler).parent);
  }
}

function getGroupFields(group: Node | undefined): JsonObject {
  const value = group && nodeValue(group);
  return isObject(value) ? value : {};
}

/** An unknown event or type may be a newer Claude Code's, so those move as they are, unless they would void the file. */
function hasProperShape(hook: Hook): boolean {
  const { schemaIssue, event, handler, status, group, misplacement } = hook;
  const isJustUnknown =
    schemaIssue?.kind === 'unknown-event' || (schemaIssue?.kind === 'unknown-type' && !findEvent(event)?.isStrict);
  const isInGroup = isObject(handler) && (status === 'disabled' || group !== undefined);
  return isInGroup && (!schemaIssue || isJustUnknown) && misplacement?.kind !== 'shadowed';
}
