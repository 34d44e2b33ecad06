import { findEvent, HANDLER_TYPES, type HandlerType } from '../claude/events.ts';
import type { Hook, Inventory } from '../claude/model.ts';
import type { Report } from './finding.ts';
import { eachFile, hooksIn } from './sources.ts';

export const typeOf = ({ fields }: Pick<Hook, 'fields'>): HandlerType | undefined =>
  HANDLER_TYPES.find((type) => type === fields.type);

/** Whether a hook is under an event where Claude Code looks. If not, that is its fault, and the rest can wait. */
export const isInPlace = ({ event, keyPath, misplacement }: Hook): boolean =>
  !misplacement && keyPath[1] === event && findEvent(event) !== undefined;

export type Verdict = Omit<Report, 'hooks'> & Partial<Pick<Report, 'hooks'>>;

/** A rule's `check`, from one that looks at a single hook. */
export const eachHook = (check: (hook: Hook, inventory: Inventory) => Verdict | undefined) =>
  eachFile((source, inventory) => {
    const reports: Report[] = [];
    for (const hook of hooksIn(inventory, source)) {
      const verdict = isInPlace(hook) ? check(hook, inventory) : undefined;
      if (verdict) reports.push({ hooks: [hook], ...verdict });
    }
    return reports;
  });
