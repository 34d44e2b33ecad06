// The programs that Claude Code looks through to the command they run. Its list differs from what a shell really does.
type Wrapper = {
  /** The letters of the options that take a value. */
  readonly valued?: string;
  /** Operands that come before the command. */
  readonly operand?: RegExp;
  /** The option whose value is a whole command. */
  readonly script?: string;
};

const WRAPPERS = new Map<string, Wrapper>([
  ...'command builtin nohup setsid noglob nocorrect time stdbuf unshare pkexec'
    .split(' ')
    .map((name): [string, Wrapper] => [name, {}]),
  ['env', { valued: 'uC', script: '-S' }],
  ['exec', { valued: 'a' }],
  ['nice', { valued: 'n' }],
  ['timeout', { valued: 'ks', operand: /^\d/ }],
  ['sudo', { valued: 'ugDpChRrtTU' }],
  ['doas', { valued: 'uC' }],
  ['xargs', { valued: 'InPLdasE' }],
  ['watch', { valued: 'n' }],
  ['ionice', { valued: 'cn' }],
  ['flock', { valued: 'wE', operand: /./, script: '-c' }],
  ['strace', { valued: 'oeps' }],
  ['ltrace', { valued: 'oeps' }],
  ['nsenter', { valued: 't' }],
  ['chrt', { operand: /^\d/ }],
  ['taskset', { operand: /^\d/ }],
  ['script', { script: '-c' }],
]);

const nameOf = (program = ''): string => program.slice(program.lastIndexOf('/') + 1);

export const isWrapper = (program: string): boolean => WRAPPERS.has(nameOf(program));

/** The command that `argv` runs, if its program is a wrapper. */
export function unwrap(argv: readonly string[]): readonly string[] | undefined {
  const name = nameOf(argv[0]);
  const wrapper = WRAPPERS.get(name);
  if (!wrapper || (name === 'time' && argv[0] !== name)) return undefined;
  let { operand } = wrapper;
  for (let index = 1; index < argv.length; index++) {
    const word = argv[index] ?? '';
    if (name === 'command' && /^-[vV]/.test(word)) return undefined;
    if (word === wrapper.script) return argv[index + 1]?.trim().split(/\s+/);
    if (word.length === 2 && word.startsWith('-') && wrapper.valued?.includes(word.charAt(1))) index++;
    else if (word.startsWith('-') || /^\w+=/.test(word)) continue;
    else if (!operand) return argv.slice(index);
    else if (operand.test(word)) operand = undefined;
    else return undefined;
  }
  return undefined;
}
