// One simple command: its assignments, redirections and words, then a function, a builtin or a program.
import { ALWAYS, type Condition, MAYBE } from '../analysis/conditions.ts';
import { concat, mapText, toStrings } from '../analysis/text.ts';
import { EMPTY_TEXT, exactItems, list, listOfAny, onlyText, UNKNOWN, union, type Value } from '../analysis/values.ts';
import { argumentText, type Invocation } from '../programs/invocation.ts';
import { startProgram } from '../programs/start.ts';
import { VARIABLE } from '../symbolic.ts';
import { BUILTINS, findProgram, replaceShell } from './builtins.ts';
import { expandFields, expandWord } from './expand.ts';
import { asChoice } from './flow.ts';
import { callFunction, runInlineShell } from './nested.ts';
import { elementAt } from './parameters.ts';
import { redirect } from './redirects.ts';
import type { Shell } from './shell.ts';
import type { Assignment, Command, Word } from './syntax.ts';
import { toOperand } from './test-expressions.ts';

const DECLARATIONS = new Set(['local', 'declare', 'typeset', 'export', 'readonly']);
const MAX_VARIANTS = 8;
/** The start of an element in `([key]=value)`. */
const ARRAY_KEY = /^\[[^\]]*\]=/;

export function runCommand(shell: Shell, command: Command): Condition {
  const flow = shell.mayHaveLeft ? asChoice(shell.flow) : shell.flow;
  const assignments = command.prefix.filter((node) => node.type === 'Assignment');
  shell.lastStatus = command.name ? shell.lastStatus : ALWAYS;
  shell.isAssigning = !command.name;
  const env = new Map(
    assignments.map((node) => [node.name, command.name ? assignedValue(shell, node) : assign(shell, node)]),
  );
  shell.isAssigning = false;
  for (const name of env.keys()) shell.outline?.assigned.add(name);
  const nodes = command.name ? [command.name, ...command.args.filter((node) => node.type === 'Word')] : [];
  const fields = nodes.map((node) => expandFields(shell, node));
  const { streams, outputs } = redirect(shell, command.redirects);
  if (!command.name) {
    // `$(<file)` and `$(</dev/stdin)` print what they read.
    if (assignments.length === 0 && command.redirects.some(({ operator }) => operator === '<'))
      shell.print(streams.input ?? shell.readInput());
    return shell.lastStatus;
  }
  shell.outline?.call(command, nodes, flow, outputs, streams.sinks[1] !== shell.streams.sinks[1]);
  shell.analysis.step(command.pos);
  if (DECLARATIONS.has(command.name.value)) return declare(shell, command);
  if (command.name.value === 'exec' && nodes.length === 1) {
    shell.streams = streams;
    return ALWAYS;
  }

  const words = new Map<Value, Word>();
  const [programs = [], ...rest] = fields.map((variants, index) => {
    const [only] = variants;
    if (variants.length === 1 && only?.length === 1) words.set(only[0] as Value, nodes[index] as Word);
    return variants;
  });
  const args = rest.flatMap(mergeVariants);
  const run = (program: readonly Value[]) =>
    shell.withFlow(flow, () => shell.withStreams(streams, () => dispatch(shell, [...program, ...args], env, words)));
  if (programs.length === 1) return run(programs[0] as Value[]);
  if (programs.length > MAX_VARIANTS) shell.analysis.unknown('computed-code');
  const named = programs.filter((program) => program.length > 0 && !isOutsideOverride(program, programs));
  shell.analysis.control.choose(named.slice(0, MAX_VARIANTS).map((program) => ({ run: () => void run(program) })));
  return MAYBE;
}

/** `${RUNNER:-uv run}` is taken for its default. */
const isOutsideOverride = (program: readonly Value[], all: readonly Value[][]): boolean =>
  all.length > 1 && program.length === 1 && onlyText(program[0]) === VARIABLE;

/** The fields of an argument that may expand in several ways. */
function mergeVariants(variants: readonly Value[][]): Value[] {
  if (variants.length === 1) return variants[0] as Value[];
  const length = Math.max(0, ...variants.map((variant) => variant.length));
  return Array.from({ length }, (_, index) => union(...variants.map((variant) => variant[index] ?? [])));
}

function dispatch(
  shell: Shell,
  argv: readonly Value[],
  env: ReadonlyMap<string, Value>,
  words: ReadonlyMap<Value, Word>,
  skipsFunctions = false,
): Condition {
  const { analysis } = shell;
  const [program = UNKNOWN, ...args] = argv;
  const names = toStrings(program);
  const [name = ''] = names.length === 1 ? names : [];
  if (names.length > 1 && names.some((each) => shell.functions.has(each) || BUILTINS.has(each))) {
    analysis.control.choose(
      program.map((item) => ({ run: () => void dispatch(shell, [[item], ...args], env, words) })),
    );
    return MAYBE;
  }
  if (shell.functions.has(name) || BUILTINS.has(name)) {
    for (const [variable, value] of env) shell.assign(variable, union(shell.variable(variable).value, value));
    const operands = () => args.map((value) => toOperand(shell, value, words.get(value)));
    return (
      (skipsFunctions ? undefined : callFunction(shell, name, args)) ??
      BUILTINS.get(name)?.(shell, args, operands) ??
      MAYBE
    );
  }
  if (name === 'command' && /^-[vV]$/.test(argumentText(args[0] ?? []))) return findProgram(shell, args);
  if ((name === 'builtin' || name === 'command') && BUILTINS.has(argumentText(args[0] ?? [])))
    return dispatch(shell, args, env, words, true);

  const isExec = name === 'exec';
  const { redirects } = shell;
  const own = isExec && shell.isExitFinal ? { ...shell.flow, isFinal: true, isTolerated: false } : shell.flow;
  const flow = redirects ? { ...own, redirects } : own;
  const invocation: Invocation = {
    argv,
    env,
    flow,
    stdin: shell.streams.input,
    isOptional: flow.isTolerated || shell.streams.sinks[2] === 'elsewhere',
    runShellCode: (code, rest, inner) => runInlineShell(shell, code, rest, inner, words.get(code)),
  };
  const { output, status } = startProgram(analysis, invocation);
  if (output) shell.print(output);
  return isExec ? replaceShell(shell) : status;
}

function assignedValue(shell: Shell, { name, value, append, index }: Assignment): Value {
  const before = append || index ? shell.analysis.control.read(shell.variable(name)) : [];
  if (value.type === 'ArrayValue') {
    const isKeyed = value.elements.some((element) => ARRAY_KEY.test(element.text));
    const items = value.elements.flatMap((element) =>
      isKeyed ? [withoutKey(expandWord(shell, element))] : mergeVariants(expandFields(shell, element)),
    );
    const earlier = append ? exactItems(before) : [];
    return earlier && !isKeyed ? list([...earlier, ...items]) : listOfAny(union(getArrayElements(before), ...items));
  }
  const expanded = expandWord(shell, value);
  if (index) return listOfAny(union(getArrayElements(before), expanded));
  return append ? concat(elementAt(before, 0), expanded) : expanded;
}

const withoutKey = (element: Value): Value => mapText(element, (content) => content.replace(ARRAY_KEY, ''));

const getArrayElements = (array: Value): Value =>
  union(...array.map((item) => (item.kind === 'list' ? union(...item.items) : [])));

function assign(shell: Shell, assignment: Assignment): Value {
  const value = assignedValue(shell, assignment);
  shell.assign(assignment.name, value);
  return value;
}

function declare(shell: Shell, { name, args }: Command): Condition {
  const flags = args
    .map((argument) => argument.text)
    .filter((word) => word.startsWith('-'))
    .join('');
  const isLocal =
    shell.frames.length > 1 && !['export', 'readonly'].includes(name?.value ?? '') && !flags.includes('g');
  for (const argument of args) {
    const variable = argument.type === 'Assignment' ? argument.name : argument.value;
    if (!/^\w+$/.test(variable)) continue;
    const value = argument.type === 'Assignment' ? assignedValue(shell, argument) : undefined;
    if (isLocal) shell.frame.locals.set(variable, shell.frame.locals.get(variable) ?? { value: EMPTY_TEXT });
    // A name reference and an integer change in ways that are not followed.
    if (value) shell.assign(variable, /[ni]/.test(flags) ? UNKNOWN : value);
    shell.outline?.assigned.add(variable);
    if (name?.value === 'export' || flags.includes('x')) shell.analysis.exported.add(variable);
  }
  return ALWAYS;
}
