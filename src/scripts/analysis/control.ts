// Follows every way through branches, loops and handlers, and joins what they leave in the variables.
import { type Condition, MAYBE, markMissing, not, type Probe, type Variable } from './conditions.ts';
import { hasOwnPlace, includesAll, isAnchored, UNKNOWN, union, type Value } from './values.ts';

/** How the code just followed has ended, from the nearest destination to the farthest. */
const ENDINGS = ['none', 'continue', 'break', 'return', 'throw', 'exit'] as const;
export type Ending = (typeof ENDINGS)[number];
const distance = (ending: Ending): number => ENDINGS.indexOf(ending);

/** One way through a choice. */
export type Path = { readonly condition?: Condition; readonly isHandler?: boolean; run(): void };

type Values = Map<Variable, Value>;
type Outcome = {
  readonly changes: Values;
  readonly ending: Ending;
  readonly probes: readonly Probe[];
  readonly condition?: Condition;
};
/** A pending `break`, `return` or the like, with the values at that point of the variables that have changed since. */
type Jump = { readonly ending: Ending; readonly values: Values };

const MAX_LOOP_PASSES = 3;

function listVariables(changes: readonly Values[]): Set<Variable> {
  const variables = new Set<Variable>();
  for (const values of changes) for (const variable of values.keys()) variables.add(variable);
  return variables;
}

export class Control {
  /** Whether some test stands between the start and here. */
  isConditional = false;
  /** The innermost path that was chosen. */
  path: Path | undefined;
  /** The tests for files that have to come out one way to get here. */
  probes: readonly Probe[] = [];
  /** How many of those were made before the present function was called. */
  probesAtCall = 0;
  /** Counts the paths that have been chosen. `pathStart` is what it was when the innermost one began. */
  pathCount = 0;
  pathStart = 0;
  /** Where the present function was called, and what `pathCount` was then. */
  #caller: { readonly offset: number | undefined; readonly pathCount: number } | undefined;
  #ending: Ending = 'none';
  #exitCount = 0;
  #subshellDepth = 0;
  #jumps: Jump[] = [];
  /** What each variable held before the innermost path changed it. */
  #undo: Values | undefined;
  /** The variables that the innermost loop's pass has read. */
  #loopReads: Set<Variable> | undefined;
  readonly #onLostPlace: () => void;

  /** `onLostPlace` is told of a loop that keeps changing a path from the script's own place. */
  constructor(onLostPlace: () => void) {
    this.#onLostPlace = onLostPlace;
  }

  get isRunning(): boolean {
    return this.#ending === 'none';
  }

  /** Where the present function was called, if it has got here without a test, and so does on every call. */
  get directCaller(): number | undefined {
    return this.#caller?.pathCount === this.pathCount ? this.#caller.offset : undefined;
  }

  read(variable: Variable): Value {
    // After an assignment on this very path, the value from an earlier pass does not matter.
    if (this.#loopReads && !this.#undo?.has(variable)) this.#loopReads.add(variable);
    return variable.value;
  }

  assign(variable: Variable, value: Value): void {
    if (this.#undo && !this.#undo.has(variable)) this.#undo.set(variable, variable.value);
    this.#set(variable, value);
  }

  jump(ending: Exclude<Ending, 'none'>): void {
    if (!this.isRunning) return;
    this.#ending = ending;
    if (ending === 'exit') this.#exitCount++;
    const lands = ending === 'exit' ? this.#subshellDepth > 0 : ending !== 'throw';
    if (lands) this.#jumps.push({ ending, values: new Map() });
  }

  branch(condition: Condition, whenTrue: () => void, whenFalse: () => void = () => {}): void {
    if (condition.truth === undefined) {
      this.choose([
        { condition, run: whenTrue },
        { condition: not(condition), run: whenFalse },
      ]);
    } else if (condition.truth) whenTrue();
    else whenFalse();
  }

  maybe(run: () => void): void {
    this.branch(MAYBE, run);
  }

  /** Follows paths of which exactly one is taken. */
  choose(paths: readonly Path[]): void {
    if (!this.isRunning || paths.length === 0) return;
    const exits = this.#exitCount;
    const outcomes = paths.map((path) => this.#follow(path, true));
    this.#join(outcomes);
    this.isConditional ||= this.#exitCount > exits || outcomes.some(({ ending }) => ending !== 'none');
  }

  /** The handler may start at any point of the body, and so sees its variables both set and unset. */
  attempt(body: () => void, handler: () => void, failure: () => Condition): void {
    const [exits, jumps] = [this.#exitCount, this.#jumps.length];
    const tried = this.#follow({ run: body }, false);
    const mayHaveLeft = this.#exitCount > exits || this.#jumps.length > jumps;
    const run = () => {
      for (const [variable, value] of tried.changes) this.assign(variable, union(variable.value, value));
      handler();
    };
    this.#join([tried, this.#follow({ isHandler: true, condition: failure(), run }, true)]);
    // A handler that gives up is for trouble, and does not make the rest a choice.
    this.isConditional ||= mayHaveLeft;
  }

  /** Follows a body that runs any number of times, again as long as a pass changes what it starts from. */
  loop(condition: () => Condition, body: () => void): void {
    const outerReads = this.#loopReads;
    const [exits, jumps] = [this.#exitCount, this.#jumps.length];
    for (let pass = 1; pass <= MAX_LOOP_PASSES && this.isRunning; pass++) {
      const reads = new Set<Variable>();
      this.#loopReads = reads;
      const entry = condition();
      if (entry.truth === false) break;
      const { changes } = this.#follow({ condition: entry, run: () => this.#land('break', body) }, true);
      for (const variable of reads) outerReads?.add(variable);
      const unsettled = [...changes].filter(
        ([variable, value]) => reads.has(variable) && variable.value.length > 0 && !includesAll(variable.value, value),
      );
      for (const [variable, value] of changes) this.assign(variable, union(variable.value, value));
      if (unsettled.length === 0) break;

      const movesOwnPlace = unsettled.some(([, value]) => hasOwnPlace(value));
      if (movesOwnPlace && pass === MAX_LOOP_PASSES) this.#onLostPlace();
      // Counters and growing messages never settle. Once they may be anything, one more pass covers them.
      for (const [variable, value] of unsettled) {
        if (!isAnchored(value)) this.assign(variable, union(variable.value, UNKNOWN));
      }
      if (!movesOwnPlace) pass = Math.max(pass, MAX_LOOP_PASSES - 1);
    }
    this.#loopReads = outerReads;
    this.isConditional ||= this.#exitCount > exits || this.#jumps.length > jumps;
  }

  /** Runs the cases of a `switch`, which `break` leaves. */
  breakable(body: () => void): void {
    this.#land('break', body, 'break');
  }

  /** Runs a function's body. Its `return` does not make the caller's next line a choice. */
  call(body: () => void, callerOffset?: number): void {
    const { isConditional, probes, probesAtCall } = this;
    const exits = this.#exitCount;
    const caller = this.#caller;
    this.#caller = { offset: callerOffset, pathCount: this.pathCount };
    this.probesAtCall = probes.length;
    this.#land('return', body);
    this.#caller = caller;
    this.probesAtCall = probesAtCall;
    if (this.#exitCount !== exits) return;
    this.isConditional = isConditional;
    this.probes = probes;
  }

  /** Runs code whose variables and exits are its own. Only the variables in `shared` keep their new values. */
  subshell(body: () => void, shared: readonly Variable[]): void {
    if (!this.isRunning) return;
    const exits = this.#exitCount;
    this.#subshellDepth++;
    const { changes } = this.#follow({ run: () => this.#land('exit', body) }, false);
    this.#subshellDepth--;
    this.#exitCount = exits;
    for (const variable of shared) this.assign(variable, changes.get(variable) ?? variable.value);
  }

  /** Runs code that is reached however the code before it ended, such as `finally`. */
  afterwards(body: () => void): void {
    const ending = this.#ending;
    this.#ending = 'none';
    body();
    if (this.isRunning) this.#ending = ending;
  }

  #set(variable: Variable, value: Value): void {
    for (const { values } of this.#jumps) if (!values.has(variable)) values.set(variable, variable.value);
    variable.value = value;
  }

  /** Runs `body`, and then merges in its jumps of the kinds from `nearest` to `farthest`, such as a loop's `break`. */
  #land(farthest: Ending, body: () => void, nearest: Ending = 'continue'): void {
    const start = this.#jumps.length;
    body();
    if (this.#jumps.length === start) return;
    const arrives = (ending: Ending) => distance(ending) >= distance(nearest) && distance(ending) <= distance(farthest);
    const made = this.#jumps.splice(start);
    const arrivals = made.filter(({ ending }) => arrives(ending));
    this.#jumps.push(...made.filter(({ ending }) => !arrives(ending)));
    if (arrivals.length === 0) return;
    for (const variable of listVariables(arrivals.map(({ values }) => values))) {
      const values = arrivals.map(({ values }) => values.get(variable) ?? variable.value);
      this.assign(variable, union(...values, this.isRunning ? variable.value : []));
    }
    this.#ending = 'none';
  }

  /** Follows a path, then puts everything back as it was. */
  #follow(path: Path, isChoice: boolean): Outcome {
    const outer = { isConditional: this.isConditional, probes: this.probes, path: this.path, undo: this.#undo };
    const undo: Values = new Map();
    this.#undo = undo;
    const { pathStart } = this;
    if (isChoice) {
      this.path = path;
      this.isConditional = true;
      this.pathStart = ++this.pathCount;
    }
    if (path.condition?.probes.length) this.probes = [...this.probes, ...path.condition.probes];
    for (const { variable, value } of path.condition?.whenTrue ?? []) this.assign(variable, value);
    path.run();

    const changes: Values = new Map();
    undo.forEach((before, variable) => {
      changes.set(variable, variable.value);
      this.#set(variable, before);
    });
    const outcome = { changes, ending: this.#ending, probes: this.probes, condition: path.condition };
    this.#ending = 'none';
    this.#undo = outer.undo;
    this.isConditional = outer.isConditional;
    this.probes = outer.probes;
    this.path = outer.path;
    this.pathStart = pathStart;
    return outcome;
  }

  #join(outcomes: readonly Outcome[]): void {
    const running = outcomes.filter(({ ending }) => ending === 'none');
    // If all have left, a `finally` or a handler may still look at their variables.
    const joined = running.length > 0 ? running : outcomes;
    for (const variable of listVariables(joined.map(({ changes }) => changes))) {
      const values = joined.map(({ changes, condition }) =>
        markMissing(changes.get(variable) ?? variable.value, joined.length > 1 ? condition?.probes : undefined),
      );
      this.assign(variable, union(...values));
    }
    if (running.length === 1) this.probes = running[0]?.probes ?? this.probes;
    this.#ending = ENDINGS[Math.min(...outcomes.map(({ ending }) => distance(ending)))] ?? 'none';
  }
}
