// Notices a script that takes a value from its arguments, and is given none.
import type { Runtime } from './runtime.ts';
import type { Expression } from './syntax.ts';

type Assignment = Extract<Expression, { type: 'assign' }>;

const INPUT_NAME = /input|data|event|payload|hook|raw/i;
const JSON_PARSERS = new Set(['parse', 'loads']);

/** `path = sys.argv[1]` or `const text = process.argv.slice(2).join(' ') || ''`, outside any test. */
export function checkMissingArgument({ analysis, dialect, caught }: Runtime, node: Assignment): void {
  const { program, control } = analysis;
  if (!program.script || program.args.length > 0 || control.path) return;
  const isPython = dialect.name === 'python';
  const { target, value } = toSingleAssignment(node);
  const parsed =
    value.type === 'call' && 'name' in value.callee && JSON_PARSERS.has(value.callee.name) && value.args[0];
  const source = parsed || value;
  if (!isFromArguments(source, isPython ? 1 : 2)) return;
  const variable = target.type === 'name' ? target.name : 'its input';
  const isJson = Boolean(parsed) || (source.type === 'binary' && isEmptyJson(source.right));
  const isRequired = isPython && source.type === 'index' && !caught && !control.isConditional;
  const use = isJson && INPUT_NAME.test(variable) ? 'json' : isRequired ? 'required' : undefined;
  analysis.pitfall({ kind: 'missing-argument', variable, use });
}

/** `[, , path] = process.argv` as `path = process.argv[2]`. */
function toSingleAssignment(node: Assignment): Assignment {
  const { target, value, pos, end } = node;
  const part = target.type === 'unpack' ? target.parts.findLast(({ key }) => typeof key === 'number') : undefined;
  if (!part || part.fallback) return node;
  const key: Expression = { type: 'constant', pos, end, value: Number(part.key) };
  return { ...node, target: part.target, value: { type: 'index', pos, end, object: value, key } };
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
      return (isArgv(node.object) && isPlace(node.key)) || isRest(node.object);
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

const isEmptyJson = (node: Expression): boolean => node.type === 'string' && node.value === '{}';

const isEmpty = (node: Expression): boolean =>
  isEmptyJson(node) || ((node.type === 'string' || node.type === 'constant') && !node.value);
