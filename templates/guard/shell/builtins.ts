import { lastOption, parseLeadingOptions, wrappedCommandIndex } from '../../../src/scripts/shell/wrappers.ts';
import { readAll, readFile, splitAssignment, UNKNOWN } from '../process.ts';
import { printf } from '../programs/text.ts';
import { changeDirectory, FAILURE_IS_HANDLED, popDirectory, pushDirectory } from './directories.ts';
import { separators } from './fields.ts';
import type { SimulatedShell } from './shell.ts';
import type { ShellState } from './state.ts';

const WITHOUT_EFFECT = new Set(': true false test [ exit return break continue wait shopt umask sleep'.split(' '));

/** Runs the commands that change the shell itself, and starts any other as a program. */
export function runBuiltin(shell: SimulatedShell, argv: readonly string[]): unknown {
  const { state } = shell;
  const [name = '', ...args] = argv;
  const operands = argv.slice(parseLeadingOptions(argv, {}).index);
  switch (name) {
    case 'command':
    case 'builtin': {
      const index = wrappedCommandIndex(argv);
      return index
        ? runBuiltin(shell, argv.slice(index))
        : state.simulation.start(state.process(['which', ...operands]));
    }
    case 'eval':
      return shell.evaluate(operands.join(' '));
    case 'trap':
      return state.maybe(() => shell.evaluate(operands[0] ?? ''));
    case 'source':
    case '.':
      return state.restoring(args.length > 1 ? ['@'] : [], () => {
        if (args.length > 1) state.set('@', args.slice(1));
        shell.evaluate(readFile(state.process(argv), args[0] ?? ''));
      });
    case 'cd':
      return changeDirectory(state, operands[0] ?? state.get(args.includes('-') ? 'OLDPWD' : 'HOME')?.[0]);
    case 'pushd':
      return pushDirectory(state, operands[0]);
    case 'popd':
      return popDirectory(state);
    case 'export':
    case 'local':
    case 'declare':
    case 'typeset':
    case 'readonly':
      return declare(state, argv, operands);
    case 'alias':
      return operands.map(splitAssignment).map(([key, value]) => value && state.set(`alias ${key}`, [value]));
    case 'unalias':
      return operands.map((key) => state.set(`alias ${key}`, undefined));
    case 'unset':
      return operands.map((key) => state.set(args.includes('-f') ? `function ${key}` : key, undefined));
    case 'set':
      return setOptions(state, args);
    case 'shift':
      return state.set('@', state.get('@')?.slice(Number(args[0]) || 1));
    case 'read':
      return read(state, argv);
    case 'mapfile':
    case 'readarray':
      return state.set(operands.at(-1) ?? 'MAPFILE', readAll(state.input).split('\n').filter(Boolean));
    default:
      if (name === 'printf' && args[0] === '-v') return state.set(args[1] ?? '', [printf(args.slice(2))]);
      return WITHOUT_EFFECT.has(name) || state.simulation.start(state.process(argv));
  }
}

function declare(state: ShellState, argv: readonly string[], operands: readonly string[]): void {
  const has = (flag: string) => lastOption(parseLeadingOptions(argv, {}), flag) !== undefined;
  for (const [name, value] of operands.map(splitAssignment)) {
    if (argv[0] !== 'export' && argv[0] !== 'readonly' && !has('-g')) state.makeLocal(name);
    if (argv[0] === 'export' || has('-x')) state.set(`export ${name}`, []);
    if (value !== undefined) state.set(name, [value]);
  }
}

function setOptions(state: ShellState, args: readonly string[]): void {
  for (let index = 0; index < args.length; index++) {
    const argument = args[index] ?? '';
    if (argument === '--' || !/^[-+]/.test(argument)) {
      state.set('@', args.slice(argument === '--' ? index + 1 : index));
      return;
    }
    const longName = argument.endsWith('o') ? args[++index] : undefined;
    if (/^-\w*a/.test(argument) || longName === 'allexport') state.set('export all', []);
    if (/^-\w*e/.test(argument) || longName === 'errexit') state.set(FAILURE_IS_HANDLED, []);
  }
}

function read(state: ShellState, argv: readonly string[]): void {
  const own = parseLeadingOptions(argv, { valued: '-a -d -n -N -p -t -u -i' });
  const { text } = state.input;
  const delimiter = lastOption(own, '-d') ?? '\n';
  const [line = ''] = text.split(delimiter || '\0', 1);
  state.input.text = text.slice(line.length + 1);

  const separator = separators(state);
  const fields = (text ? line : UNKNOWN).split(separator).filter(Boolean);
  const array = lastOption(own, '-a');
  if (array) state.set(array, fields);
  const names = own.index < argv.length ? argv.slice(own.index) : ['REPLY'];
  for (const [index, name] of names.entries()) {
    // The last name takes the rest of the line.
    const taken = index < names.length - 1 ? fields[index] : fields.slice(index).join(separator.exec(line)?.[0] ?? ' ');
    state.set(name, [taken || (fields.at(-1)?.includes(UNKNOWN) ? UNKNOWN : '')]);
  }
}
