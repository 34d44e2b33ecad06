// What library functions of both languages do: use files, start programs, print and exit.

import { toValue } from '../analysis/conditions.ts';
import { changeDirectory, probeFile, useFile } from '../analysis/file-uses.ts';
import { concat, toStrings } from '../analysis/text.ts';
import {
  deriveUnknownData,
  EMPTY_TEXT,
  literalText,
  mapItems,
  NONE,
  object,
  onlyNumber,
  positional,
  text,
  UNKNOWN,
  union,
  type Value,
  type ValueItem,
} from '../analysis/values.ts';
import type { Access, Output } from '../facts.ts';
import { startProgram } from '../programs/start.ts';
import { runShellLine } from '../shell/analyze.ts';
import { STATUS } from '../symbolic.ts';
import { callBack, callValue } from './calls.ts';
import { findField } from './members.ts';
import type { CallHandler, LibraryCall, Runtime } from './runtime.ts';

const pathArgument = ({ argument, args }: LibraryCall, index: number): Value =>
  argument(index) ?? ['path', 'name', 'file', 'filename'].map((name) => args.named.get(name)).find(Boolean) ?? UNKNOWN;

/** A function that uses the paths in its first arguments in these ways. One that is given a callback calls it. */
export const usingFiles =
  (...accesses: readonly Access[]): CallHandler =>
  (call) => {
    for (const [index, access] of accesses.entries()) useFile(call.analysis, access, pathArgument(call, index));
    callBack(
      call.runtime,
      call.args.positional.slice(accesses.length).filter((value) => value[0]?.kind === 'function'),
      positional(UNKNOWN, UNKNOWN),
    );
    return UNKNOWN;
  };

export const probing: CallHandler = (call) => toValue(probeFile(call.analysis, pathArgument(call, 0)));

/** How a file is used that is opened with a mode such as `r` or `a+`. */
export const accessForMode = (mode: Value | undefined): Access =>
  !mode || toStrings(mode).every((each) => /^[rbtU]*$/.test(each)) ? 'read' : 'write';

/** A dictionary that is printed as it is has the language's own notation, which is no JSON. */
export function inspect(item: ValueItem): Value {
  const [key] = item.kind === 'object' && !item.role ? item.fields.keys() : [];
  return key === undefined ? [item] : text(`{'${key}': ...}`);
}

export const printing =
  (stream: Output['stream']): CallHandler =>
  ({ analysis, args }) => {
    const given = args.positional.filter((value) => value[0]?.kind !== 'function');
    const [first = EMPTY_TEXT, ...rest] = given.map((value) => mapItems(value, inspect));
    analysis.print(
      stream,
      rest.reduce((line, value) => concat(line, value, ' '), first),
    );
    return NONE;
  };

/** Records that the process ends with this code. A text stands for 1, with that text on stderr, as in Python. */
export function recordExit({ analysis, dialect }: Runtime, code: Value, cause: 'exit' | 'end'): void {
  for (const item of code) {
    if (item.kind === 'constant') analysis.exit(Number(item.value), cause, false, item.returnedAt);
    else if (item.kind === 'test' && dialect.name === 'python')
      analysis.control.branch(
        item.condition,
        () => analysis.exit(1, cause),
        () => analysis.exit(0, cause),
      );
    else if (item.kind === 'text' && item.text.length > 1) {
      analysis.print('stderr', [item]);
      analysis.exit(1, cause);
    } else analysis.exit(undefined, item.kind === 'text' && item.text === STATUS ? 'passed-on' : cause);
  }
}

export const exiting: CallHandler = ({ runtime, analysis, argument }) => {
  if (onlyNumber(argument(0)) === 0) {
    const earlier = runtime.exitCode.value.filter((item) => item.kind === 'constant' && item.value);
    analysis.withExitOverride('exit', () => recordExit(runtime, earlier, 'exit'));
  }
  recordExit(runtime, argument(0) ?? (runtime.exitCode.value.length > 0 ? runtime.exitCode.value : NONE), 'exit');
  analysis.control.jump('exit');
  return [];
};

export const computedCode: CallHandler = ({ analysis, args }) => {
  analysis.computedCode(union(...args.positional));
  return UNKNOWN;
};

/** Follows a callback once the present code has ended, or at once if a promise waits for it. */
export function defer(runtime: Runtime, callback: Value, args: readonly Value[], isCertain: boolean): void {
  const { control } = runtime.analysis;
  const run = () => {
    const { isInCallback } = runtime;
    runtime.isInCallback = true;
    const call = () => void callValue(runtime, callback, positional(...args));
    if (isCertain) call();
    else control.choose([{ isHandler: true, run: call }, { run: () => {} }]);
    runtime.isInCallback = isInCallback;
  };
  if (runtime.isAwaiting) run();
  else if (isCertain) runtime.deferred.push(run);
  else runtime.deferred.unshift(run);
}

export type Spawn = {
  /** A command line, or a list of arguments. */
  readonly command: Value;
  readonly usesShell: boolean;
  readonly directory?: Value;
  readonly input?: Value;
  readonly env?: Value;
  readonly isCaptured: boolean;
};

/** Starts a program, and gives what it prints. */
export function spawn(runtime: Runtime, { command, usesShell, directory, input, env, isCaptured }: Spawn): Value {
  const { analysis } = runtime;
  const before = analysis.directory.value;
  const folder = directory?.filter((item) => item.kind !== 'constant') ?? [];
  if (folder.length > 0) changeDirectory(analysis, folder);
  const variables = new Map(env?.flatMap((item) => (item.kind === 'object' ? [...item.fields] : [])));
  const flow = runtime.flow(isCaptured);
  const output = mapItems(command, (item) => {
    if (item.kind === 'constant') return [];
    if (item.kind !== 'list' && usesShell)
      return runShellLine(analysis, { code: [item], flow, stdin: input, env: variables });
    const argv = item.kind === 'list' ? item.items : [[item]];
    return startProgram(analysis, { argv, flow, stdin: input, env: variables, isOptional: false }).output ?? UNKNOWN;
  });
  analysis.control.assign(analysis.directory, before);
  const printed = output.length > 0 ? output : UNKNOWN;
  if (isCaptured) runtime.lastOutput = printed;
  else analysis.print('stdout', printed);
  return printed;
}

/** What a finished process is to the code that started it. */
export const processResult = (output: Value): Value => [
  {
    ...object({ stdout: output, returncode: text(STATUS), status: text(STATUS), exitCode: text(STATUS) }),
    role: 'instance',
    others: deriveUnknownData(output),
  },
];

/** A field of an options object. */
export function option(options: Value | undefined, name: string): Value | undefined {
  const values = options?.flatMap((item) => (item.kind === 'object' && findField(item, name)) || []);
  return values?.length ? union(values) : undefined;
}

export const isSwitchedOn = (value: Value | undefined): boolean =>
  value?.some((item) => item.kind !== 'constant' || Boolean(item.value)) === true && literalText(value) !== '';
