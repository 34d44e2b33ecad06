// The state of one process as its code is followed, and the facts that are recorded on the way.
import { getOrCreate, unique } from '../../system/collections.ts';
import type { Files } from '../../system/files.ts';
import { getProvidedVariable, locate, type ScriptContext } from '../context.ts';
import {
  type Exit,
  type ExitOverride,
  emptyFacts,
  type Output,
  type Pitfall,
  type Program,
  type Site,
  type StdinState,
  type UnknownKind,
} from '../facts.ts';
import {
  EVENT_DATA,
  INPUT,
  isAbsolutePath,
  looksLikeJson,
  looksLikeProjectPath,
  SELF,
  startsWithHole,
  VARIABLE,
} from '../symbolic.ts';
import type { Variable } from './conditions.ts';
import { Control } from './control.ts';
import { Loader } from './loader.ts';
import { describeReach } from './reach.ts';
import { ScriptSource } from './source.ts';
import { toStrings, toTexts } from './text.ts';
import {
  constant,
  contents,
  EMPTY_TEXT,
  type ExitPoint,
  isDownload,
  isWholeEvent,
  NONE,
  onlyText,
  text,
  texts,
  UNKNOWN,
  union,
  type Value,
} from './values.ts';

/** About a third of a second of work. */
const MAX_STEPS = 400_000;
const MAX_MESSAGE_LENGTH = 200;
const MAX_JSON_LENGTH = 4_000;

/** Ends an analysis that has taken too many steps. */
export class LimitReached extends Error {}

/** What is known of a variable that nothing here has set. */
export const UNSET = text(VARIABLE);

const NO_SOURCE = new ScriptSource('', undefined);

const toIndexes = (value: Value): number[] =>
  value.filter((item) => item.kind === 'constant').map((item) => Number(item.value));

export class Analysis {
  readonly facts = emptyFacts();
  readonly context: ScriptContext;
  readonly program: Program;
  readonly loader: Loader;
  readonly control = new Control(() => this.unknown('own-place'));
  readonly directory: Variable;
  /** One of the `StdinState`s, as text. */
  readonly stdin: Variable;
  /** The indexes of the outputs so far, as constants. */
  readonly printed: Variable = { value: [] };
  /** The index of the first output to stdout, or null if there has been none. */
  readonly firstPrinted: Variable = { value: NONE };
  /** Not empty while the process may have printed nothing to stdout, and caught no exception. */
  readonly silence: Variable = { value: NONE };
  /** The variables that child processes inherit, beyond Claude Code's. */
  readonly exported: Set<string>;
  /** The paths that have been tested for. */
  readonly probed = new Set<string>();
  /** The files read since the innermost `try` began that nothing has tested for. */
  readonly requiredReads: string[] = [];
  source = NO_SOURCE;
  offset = 0;
  /** How far the script has got with functions of its own. */
  functions: 'none' | 'defined' | 'called' = 'none';
  /** What would undo an `exit` at this point. */
  exitOverride: ExitOverride | undefined;
  /** How many ways to fail have been followed. */
  failureCount = 0;
  readonly #environment = new Map<string, Variable>();
  readonly #recorded = new Map<string, unknown>();
  /** For each output, how many paths had been chosen when it was last printed. */
  readonly #printTimes: number[] = [];
  /** The fields that the code itself has added to the event. */
  readonly addedFields = new Set<string>();
  #steps = 0;

  constructor(files: Files, context: ScriptContext, program: Program) {
    this.context = context;
    this.program = program;
    this.loader = new Loader(files);
    this.directory = { value: texts(program.directories) };
    this.stdin = { value: text(program.stdin) };
    this.exported = new Set(Object.keys(program.env));
  }

  get site(): Site {
    return this.source.site(this.offset);
  }

  /** Moves on to the code at `offset`. */
  step(offset: number): void {
    this.offset = offset;
    if (++this.#steps > MAX_STEPS) throw new LimitReached();
  }

  /** Follows code from another text, then returns to this one. */
  inSource<Result>(source: ScriptSource, follow: () => Result): Result {
    const { source: outer, offset } = this;
    this.source = source;
    const result = follow();
    this.source = outer;
    this.offset = offset;
    return result;
  }

  /** Adds a fact to a list, unless this line has given one with the same key. Returns the one in the list. */
  record<Fact>(facts: (Site & Fact)[], key: string, make: () => Fact): Site & Fact {
    const { file, line } = this.site;
    return getOrCreate(this.#recorded, `${key}\0${line}\0${file}`, () => {
      const fact = { file, line, ...make() };
      facts.push(fact);
      return fact;
    }) as Site & Fact;
  }

  unknown(kind: UnknownKind, name?: string): void {
    this.record(this.facts.unknowns, `unknown ${kind} ${name}`, () => ({ kind, name }));
  }

  pitfall(pitfall: Pitfall): void {
    this.record(this.facts.pitfalls, `pitfall ${JSON.stringify(pitfall)}`, () => pitfall);
  }

  noteFunction(): void {
    if (this.functions === 'none' && this.source.file === this.program.script) this.functions = 'defined';
  }

  /** For the end of the process. */
  checkFunctionsCalled(): void {
    if (this.functions === 'defined' && this.program.script) this.pitfall({ kind: 'never-called' });
  }

  /** For code that is put together at run time. */
  computedCode(code: Value): void {
    this.unknown('computed-code');
    if (isDownload(code)) this.pitfall({ kind: 'runs-download' });
  }

  /** For values that go into something that is not followed. */
  losePlace(...values: readonly Value[]): void {
    for (const value of values) {
      for (const item of contents(value)) {
        if (item.kind !== 'text') continue;
        if (item.text.includes(SELF)) this.unknown('own-place');
        else if (looksLikeProjectPath(item.text)) this.#noteLostPath(item.text);
      }
    }
    this.loseEvent(...values);
  }

  loseEvent(...values: readonly Value[]): void {
    const { eventEscapes } = this.facts;
    if (eventEscapes.length === 0 && values.some(isWholeEvent)) eventEscapes.push(this.site);
  }

  /** For input that is about to be parsed as JSON. */
  checkForEcho(input: Value | undefined): void {
    for (const item of input ?? [])
      if (item.kind === 'text' && item.echo) this.pitfall({ kind: 'echoed-event', expands: item.echo });
  }

  /** Records where the paths in a value lead that start from the script's own place. */
  noteOwnPlace(value: Value): void {
    for (const item of value) {
      if (item.kind !== 'text' || !item.text.startsWith(SELF)) continue;
      // A path ends where a message or a list of paths goes on. Its own spaces are escaped.
      const [path = ''] = item.text.split(/[\s:]+(?![\\/])/, 1);
      this.record(this.facts.ownPlace, `place ${path}`, () => locate(this.context, path));
    }
  }

  /** An environment variable, which in a shell is any variable that is not local. */
  variable(name: string): Variable {
    return getOrCreate(this.#environment, name, () => {
      const inherited =
        this.exported.has(name) && Object.hasOwn(this.program.env, name) ? this.program.env[name] : undefined;
      const given = getProvidedVariable(this.context, name);
      return { value: inherited ? texts(inherited) : given === undefined ? UNSET : text(given) };
    });
  }

  readVariable(name: string, hasDefault: boolean): Value {
    if (name === 'PWD') return this.control.read(this.directory);
    const value = this.control.read(this.variable(name));
    const given = getProvidedVariable(this.context, name);
    const isOutside = value === UNSET || (given !== undefined && given === onlyText(value));
    if (isOutside) this.record(this.facts.variables, `variable ${name} ${hasDefault}`, () => ({ name, hasDefault }));
    if (value === UNSET && this.context.assumptions) return EMPTY_TEXT;
    // With no default to fall back on, an unset variable does not turn its path into an absolute one.
    return isOutside && !hasDefault && onlyText(value) === '' ? UNSET : value;
  }

  /** Notes that the code copes without the variables that it has read since there were `count` of them. */
  markCheckedSince(count: number): void {
    for (const read of this.facts.variables.slice(count)) read.isChecked = true;
  }

  markChecked(name: string): void {
    for (const read of this.facts.variables) if (read.name === name) read.isChecked = true;
  }

  /** Returns whether the program is sure to be found, as Claude Code is in an ordinary run. */
  seekProgram(name: Value): boolean {
    const { soughtPrograms } = this.facts;
    soughtPrograms.push(...toStrings(name).filter((each) => !soughtPrograms.includes(each)));
    return this.context.assumptions?.matchesNothing === true && onlyText(name) === 'claude';
  }

  readField(name: string): void {
    if (this.addedFields.has(name)) return;
    this.record(this.facts.fields, `field ${name}`, () => ({ name }));
  }

  /** What a child process would find on stdin. */
  get stdinState(): StdinState {
    const states = toStrings(this.stdin.value);
    return states.includes('event') ? 'event' : states.includes('other') ? 'other' : 'drained';
  }

  /** `isHarmlessAgain` is set for a read that loses nothing by coming second, such as a listener, or one to discard. */
  readStdin(isHarmlessAgain = false): Value {
    const state = this.stdinState;
    if (state === 'other') return UNKNOWN;
    const isRepeated = state === 'drained';
    this.record(this.facts.stdinReads, `stdin ${this.offset} ${this.control.directCaller}`, () => ({
      isRepeated: isRepeated && !isHarmlessAgain,
      isConditional: this.control.isConditional,
    }));
    this.control.assign(this.stdin, text('drained'));
    return isRepeated ? union(EMPTY_TEXT, text(EVENT_DATA)) : text(INPUT);
  }

  print(stream: Output['stream'], value: Value): void {
    const shortened = toStrings(value).map((content) =>
      content.slice(0, looksLikeJson(content) ? MAX_JSON_LENGTH : MAX_MESSAGE_LENGTH),
    );
    const { outputs } = this.facts;
    const isEvent = stream === 'stdout' && shortened.includes(INPUT);
    if (isEvent && [...this.addedFields].some((name) => name.startsWith('tool_input')))
      this.pitfall({ kind: 'prints-changed-event' });
    const earlier = this.firstPrinted.value.filter((item) => item !== NONE[0]);
    const isPreceded = stream === 'stdout' && earlier.length === this.firstPrinted.value.length;
    const output = this.record(outputs, `output ${stream} ${shortened.join('\0')}`, () => ({
      stream,
      texts: shortened,
      branch: this.control.pathStart,
      echo: toTexts(value).find((item) => item.echo && looksLikeJson(item.text))?.echo,
      precededBy: isPreceded ? unique(toIndexes(earlier)) : undefined,
      mayFollow: !isPreceded && stream === 'stdout' && earlier.length > 0 ? unique(toIndexes(earlier)) : undefined,
      ...describeReach(this.context, this.control),
    }));
    const index = outputs.lastIndexOf(output);
    this.#printTimes[index] = this.control.pathCount;
    this.control.assign(this.printed, union(this.printed.value, constant(index)));
    const isBlank = shortened.every((content) => content.trim() === '');
    if (stream !== 'stdout' || isPreceded || isBlank) return;
    this.control.assign(this.firstPrinted, union(earlier, constant(index)));
    this.control.assign(this.silence, []);
  }

  /** Records text that goes to a file or a device. */
  write(value: Value): void {
    const shortened = toStrings(value).map((content) => content.slice(0, MAX_MESSAGE_LENGTH));
    this.record(this.facts.written, `written ${shortened.join('\0')}`, () => ({ texts: shortened }));
  }

  /** How the process has got to this line, should it end here. */
  get exitPoint(): ExitPoint {
    const printed = toIndexes(this.printed.value);
    const printedInBranch = printed.filter((index) => (this.#printTimes[index] ?? 0) >= this.control.pathStart);
    const { file, line } = this.site;
    const comment = this.source.findComment(this.offset);
    return { file, line, printed, printedInBranch, comment, ...describeReach(this.context, this.control) };
  }

  exit(code: number | undefined, cause: Exit['cause'], isInSubshell = false, point = this.exitPoint): void {
    if (code !== 0) this.failureCount++;
    const overriddenBy = code && cause === 'exit' && !isInSubshell ? this.exitOverride : undefined;
    const key = `exit ${code} ${cause} ${overriddenBy} ${JSON.stringify(point)}`;
    const exit = this.record<Omit<Exit, keyof Site>>(this.facts.exits, key, () => ({
      code,
      cause,
      isInSubshell,
      overriddenBy,
      ...point,
    }));
    if (this.silence.value.length > 0) exit.mayBeSilent = true;
  }

  withExitOverride<Result>(override: ExitOverride | undefined, follow: () => Result): Result {
    const outer = this.exitOverride;
    this.exitOverride = override;
    const result = follow();
    this.exitOverride = outer;
    return result;
  }

  /** For a number that a function has returned, and that its caller does nothing with. */
  dropCode(code: number, point = this.exitPoint): void {
    if (code !== 1 && code !== 2) return;
    this.pitfall({ kind: 'dropped-code', exit: { ...point, code, cause: 'exit', isInSubshell: false } });
  }

  /** Symbolic text as an absolute path, once for each working directory that the process may be in. */
  absolute(path: string): string[] {
    if (isAbsolutePath(path) || startsWithHole(path)) return [path];
    return toStrings(this.directory.value).map((directory) => `${directory}/${path}`);
  }

  #noteLostPath(lost: string): void {
    for (const path of this.absolute(lost))
      this.record(this.facts.lostPaths, `lost ${path}`, () => locate(this.context, path));
  }
}
