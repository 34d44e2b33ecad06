// The state of one shell: its functions, variables, arguments and streams.

import type { Analysis } from '../analysis/analysis.ts';
import { type Condition, MAYBE, type Variable } from '../analysis/conditions.ts';
import type { ExitRange } from '../analysis/exit-handlers.ts';
import type { ScriptSource } from '../analysis/source.ts';
import { concat } from '../analysis/text.ts';
import { EMPTY_TEXT, list, type Value } from '../analysis/values.ts';
import type { Flow } from '../facts.ts';
import { STRAIGHT } from './flow.ts';
import type { ShellOutline } from './outline.ts';
import type { SyntaxNode } from './syntax.ts';

/** Where a descriptor leads: to Claude Code, to a file or device, or into a substitution or a pipe. */
export type Sink = 'stdout' | 'stderr' | 'elsewhere' | Variable;

export type Streams = {
  /** Without this, stdin is the process's own. */
  readonly input?: Value;
  readonly sinks: Readonly<Record<number, Sink>>;
};

/** A function call or the top level. */
export type Frame = {
  readonly locals: Map<string, Variable>;
  /** A list. */
  readonly args: Variable;
  /** The conditions under which each `return` so far succeeds. */
  readonly returns: Condition[];
  /** What becomes of the code that it returns: the exit code of the process, or nothing. Unset if it may be tested. */
  readonly result?: 'exit-code' | 'dropped';
};

/** The interpreter, such as `sh` or `bash`, and what `set` has switched on. */
export type ShellOptions = {
  readonly interpreter: string;
  readonly errexit?: boolean;
  readonly pipefail?: boolean;
  readonly allexport?: boolean;
  /** Set by `shopt`, and never unset: patterns may then ignore case. */
  readonly nocasematch?: boolean;
};

export type Trap = {
  readonly code: Value;
  readonly isOnExit: boolean;
  readonly isOnError: boolean;
  readonly covered?: ExitRange;
};

export class Shell {
  readonly analysis: Analysis;
  /** Follows one node, and gives the condition that it succeeds. */
  readonly run: (node: SyntaxNode) => Condition;
  readonly functions = new Map<string, { readonly body: SyntaxNode; readonly source: ScriptSource }>();
  /** The functions and files that are being followed, to stop at recursion. */
  readonly active: string[] = [];
  /** The code that `trap` has been given. */
  readonly traps: Trap[] = [];
  frames: Frame[] = [];
  /** `$0` */
  name: Value;
  streams: Streams = { sinks: { 1: 'stdout', 2: 'stderr' } };
  flow: Flow = STRAIGHT;
  options: ShellOptions = { interpreter: '' };
  subshellDepth = 0;
  /** Set inside the code after `sh -c`. */
  isNested = false;
  /** Set while the hook's own command is followed. */
  outline: ShellOutline | undefined;
  /** Whether an `exit` here is the exit of the whole process. */
  isExitFinal = true;
  /** Set while the values of a command that only assigns are worked out. */
  isAssigning = false;
  /** Whether an earlier command may have ended the shell. */
  mayHaveLeft = false;
  lastStatus: Condition = MAYBE;

  constructor(
    analysis: Analysis,
    name: Value,
    args: readonly Value[],
    run: (shell: Shell, node: SyntaxNode) => Condition,
  ) {
    this.analysis = analysis;
    this.name = name;
    this.run = (node) => run(this, node);
    this.frames.push(newFrame(args));
  }

  get frame(): Frame {
    return this.frames.at(-1) as Frame;
  }

  /** A function sees the locals of its callers. */
  findLocal(name: string): Variable | undefined {
    return this.frames.findLast(({ locals }) => locals.has(name))?.locals.get(name);
  }

  variable(name: string): Variable {
    return this.findLocal(name) ?? this.analysis.variable(name);
  }

  assign(name: string, value: Value): void {
    this.outline?.assigned.add(name);
    if (this.options.allexport) this.analysis.exported.add(name);
    this.analysis.control.assign(this.variable(name), value);
  }

  withFlow<Result>(flow: Flow, run: () => Result): Result {
    const outer = this.flow;
    this.flow = flow;
    const result = run();
    this.flow = outer;
    return result;
  }

  withStreams<Result>(streams: Streams, run: () => Result): Result {
    const outer = this.streams;
    if (streams === outer) return run();
    this.streams = streams;
    const result = run();
    this.streams = outer;
    return result;
  }

  /** Follows code from another text. The outline is of the hook's own command only. */
  inOtherText<Result>(source: ScriptSource, run: () => Result): Result {
    const { outline, analysis } = this;
    if (source !== analysis.source) this.outline = undefined;
    const result = analysis.inSource(source, run);
    this.outline = outline;
    return result;
  }

  /** Runs code in a child shell, which shares only its streams with this one. */
  subshell(run: () => Condition): Condition {
    const { analysis, isExitFinal, mayHaveLeft, streams, options, isNested } = this;
    const captures = Object.values(streams.sinks).filter((sink) => typeof sink !== 'string');
    let status = MAYBE;
    this.isExitFinal &&= this.flow.isFinal;
    const body = () => {
      const result = run();
      if (analysis.control.isRunning) status = result;
    };
    this.subshellDepth++;
    analysis.control.subshell(body, [
      analysis.stdin,
      analysis.printed,
      analysis.firstPrinted,
      analysis.silence,
      ...captures,
    ]);
    this.subshellDepth--;
    this.isExitFinal = isExitFinal;
    this.mayHaveLeft = mayHaveLeft;
    this.streams = streams;
    this.options = options;
    this.isNested = isNested;
    return status;
  }

  /** What `run` prints, in a subshell. */
  capture(run: () => Condition, input = this.streams.input): { output: Value; status: Condition } {
    const sink: Variable = { value: EMPTY_TEXT };
    const status = this.withStreams({ input, sinks: { ...this.streams.sinks, 1: sink } }, () => this.subshell(run));
    return { output: sink.value, status };
  }

  print(output: Value): void {
    const { analysis } = this;
    const sink = this.streams.sinks[1] ?? 'elsewhere';
    if (typeof sink !== 'string') analysis.control.assign(sink, concat(sink.value, output));
    else if (sink === 'elsewhere') analysis.write(output);
    else analysis.print(sink, output);
  }

  /** Where a program's streams lead, unless those are the shell's own. */
  get redirects(): Flow['redirects'] {
    const describe = (sink: Sink = 'elsewhere') => (typeof sink === 'string' ? sink : 'captured');
    const stdout = describe(this.streams.sinks[1]);
    const stderr = describe(this.streams.sinks[2]);
    return stdout === 'stdout' && stderr === 'stderr' ? undefined : { stdout, stderr };
  }

  readInput(): Value {
    return this.streams.input ?? this.analysis.readStdin();
  }
}

export const newFrame = (args: readonly Value[]): Frame => ({
  locals: new Map(),
  args: { value: list(args) },
  returns: [],
});

/** Applies the arguments of `set`, or the options that a shell is started with. */
export function applyOptions(options: ShellOptions, words: readonly string[]): ShellOptions {
  let { errexit, pipefail, allexport } = options;
  for (const [index, word] of words.entries()) {
    if (!/^[-+][a-zA-Z]+$/.test(word)) continue;
    const named = word.endsWith('o') ? words[index + 1] : undefined;
    if (word.includes('e') || named === 'errexit') errexit = word.startsWith('-');
    if (word.includes('a') || named === 'allexport') allexport = word.startsWith('-');
    if (named === 'pipefail') pipefail = word.startsWith('-');
  }
  return { ...options, errexit, pipefail, allexport };
}
