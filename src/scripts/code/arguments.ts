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
  switch (node.type) {
    case 'index':
      return isArgv(node.object) && isPlace(node.key);
    case 'binary':
      return ['or', '??'].includes(node.operator) && isEmpty(node.right) && isFromArguments(node.left, first);
    case 'conditional':
      return isEmpty(node.whenFalse) && isFromArguments(node.whenTrue, first);
    case 'call': {
      const { callee, args } = node;
      if (callee.type !== 'member') return false;
      if (callee.name === 'slice') return isArgv(callee.object) && isPlace(args[0]);
      return callee.name === 'join' && [callee.object, ...args].some((part) => isFromArguments(part, first));
    }
    default:
      return false;
  }
}

const isEmpty = (node: Expression): boolean => (node.type === 'string' || node.type === 'constant') && !node.value;
