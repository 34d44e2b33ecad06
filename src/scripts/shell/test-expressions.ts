// The conditions that `[`, `[[` and `case` test.
import { matchesInOrder } from '../../system/glob.ts';
import { compare, compareForEquality } from '../analysis/comparisons.ts';
import {
  ALWAYS,
  and,
  type Condition,
  dependsOn,
  MAYBE,
  NEVER,
  not,
  or,
  truthiness,
  type Variable,
} from '../analysis/conditions.ts';
import { probeFile } from '../analysis/file-uses.ts';
import { literalText, onlyText, text, type Value } from '../analysis/values.ts';
import { hasHole, SELF, WILDCARD } from '../symbolic.ts';
import { expandWord } from './expand.ts';
import type { Shell } from './shell.ts';
import type { TestExpression, Word } from './syntax.ts';

/** A value, with the variable that holds it if the word is nothing else. */
export type TestOperand = { readonly value: Value; readonly variable?: Variable; readonly name?: string };

const FILE_TESTS = new Set(['-e', '-f', '-d', '-r', '-w', '-x', '-s', '-L', '-h', '-S', '-p', '-a']);
const EQUALITIES = new Set(['=', '==', '!=', '-eq', '-ne']);

export function toOperand(shell: Shell, value: Value, word: Word | undefined): TestOperand {
  const name = /^"?\$\{?([A-Za-z_]\w*)(:?-)?\}?"?$/.exec(word?.text ?? '')?.[1];
  const variable = name === undefined ? undefined : shell.variable(name);
  return { value, name, variable: variable?.value.every(({ kind }) => kind === 'text') ? variable : undefined };
}

function testUnary(shell: Shell, operator: string, { value, variable, name }: TestOperand): Condition {
  if (name) shell.analysis.markChecked(name);
  if (FILE_TESTS.has(operator)) return probeFile(shell.analysis, value);
  if (operator === '-n') return truthiness(value, variable);
  return operator === '-z' ? not(truthiness(value, variable)) : MAYBE;
}

/** Text in quotes is never equal to a text or a pattern that starts or ends with a letter. `null` has no quotes. */
function checkQuotes({ analysis }: Shell, subject: Value, other: Value): void {
  // A default, as in `.field // ""`, is in quotes too.
  const filled = subject.filter((item) => item.kind !== 'text' || !/^("|$)/.test(item.text));
  const [field, ...others] = filled.map((item) => (item.kind === 'text' ? item.quotedField : undefined));
  if (!field || others.includes(undefined)) return;
  const sought = onlyText(other) ?? '';
  if (/^[a-z]|[a-z]$/i.test(sought) && sought !== 'null') analysis.pitfall({ kind: 'quoted-field', field });
}

function testBinary(shell: Shell, left: Value, operator: string, right: Value): Condition {
  if (['-nt', '-ot', '-ef'].includes(operator)) for (const file of [left, right]) probeFile(shell.analysis, file);
  if (operator === '=~') return compare(shell.analysis, left, right);
  if (!EQUALITIES.has(operator)) return dependsOn(left, right);
  checkQuotes(shell, left, right);
  const condition = compareForEquality(shell.analysis, left, right);
  if (shell.options.nocasematch && condition.truth === false) return MAYBE;
  return operator === '!=' || operator === '-ne' ? not(condition) : condition;
}

/** The arguments of `test` or `[`. */
export function testArguments(shell: Shell, operands: readonly TestOperand[]): Condition {
  const words = operands.map(({ value }) => onlyText(value) ?? '');
  const [first, second, third] = operands;
  for (const [joint, combine] of [
    ['-o', or],
    ['-a', and],
  ] as const) {
    const at = operands.length > 3 ? words.indexOf(joint, 1) : -1;
    if (at > 0)
      return combine(testArguments(shell, operands.slice(0, at)), testArguments(shell, operands.slice(at + 1)));
  }
  if (words[0] === '!' && second) return not(testArguments(shell, operands.slice(1)));
  if (first && second && third)
    return operands.length === 3 ? testBinary(shell, first.value, words[1] ?? '', third.value) : MAYBE;
  if (second) return testUnary(shell, words[0] ?? '', second);
  return first && !words[0]?.startsWith('-') ? truthiness(first.value, first.variable) : MAYBE;
}

export function testExpression(shell: Shell, node: TestExpression): Condition {
  switch (node.type) {
    case 'TestUnary':
      return testUnary(shell, node.operator, toOperand(shell, expandWord(shell, node.operand), node.operand));
    case 'TestBinary': {
      const [left, right] = [expandWord(shell, node.left), expandWord(shell, node.right)];
      const isPattern = /[*?[]/.test(node.right.text) && EQUALITIES.has(node.operator);
      if (!isPattern) return testBinary(shell, left, node.operator, right);
      checkQuotes(shell, left, right);
      const condition = compare(shell.analysis, left, right);
      return node.operator === '!=' ? not(condition) : condition;
    }
    case 'TestLogical':
      return node.operands.map((operand) => testExpression(shell, operand)).reduce(node.operator === '&&' ? and : or);
    case 'TestNot': {
      const condition = testExpression(shell, node.operand);
      return node.negations.length % 2 === 1 ? not(condition) : condition;
    }
    case 'TestGroup':
      return testExpression(shell, node.expression);
  }
}

/** Whether the subject of a `case` matches one of these patterns. */
export function matchesPatterns(shell: Shell, subject: Value, patterns: readonly Word[]): Condition {
  const content = literalText(subject);
  if (patterns.every(({ text }) => !/[$`]/.test(text)) && patterns.every(({ value }) => !value.includes('"')))
    checkQuotes(shell, subject, text(patterns[0]?.value ?? ''));
  const matches = patterns.map((pattern) => {
    const isOwnPath = pattern.text === '*/*' && onlyText(subject)?.startsWith(SELF);
    if (pattern.text === '*' || isOwnPath) return ALWAYS;
    const isSimple = !/[$`?[\\(]/.test(pattern.text) && !hasHole(pattern.value);
    if (content === undefined || !isSimple) return compare(shell.analysis, subject, text(pattern.value));
    if (shell.options.nocasematch) return MAYBE;
    return matchesInOrder(content, pattern.value.replaceAll('*', WILDCARD).split(WILDCARD)) ? ALWAYS : NEVER;
  });
  return matches.reduce(or, NEVER);
}
