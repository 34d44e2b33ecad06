// What the evaluator knows while it follows Python or JavaScript, and what it asks of each language.

import type { Analysis } from '../analysis/analysis.ts';
import type { Variable } from '../analysis/conditions.ts';
import type { ExitRange } from '../analysis/exit-handlers.ts';
import type { CallArguments, ExitPoint, ObjectValue, Value } from '../analysis/values.ts';
import type { Flow } from '../facts.ts';
import type { ImportNode, Statement } from './syntax.ts';
import { UnseenCalls } from './unseen-calls.ts';

export class LexicalScope {
  readonly variables = new Map<string, Variable>();
  readonly parent: LexicalScope | undefined;
  /** A class body's names are fields, which its methods do not see as variables. */
  readonly kind: 'module' | 'function' | 'class' | 'block';
  /** The names that Python's `global` and `nonlocal` send to an outer scope. */
  outerNames: Map<string, LexicalScope> | undefined;

  constructor(kind: LexicalScope['kind'], parent?: LexicalScope) {
    this.kind = kind;
    this.parent = parent;
  }

  /** The scope that has the variable. */
  owner(name: string): LexicalScope | undefined {
    return this.variables.has(name) ? this : this.parent?.owner(name);
  }

  find(name: string): Variable | undefined {
    return this.owner(name)?.variables.get(name);
  }

  get enclosingFunction(): LexicalScope {
    return this.kind === 'block' && this.parent ? this.parent.enclosingFunction : this;
  }

  get module(): LexicalScope {
    return this.parent?.module ?? this;
  }
}

/** A call to a library function or to a method of a built-in type. */
export type LibraryCall = {
  readonly runtime: Runtime;
  readonly analysis: Analysis;
  readonly args: CallArguments;
  /** The text or list that a method is called on, or the path of an open file. */
  readonly subject: Value;
  /** The argument at `index`, or the one passed by `name`. */
  argument(index: number, name?: string): Value | undefined;
};

export function makeCall(runtime: Runtime, args: CallArguments, subject: Value): LibraryCall {
  const argument = (index: number, name?: string) =>
    args.positional[index] ?? (name === undefined ? undefined : args.named.get(name));
  return { runtime, analysis: runtime.analysis, args, subject, argument };
}

export type CallHandler = (call: LibraryCall) => Value;

/** What a language's libraries do. A function that is nowhere in here is an unknown. */
export type Library = {
  readonly functions: ReadonlyMap<string, CallHandler>;
  /** Names that have a value of their own, such as `sys.argv`. */
  readonly values: ReadonlyMap<string, (runtime: Runtime, subject: Value) => Value>;
  /** The names under which the environment is an object. */
  readonly environments: ReadonlySet<string>;
  /** Modules and functions that touch no file and start nothing, with all that is below them. */
  readonly harmless: ReadonlySet<string>;
  /** The exceptions among those. */
  readonly notHarmless: ReadonlySet<string>;
  /** The methods and properties of text, beyond those that both languages have. */
  readonly textMethods: ReadonlyMap<string, CallHandler>;
  readonly textProperties: ReadonlyMap<string, (value: Value) => Value>;
};

export type Dialect = {
  readonly name: 'python' | 'javascript';
  readonly library: Library;
  importModule(runtime: Runtime, node: ImportNode): Value;
};

export class Runtime {
  readonly analysis: Analysis;
  readonly dialect: Dialect;
  /** Follows statements in the present scope. */
  readonly run: (body: readonly Statement[]) => void;
  /** The modules that have been loaded, by file. */
  readonly modules = new Map<string, ObjectValue>();
  /** Lists that a library keeps, such as `sys.path`. */
  readonly shared = new Map<string, Value>();
  /** What the script has put in the place of a library's names, such as `console.log` or `sys.stdout`. */
  readonly replaced = new Map<string, Variable>();
  /** Callbacks that run as the process ends. */
  readonly exitHandlers: { readonly run: () => void; readonly covered?: ExitRange }[] = [];
  /** Callbacks that run once the code that registered them has ended. */
  readonly deferred: (() => void)[] = [];
  /** The functions that are being followed, to stop at recursion. */
  readonly active: object[] = [];
  /** The variables that only a CommonJS module is given, such as `require`. */
  readonly commonJsVariables = new Set<Variable>();
  readonly unseen = new UnseenCalls();
  scope = new LexicalScope('module');
  /** What the present function may return. */
  returns: Value[] = [];
  /** The exceptions that the innermost `try` has caught. Undefined outside any. */
  caught: ExitPoint[] | undefined;
  /** What the last program whose output was captured has printed. */
  lastOutput: Value | undefined;
  /** What `process.exitCode` has been set to. */
  readonly exitCode: Variable = { value: [] };
  /** Counts reads of what may have been changed by code that is followed later. A test on such a value decides nothing. */
  unsettledReads = 0;
  /** Set while callbacks have to be followed at once, as a promise waits for them. */
  isAwaiting = false;
  isInCallback = false;
  /** Set while the left side of `||` or `??` is followed. */
  hasFallback = false;

  constructor(analysis: Analysis, dialect: Dialect, run: (runtime: Runtime, body: readonly Statement[]) => void) {
    this.analysis = analysis;
    this.dialect = dialect;
    this.run = (body) => run(this, body);
  }

  inScope<Result>(scope: LexicalScope, follow: () => Result): Result {
    const outer = this.scope;
    this.scope = scope;
    const result = follow();
    this.scope = outer;
    return result;
  }

  /** The flow of a program that is started here. */
  flow(isCaptured: boolean): Flow {
    return {
      isConditional: this.analysis.control.isConditional,
      isTolerated: this.caught !== undefined,
      isFinal: false,
      isCaptured,
      redirects: isCaptured ? { stdout: 'captured', stderr: 'captured' } : undefined,
    };
  }
}
