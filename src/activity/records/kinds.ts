import { getOrCreate } from '../../system/collections.ts';
import type { FiredEvent, RecordedRun, RunStatus } from '../facts.ts';
import { getNameKey, type NameKey } from '../names.ts';

/** What many records have in common. It is cached, so it holds a hash in place of the hook's command. */
export type RecordKind = Partial<NameKey> & {
  readonly type: 'event' | 'retraction' | 'run';
  readonly event: string;
  readonly subject?: string;
  readonly rules?: readonly number[];
  readonly outcome?: RunStatus;
  readonly exitCode?: number;
  readonly timeoutMs?: number;
  readonly mayHaveBlocked?: boolean;
  /** For a block that names no hook: the run itself counts under its hook, from a debug log. */
  readonly isCountedElsewhere?: boolean;
};

type Rules = RecordKind['rules'];

const isSameRules = (a: Rules, b: Rules): boolean => a === b || (a?.length === b?.length && a?.join() === b?.join());

function isSameKind(a: RecordKind, b: RecordKind): boolean {
  return (
    a.event === b.event &&
    a.subject === b.subject &&
    a.type === b.type &&
    a.outcome === b.outcome &&
    a.exitCode === b.exitCode &&
    a.timeoutMs === b.timeoutMs &&
    a.mayHaveBlocked === b.mayHaveBlocked &&
    a.isCountedElsewhere === b.isCountedElsewhere &&
    isSameRules(a.rules, b.rules)
  );
}

/** Gives every kind the same fields in the same order. V8 then compiles the code that reads them only once. */
function createKind(
  type: RecordKind['type'],
  trigger: Trigger,
  rules: Rules,
  key?: Partial<NameKey>,
  ending?: Ending,
): RecordKind {
  return {
    type,
    event: trigger.event,
    subject: trigger.subject,
    rules,
    nameHash: key?.nameHash,
    prefixLength: key?.prefixLength,
    outcome: ending?.outcome,
    exitCode: ending?.exitCode,
    timeoutMs: ending?.timeoutMs,
    mayHaveBlocked: ending?.mayHaveBlocked,
    isCountedElsewhere: ending?.isCountedElsewhere,
  };
}

type Trigger = Pick<RecordKind, 'event' | 'subject'>;
type Ending = Pick<RecordKind, 'outcome' | 'exitCode' | 'timeoutMs' | 'mayHaveBlocked' | 'isCountedElsewhere'>;

const createList = (): number[] => [];

/** Numbers the kinds, so that a record needs only the number. */
export class KindTable {
  readonly kinds: RecordKind[] = [];
  /** By name, or by subject where there is none. Few kinds share either. */
  readonly #indexes = new Map<number | string | undefined, number[]>();

  constructor(known: readonly RecordKind[] = []) {
    for (const kind of known) this.add(kind);
  }

  add(kind: RecordKind): number {
    return this.#find(createKind(kind.type, kind, kind.rules, kind, kind));
  }

  addEvent(fired: FiredEvent): number {
    return this.#find(createKind(fired.isRetraction ? 'retraction' : 'event', fired, fired.rules));
  }

  addRun({ report, rules }: RecordedRun): number {
    const key = report.name === undefined ? undefined : getNameKey(report.name);
    return this.#find(createKind('run', report, rules, key, report));
  }

  #find(kind: RecordKind): number {
    const similar = getOrCreate(this.#indexes, kind.nameHash ?? kind.subject, createList);
    for (let position = 0; position < similar.length; position++) {
      const index = similar[position] as number;
      if (isSameKind(this.kinds[index] as RecordKind, kind)) return index;
    }
    similar.push(this.kinds.length);
    return this.kinds.push(kind) - 1;
  }
}
