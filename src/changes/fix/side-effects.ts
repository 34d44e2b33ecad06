import { listAllFindings } from '../../audit/audit.ts';
import { type Finding, SEVERITIES } from '../../audit/finding.ts';
import { listTemplateInstalls } from '../../catalogue/installs.ts';
import type { Hook } from '../../claude/model.ts';
import { getOrCreate, memoizeWeak } from '../../system/collections.ts';
import { canRun } from '../effects/transition.ts';
import { hasSameTrigger } from '../effects/triggers.ts';
import type { WithheldReason } from './harms.ts';
import { findCauses, type Round } from './round.ts';
import { type FixState, getFileKey, getFirstId, getKey, listKeys } from './state.ts';

/** Repairs, with the state in which they were made. */
type Cause = { readonly state: FixState; readonly repairs: readonly Finding[] };

export type SideEffect = {
  readonly reason: Extract<WithheldReason, { kind: 'new-finding' | 'wakes-faulty-hook' }>;
  readonly cause: Cause;
};

/**
 * Records which repair brought out a finding or woke a hook. Neither is harm by itself, since a later round may
 * repair what came to light, so they are judged at the end.
 */
export class SideEffects {
  /** For each key at the start, the rank of its severity. */
  readonly #known = new Map<string, number>();
  readonly #findingCauses = new Map<string, Cause>();
  readonly #wakeCauses = new Map<string, Cause>();
  readonly #startIds: ReadonlySet<string>;

  constructor(start: FixState) {
    this.#startIds = new Set(start.inventory.hooks.map((hook) => getFirstId(start, hook)));
    for (const finding of listAllFindings(start.inventory)) {
      for (const key of listKeys(start, finding)) if (!this.#known.has(key)) this.#known.set(key, rank(finding));
    }
  }

  record(state: FixState, round: Round, next: FixState): void {
    const { origins } = round.transition;
    const blame = (hooks: readonly Hook[], path: string): Cause => {
      const earlier = hooks
        .flatMap((hook) => (origins.has(hook) ? [hook] : listSiblings(next, hook)))
        .flatMap((hook) => origins.get(hook) ?? []);
      return { state, repairs: findCauses(round, earlier, path) };
    };
    for (const finding of listAllFindings(next.inventory)) {
      const keys = this.#listNewKeys(next, finding).filter((key) => !this.#findingCauses.has(key));
      const cause = keys.length > 0 && blame(finding.hooks, finding.path);
      if (cause) for (const key of keys) this.#findingCauses.set(key, cause);
    }
    for (const hook of next.inventory.hooks.filter(canRun)) {
      if (isNewlyActive(state, origins.get(hook), next, hook))
        this.#wakeCauses.set(getFirstId(next, hook), blame([hook], hook.path));
    }
  }

  /** The new findings that remain at the end, and those of hooks that a repair activated. */
  listHarmful(end: FixState): SideEffect[] {
    return listAllFindings(end.inventory).flatMap((finding): SideEffect[] => {
      const wakes = finding.severity === 'error' || finding.isUnrestricted ? this.#listWakes(end, finding) : [];
      if (wakes.length > 0) return wakes;
      const causes = this.#listNewKeys(end, finding).map((key) => this.#findingCauses.get(key));
      const cause = causes.find(Boolean);
      return cause ? [{ reason: { kind: 'new-finding', finding }, cause }] : [];
    });
  }

  #listWakes(end: FixState, finding: Finding): SideEffect[] {
    return finding.hooks.filter(canRun).flatMap((hook) => {
      const cause = this.#wakeCauses.get(getFirstId(end, hook));
      return cause ? { reason: { kind: 'wakes-faulty-hook', hook, finding }, cause } : [];
    });
  }

  /** A hint is harmless by definition, so a new one holds up no repair. */
  #listNewKeys(state: FixState, finding: Finding): string[] {
    const isKnown = (key: string) => (this.#known.get(key) ?? Infinity) <= rank(finding);
    if (finding.severity === 'hint' || isKnown(getFileKey(finding))) return [];
    // A handler that an update adds to a template shares the findings that its install had already.
    const isInherited = (hook: Hook) =>
      !this.#startIds.has(getFirstId(state, hook)) &&
      listSiblings(state, hook).some((sibling) => isKnown(getKey(state, { ...finding, hooks: [sibling] })));
    const hooks = finding.hooks.filter((hook) => !isInherited(hook));
    if (hooks.length === 0 && finding.hooks.length > 0) return [];
    return listKeys(state, { ...finding, hooks }).filter((key) => !isKnown(key));
  }
}

export const listCauseKeys = ({ state, repairs }: Cause): string[] => repairs.map((repair) => getKey(state, repair));

const rank = ({ severity }: Finding): number => SEVERITIES.indexOf(severity);

/** All the handlers of the installed template that `hook` belongs to. */
const listSiblings = ({ inventory }: FixState, hook: Hook): readonly Hook[] =>
  listTemplateInstalls(inventory).find(({ hooks }) => hooks.includes(hook))?.hooks ?? [];

const findErrorCodes = memoizeWeak(({ inventory }: FixState) => {
  const codes = new Map<Hook, Set<string>>();
  for (const { severity, code, hooks } of listAllFindings(inventory)) {
    if (severity === 'error') for (const hook of hooks) getOrCreate(codes, hook, () => new Set()).add(code);
  }
  return codes;
});

/** A hook also counts as activated if it fires on new input, or loses an error that kept it from starting. */
function isNewlyActive(state: FixState, origin: Hook | undefined, next: FixState, hook: Hook): boolean {
  if (!origin || !canRun(origin)) return true;
  if (origin.id !== hook.id && !hasSameTrigger(origin, hook)) return true;
  const errorsLeft = findErrorCodes(next).get(hook);
  return [...(findErrorCodes(state).get(origin) ?? [])].some((code) => !errorsLeft?.has(code));
}
