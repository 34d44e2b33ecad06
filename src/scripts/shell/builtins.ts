// The commands that the shell runs itself.

import { ALWAYS, type Condition, listAbsentPaths, MAYBE, NEVER } from '../analysis/conditions.ts';
import { changeDirectory, isMissingFolder, probeFile } from '../analysis/file-uses.ts';
import { concat, mapText, toStrings, toTexts, trim } from '../analysis/text.ts';
import {
  deriveUnknownData,
  EMPTY_TEXT,
  exactItems,
  isWholeEvent,
  list,
  listOfAny,
  literalText,
  mapItems,
  onlyText,
  type Text,
  text,
  UNKNOWN,
  union,
  type Value,
} from '../analysis/values.ts';
import { argumentText, parseArguments } from '../programs/invocation.ts';
import { HOME, hasHole, INPUT, looksLikeJson, SELF, STATUS, startsWithAnchor, TOOL_INPUT } from '../symbolic.ts';
import { runCode, sourceFile } from './nested.ts';
import { applyOptions, type Shell } from './shell.ts';
import { type TestOperand, testArguments } from './test-expressions.ts';
import { trap } from './traps.ts';

type Builtin = (shell: Shell, args: readonly Value[], operands: () => TestOperand[]) => Condition;

const PREVIOUS_DIRECTORY = 'OLDPWD';

function echo(shell: Shell, args: readonly Value[]): Condition {
  const start = args.findIndex((argument) => !/^-[neE]+$/.test(onlyText(argument) ?? ''));
  const [first = EMPTY_TEXT, ...rest] = start < 0 ? [] : args.slice(start);
  const line = rest.reduce((joined, argument) => concat(joined, argument, ' '), first);
  const options = args.slice(0, start).map(argumentText).join('');
  const output = options.includes('n') ? line : concat(line, text('\n'));
  const { interpreter } = shell.options;
  const alwaysExpands = options.includes('e') || interpreter === 'zsh' || interpreter === 'dash';
  if (alwaysExpands || interpreter === 'sh')
    shell.print(markEcho(shell, output, alwaysExpands ? 'always' : 'under-sh'));
  else shell.print(output);
  return ALWAYS;
}

function markEcho(shell: Shell, output: Value, echo: Text['echo']): Value {
  const isAnswer = (item: Text) => shell.streams.sinks[1] === 'stdout' && looksLikeJson(item.text);
  const isEventText = (item: Text) => item.text.startsWith(INPUT) || item.text.startsWith(TOOL_INPUT);
  return toTexts(output).map((item) => (isEventText(item) || isAnswer(item) ? { ...item, echo } : item));
}

/** The escapes in a format that matter to JSON. Dash leaves `\"` as it is. */
function expandEscapes({ options }: Shell, format: string): string {
  const pattern = options.interpreter === 'bash' ? /\\([n\\"])/g : /\\([n\\])/g;
  return format.replace(pattern, (_, character) => (character === 'n' ? '\n' : character));
}

function printf(shell: Shell, args: readonly Value[]): Condition {
  const variable = onlyText(args[0]) === '-v' ? literalText(args[1]) : undefined;
  const [format = UNKNOWN, ...values] = args.slice(variable ? 2 : onlyText(args[0]) === '--' ? 1 : 0);
  const output = mapItems(toTexts(format), (item) => {
    const pieces = expandEscapes(shell, onlyText([item]) ?? '').split(/%[-+ #\d.*]*[a-zA-Z]/);
    // With more values than places the format is used again, so the last place stands for all that are left.
    const valueAt = (index: number) =>
      index < pieces.length - 2
        ? (values[index] ?? EMPTY_TEXT)
        : index < values.length
          ? union(...values.slice(index))
          : EMPTY_TEXT;
    return pieces.map(text).reduce((joined, piece, index) => concat(concat(joined, valueAt(index - 1)), piece));
  });
  if (variable) shell.assign(variable, output);
  else shell.print(isWholeEvent(format) ? markEcho(shell, output, 'always') : output);
  return ALWAYS;
}

function cd(shell: Shell, args: readonly Value[]): Condition {
  const { analysis, flow } = shell;
  const named = args.find((argument) => !/^-[-LP]$/.test(argumentText(argument))) ?? text(HOME);
  const folder = onlyText(named) === '-' ? shell.variable(PREVIOUS_DIRECTORY).value : named;
  const present = toTexts(folder).filter((choice) => choice.text !== '');
  const isSure = present.every(
    (choice) => choice.text.startsWith(SELF) || (choice.text.length === 1 && startsWithAnchor(choice.text)),
  );
  const status = isSure ? ALWAYS : flow.isTolerated ? probeFile(analysis, present) : MAYBE;
  analysis.control.assign(shell.variable(PREVIOUS_DIRECTORY), analysis.directory.value);
  // `cd ""` stays where it is.
  const before = analysis.directory.value;
  if (present.length > 0) changeDirectory(analysis, present, flow.isTolerated);
  // So does a `cd` that fails, and if nothing tests for that, the script goes on there.
  if (!flow.isTolerated && !flow.isFinal && isMissingFolder(analysis, analysis.directory.value))
    analysis.control.assign(analysis.directory, union(analysis.directory.value, before));
  return status;
}

function read(shell: Shell, args: readonly Value[]): Condition {
  const { operands, options } = parseArguments(args, '-a -d -i -n -N -p -t -u');
  const line = trim(shell.readInput());
  const array = options.find(({ name }) => name === '-a')?.value;
  if (array) shell.assign(argumentText(array), listOfAny(deriveUnknownData(line)));
  const names = operands.length > 0 || array ? operands.map(argumentText) : ['REPLY'];
  // Text of several lines is read one line at a time.
  const lines = union(
    ...toTexts(line).map((choice) =>
      choice.text.includes('\n') && !choice.text.startsWith('{')
        ? union(...choice.text.split('\n').map(text))
        : [choice],
    ),
  );
  for (const name of names) shell.assign(name, names.length === 1 ? lines : deriveUnknownData(line));
  if (names.length > 1) shell.analysis.losePlace(line);
  return MAYBE;
}

function mapfile(shell: Shell, args: readonly Value[]): Condition {
  const [name] = parseArguments(args, '-d -n -O -s -u').operands;
  shell.assign(name ? argumentText(name) : 'MAPFILE', listOfAny(trim(shell.readInput())));
  return ALWAYS;
}

function shift(shell: Shell, [count]: readonly Value[]): Condition {
  const { control } = shell.analysis;
  const places = Number(count ? literalText(count) : 1);
  const shifted = mapItems(control.read(shell.frame.args), (item) => {
    if (item.kind !== 'list' || !item.isExact) return [item];
    return Number.isNaN(places) || control.isConditional
      ? listOfAny(union(...item.items.slice(1)))
      : list(item.items.slice(places));
  });
  control.assign(shell.frame.args, shifted);
  return MAYBE;
}

function shopt(shell: Shell, args: readonly Value[]): Condition {
  if (args.some((argument) => onlyText(argument) === 'nocasematch'))
    shell.options = { ...shell.options, nocasematch: true };
  return ALWAYS;
}

function set(shell: Shell, args: readonly Value[]): Condition {
  const end = args.findIndex((argument) => onlyText(argument) === '--');
  if (end >= 0) shell.analysis.control.assign(shell.frame.args, list(args.slice(end + 1)));
  const words = args.slice(0, end < 0 ? undefined : end).map(argumentText);
  shell.options = applyOptions(shell.options, words);
  // Careful code tries the option in a subshell first.
  const isTried = shell.flow.isConditional || (shell.flow.isChained && shell.subshellDepth > 0);
  if (words.includes('pipefail') && shell.options.interpreter === 'sh' && !isTried)
    shell.analysis.pitfall({ kind: 'pipefail', isNested: shell.isNested });
  return ALWAYS;
}

const toExitCode = (word: string): number | undefined => (/^\d+$/.test(word) ? Number(word) : undefined);

const exitCodes = (code: Value | undefined): (number | undefined)[] =>
  code ? toStrings(code).map(toExitCode) : [undefined];

function exit(shell: Shell, [code]: readonly Value[]): Condition {
  for (const each of code ? toStrings(code) : [STATUS])
    shell.analysis.exit(toExitCode(each), each === STATUS ? 'passed-on' : 'exit', !shell.isExitFinal);
  return leaveShell(shell);
}

/** As the last command, `false` is a way to write `exit 1`. */
function fail({ analysis, flow, isExitFinal, traps }: Shell): Condition {
  if (isExitFinal && flow.isFinal && !flow.isChained && !traps.some(({ isOnError }) => isOnError))
    analysis.exit(1, 'exit');
  return NEVER;
}

/** After `exec`, the program's exit code is the shell's. */
export function replaceShell(shell: Shell): Condition {
  shell.analysis.exit(undefined, 'last-command', !shell.isExitFinal);
  return leaveShell(shell);
}

function leaveShell(shell: Shell): Condition {
  shell.mayHaveLeft ||= shell.flow.isConditional;
  shell.analysis.control.jump('exit');
  return MAYBE;
}

function leaveFunction(shell: Shell, [code]: readonly Value[]): Condition {
  const [only, ...others] = exitCodes(code);
  const { probes, probesAtCall } = shell.analysis.control;
  const whenMissing = listAbsentPaths(probes.slice(probesAtCall)).map((path) => ({ path, isPresent: only !== 0 }));
  const status =
    only === undefined || others.length > 0 ? MAYBE : { ...(only === 0 ? ALWAYS : NEVER), probes: whenMissing };
  const { result } = shell.frame;
  for (const each of code ? [only, ...others] : []) {
    if (result === 'dropped' && each) shell.analysis.dropCode(each);
    if (result !== 'exit-code' || each === 0) continue;
    // A trap on ERR comes between the function and the end of the script.
    if (shell.traps.some(({ isOnError }) => isOnError) && each !== 2) shell.analysis.exit(undefined, 'last-command');
    else shell.analysis.exit(each, toStrings(code ?? []).includes(STATUS) ? 'passed-on' : 'exit');
  }
  shell.frame.returns.push(code ? status : shell.lastStatus);
  shell.mayHaveLeft ||= shell.flow.isConditional;
  shell.analysis.control.jump('return');
  return MAYBE;
}

function evaluate(shell: Shell, args: readonly Value[]): Condition {
  const [first = EMPTY_TEXT, ...rest] = args;
  return runCode(
    shell,
    rest.reduce((joined, argument) => concat(joined, argument, ' '), first),
  );
}

/** `command -v NAME` prints where the program is, which for this purpose is its name. */
export function findProgram(shell: Shell, args: readonly Value[]): Condition {
  const [name = UNKNOWN] = parseArguments(args, '').operands;
  const isFound = shell.analysis.seekProgram(name);
  const path = mapText(name, (program) => (hasHole(program) ? program : `${program}\n`));
  shell.print(isFound ? path : union(path, EMPTY_TEXT));
  return isFound ? ALWAYS : MAYBE;
}

function hash(shell: Shell, args: readonly Value[]): Condition {
  for (const name of parseArguments(args, '').operands) shell.analysis.seekProgram(name);
  return MAYBE;
}

function unset(shell: Shell, args: readonly Value[]): Condition {
  for (const name of args.map(argumentText)) if (/^\w+$/.test(name)) shell.assign(name, EMPTY_TEXT);
  return ALWAYS;
}

function getopts(shell: Shell, [, name]: readonly Value[]): Condition {
  if (name) shell.assign(argumentText(name), UNKNOWN);
  const given = exactItems(shell.frame.args.value);
  // A value may also stand right after its option's letter.
  const values = given?.map((argument) => mapText(argument, (word) => word.replace(/^-\w/, '')));
  shell.assign('OPTARG', values ? union(EMPTY_TEXT, ...values) : UNKNOWN);
  shell.analysis.losePlace(...(given ?? []));
  return MAYBE;
}

const jump =
  (ending: 'break' | 'continue'): Builtin =>
  (shell) => {
    shell.analysis.control.jump(ending);
    return ALWAYS;
  };

const INERT = 'true : umask ulimit wait disown jobs unalias complete times'.split(' ');

export const BUILTINS = new Map<string, Builtin>([
  ...INERT.map((name): [string, Builtin] => [name, () => (name === 'wait' ? MAYBE : ALWAYS)]),
  ['false', fail],
  ['let', (shell, args) => unsetNumbers(shell, args)],
  ['hash', hash],
  ['echo', echo],
  ['printf', printf],
  ['cd', cd],
  ['pushd', cd],
  ['popd', (shell) => cd(shell, [text('-')])],
  ['test', (shell, _, operands) => testArguments(shell, operands())],
  ['[', (shell, _, operands) => testArguments(shell, operands().slice(0, -1))],
  ['read', read],
  ['mapfile', mapfile],
  ['readarray', mapfile],
  ['shift', shift],
  ['set', set],
  ['shopt', shopt],
  ['unset', unset],
  ['getopts', getopts],
  ['exit', exit],
  ['return', leaveFunction],
  ['break', jump('break')],
  ['continue', jump('continue')],
  ['trap', trap],
  ['eval', evaluate],
  ['source', sourceFile],
  ['.', sourceFile],
  ['type', findProgram],
  ['which', findProgram],
]);

/** `let` gives its variables numbers that are not followed. */
function unsetNumbers(shell: Shell, args: readonly Value[]): Condition {
  for (const argument of args) shell.assign(/^\w*/.exec(argumentText(argument))?.[0] ?? '', UNKNOWN);
  return MAYBE;
}
