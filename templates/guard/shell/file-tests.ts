// In `test -f .env || cp .env.example .env`, the copy runs only if the file is absent. So it cannot change the one on disk.
import type { SyntaxNode, Word } from '../../../src/scripts/shell/syntax.ts';
import { ABSENT_FILE, isKnown, resolvePath } from '../process.ts';
import { expandText } from './expand.ts';
import type { SimulatedShell } from './shell.ts';
import type { Variables } from './variables.ts';

type FileTest = { readonly file: Word; readonly isNegated: boolean };
type Outcomes = { readonly ifTrue: Variables; readonly ifFalse: Variables };

const EXISTENCE_TESTS = new Set(['-e', '-f']);

/** The shell's variables after each outcome of a command that has just run. */
export function splitByOutcome(shell: SimulatedShell, command: SyntaxNode): Outcomes {
  const { state } = shell;
  const before = state.variables;
  const test = readFileTest(command);
  if (!test) return { ifTrue: before, ifFalse: before };
  state.forEachChoice(() => {
    const file = expandText(shell, test.file);
    state.set(ABSENT_FILE, isKnown(file) ? [resolvePath(state.process([]).env, file)] : undefined);
  });
  const ifAbsent = state.variables;
  state.variables = before;
  return test.isNegated ? { ifTrue: ifAbsent, ifFalse: before } : { ifTrue: before, ifFalse: ifAbsent };
}

/** Undefined unless all that the command does is ask whether one file exists. */
function readFileTest(node: SyntaxNode | undefined): FileTest | undefined {
  switch (node?.type) {
    case 'CompoundList':
      return readFileTest(node.commands.at(-1));
    case 'Statement':
      return node.background ? undefined : readFileTest(node.command);
    case 'Pipeline': {
      const negations = node.prefixes.filter(({ type }) => type === 'Negation');
      return node.commands.length === 1 ? negate(readFileTest(node.commands[0]), negations.length) : undefined;
    }
    case 'TestCommand':
      return readFileTest(node.expression);
    case 'TestNot':
      return negate(readFileTest(node.operand), node.negations.length);
    case 'TestUnary':
      return EXISTENCE_TESTS.has(node.operator) ? { file: node.operand, isNegated: false } : undefined;
    case 'Command': {
      const words = node.args.filter((argument) => argument.type === 'Word');
      // A redirection that fails makes the command fail too.
      if (node.redirects.length > 0) return undefined;
      if (node.name?.text === 'test') return readTestWords(words);
      return node.name?.text === '[' && words.at(-1)?.text === ']' ? readTestWords(words.slice(0, -1)) : undefined;
    }
    default:
      return undefined;
  }
}

function readTestWords([operator, ...operands]: readonly Word[]): FileTest | undefined {
  if (operator?.text === '!') return negate(readTestWords(operands), 1);
  const [file, ...more] = operands;
  return file && more.length === 0 && EXISTENCE_TESTS.has(operator?.text ?? '')
    ? { file, isNegated: false }
    : undefined;
}

const negate = (test: FileTest | undefined, times: number): FileTest | undefined =>
  test && { ...test, isNegated: test.isNegated !== (times % 2 === 1) };
