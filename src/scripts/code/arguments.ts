// Notices a script that takes a value from its arguments, and is given none.
import type { Runtime } from './runtime.ts';
import type { Expression } from './syntax.ts';

type Assignment = Extract<Expression, { type: 'assign' }>;

/** `path = sys.argv[1]` or `const text = process.argv.slice(2).join(' ') || ''`, outside any test. */
export function checkMissingArgument({ analysis, dialect }: Runtime, { target, value }: Assignment): void {
  const { program, control } = analysis;
  if (target.type !== 'name' || !program.script || program.args.length > 0 || control.path) return;
  if (isFromArguments(value, dialect.name === 'python' ? 1 : 2))
    analysis.pitfall({ kind: 'missing-argument', variable: target.name });
}

/** Whether it is one argument or several, or else nothing. `first` is the place of the first in `argv`. */
function isFromArguments(node: Expression, first: number): boolean {
  const isArgv = (list: Expression) => list.type === 'member' && list.name === 'argv';
  const isPlace = (key: Expression | undefined) => key?.type === 'constant' && Number(key.value) >= first;
  const isRest = (part: Expression) =>
    part.type === 'call' &&
    part.callee.type === 'member' &&
    part.callee.name === 'slice' &&
    isArgv(part.callee.object) &&
    isPlace(part.args[0]);
  switch (node.type) {
    case 'index':
      return isArgv(node.object) && isPlace(node.key);
    case 'binary':
      return ['or', '??'].includes(node.operator) && isEmpty(node.right) && isFromArguments(node.left, first);
    case 'conditional':
      return isEmpty(node.whenFalse) && isFromArguments(node.whenTrue, first);
    case 'call': {
      // A list of arguments that is not joined may well be meant to be empty.
      const { callee, args } = node;
      return callee.type === 'member' && callee.name === 'join' && [callee.object, ...args].some(isRest);
    }
    default:
      return false;
  }
}

const isEmpty = (node: Expression): boolean => (node.type === 'string' || node.type === 'constant') && !node.value;
