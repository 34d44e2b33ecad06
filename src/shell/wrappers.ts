type Wrapper = {
  /** Options that take the next argument as their value. */
  readonly valued?: readonly string[];
  /** Operands that come before the command, such as timeout's duration. */
  readonly operands?: number;
  /** Options with which no command is run. */
  readonly inert?: readonly string[];
  readonly takesAssignments?: boolean;
};

const WRAPPERS = new Map<string, Wrapper>([
  ['env', { valued: ['-u', '--unset', '-C', '--chdir', '-P'], takesAssignments: true }],
  ['command', { inert: ['-v', '-V'] }],
  ['builtin', {}],
  ['exec', { valued: ['-a'] }],
  ['nohup', {}],
  ['setsid', {}],
  ['time', { valued: ['-f', '--format', '-o', '--output'] }],
  ['timeout', { valued: ['-k', '--kill-after', '-s', '--signal'], operands: 1 }],
  ['nice', { valued: ['-n', '--adjustment'] }],
  ['stdbuf', { valued: ['-i', '-o', '-e'] }],
  ['sudo', { valued: ['-u', '--user', '-g', '--group', '-D', '--chdir', '-p', '-C'], takesAssignments: true }],
  ['xargs', { valued: ['-I', '-n', '-P', '-L', '-d', '-a', '-s', '-E'] }],
]);

/** A program's name without its folder or `.exe`. */
export const programName = (program: string): string => program.replace(/^.*[\\/]/, '').replace(/\.exe$/i, '');

/**
 * If `argv` starts with a program that runs another (`timeout 5 git push`), the index where that other one starts.
 * An argument whose value is unknown is `undefined`.
 */
export function wrappedCommandIndex(argv: readonly (string | undefined)[]): number | undefined {
  const wrapper = WRAPPERS.get(programName(argv[0] ?? ''));
  if (!wrapper) return undefined;
  let operands = wrapper.operands ?? 0;
  for (let index = 1; index < argv.length; index++) {
    const argument = argv[index] ?? '';
    if (wrapper.inert?.includes(argument)) return undefined;
    if (wrapper.valued?.includes(argument)) index++;
    else if (argument.startsWith('-') || (wrapper.takesAssignments && /^\w+=/.test(argument))) continue;
    else if (operands-- <= 0) return index;
  }
  return undefined;
}
