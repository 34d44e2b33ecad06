import type { RunStatus } from '../facts.ts';
import { byNewest, measureTallies, type Occurrence, type Tally, type Timing } from './tally.ts';

export type RunStatistics = Timing & {
  /** The past events that the hook's present matcher and `if` select. */
  readonly matched: number;
  /** The runs that Claude Code wrote down under its name. */
  readonly recorded: number;
  /** Without blocks and timeouts. */
  readonly failed: number;
  readonly blocked: number;
  readonly timedOut: number;
};

/** One expected run: the recorded run if there is one, or else the event that should have started it. */
export type DueRun = Occurrence;

const sumCounts = (tallies: readonly Tally[]): number => tallies.reduce((sum, { count }) => sum + count, 0);

/** What is known of one hook's past, or of runs that belong to no hook. */
export class RunHistory {
  readonly events: Tally[] = [];
  readonly runs: Tally[] = [];
  /** The runs that its present matcher selects. Each shows that an event fired, even one that is not in a transcript. */
  selectedRuns = 0;
  #figures: RunStatistics | undefined;
  #chances: DueRun[] | undefined;

  /** Ask only once all tallies are in. */
  get figures(): RunStatistics {
    const countRuns = (outcome: RunStatus) => sumCounts(this.runs.filter(({ kind }) => kind.outcome === outcome));
    const countEvents = (type: string) => sumCounts(this.events.filter(({ kind }) => kind.type === type));
    this.#figures ??= {
      matched: Math.max(countEvents('event') - countEvents('retraction'), this.selectedRuns),
      recorded: sumCounts(this.runs.filter(({ kind }) => !kind.isCountedElsewhere)),
      failed: countRuns('failed'),
      blocked: countRuns('blocked'),
      timedOut: countRuns('timed-out'),
      ...measureTallies(this.runs),
    };
    return this.#figures;
  }

  findLatestRun(outcome?: RunStatus): Occurrence | undefined {
    let found: Occurrence | undefined;
    for (const { kind, latest } of this.runs) {
      if (outcome !== undefined && kind.outcome !== outcome) continue;
      for (const run of latest) if (!found || run.time > found.time) found = run;
    }
    return found;
  }

  /** Newest first. */
  listLatestRuns(limit: number): Occurrence[] {
    const runs = this.runs.flatMap(({ latest }) => latest);
    return runs.sort(byNewest).slice(0, limit);
  }

  /** Newest first, as far back as they are all known. */
  listLatestChances(): DueRun[] {
    const tallies = [...this.runs, ...this.events];
    const horizon = tallies.reduce((latest, tally) => Math.max(latest, tally.horizon), Number.NEGATIVE_INFINITY);
    const isEvent = ({ kind }: Occurrence) => Number(kind.type === 'event');
    const occurrences = tallies
      .flatMap(({ latest }) => latest.filter(({ time }) => time > horizon))
      .sort((a, b) => b.time - a.time || isEvent(a) - isEvent(b));

    // An event comes before its run, so going back in time each run accounts for the next event.
    const chances: DueRun[] = [];
    let accountedFor = 0;
    for (const occurrence of occurrences) {
      const { type } = occurrence.kind;
      if (type === 'run' || (type === 'event' && accountedFor === 0)) chances.push(occurrence);
      accountedFor = Math.max(0, accountedFor + (type === 'event' ? -1 : 1));
    }
    return chances;
  }

  /** How many of its latest expected runs in a row ended this way. */
  countStreak(outcome: 'failed' | 'timed-out'): number {
    const { matched, recorded, failed, timedOut } = this.figures;
    const total = outcome === 'failed' ? failed : timedOut;
    if (total === 0 || (total === recorded && total >= matched)) return total;
    this.#chances ??= this.listLatestChances();
    const chances = this.#chances;
    const end = chances.findIndex(({ kind }) => kind.outcome !== outcome);
    return end < 0 ? chances.length : end;
  }
}
