// What is wrong with shell text as a whole, whether or not each line of it runs.

import type { Condition } from '../analysis/conditions.ts';
import type { Flow } from '../facts.ts';
import { findBashism } from './bashisms.ts';
import type { Shell } from './shell.ts';
import { type Command, forEachChild, type ParsedScript, type ParseError, type SyntaxNode } from './syntax.ts';

/** The parser follows bash. Other shells, such as zsh, have more syntax. */
const KNOWN_DIALECTS = new Set(['sh', 'dash', 'bash']);
/** Well below the depth at which the parser gives up. */
const MAX_TRUSTED_DEPTH = 200;

export const isKnownDialect = ({ options }: Shell): boolean => KNOWN_DIALECTS.has(options.interpreter);

export function checkAndRun(shell: Shell, tree: ParsedScript): Condition {
  const { analysis, isNested } = shell;
  const [error] = tree.errors ?? [];
  if (error && isKnownDialect(shell) && isCertain(shell, tree, error)) {
    analysis.step(error.pos);
    // A long token may be a secret.
    const reason = error.message.replace(/'[^']{12,}'/g, 'text');
    analysis.pitfall({ kind: 'syntax-error', language: 'shell', reason, isNested });
  }
  const bashism = !error && shell.options.interpreter === 'sh' ? findBashism(tree) : undefined;
  if (bashism) {
    analysis.step(bashism.pos);
    analysis.pitfall({ kind: 'bashism', syntax: bashism.syntax, effect: bashism.effect, isNested });
  }
  return shell.run(tree);
}

function isCertain({ analysis, options }: Shell, tree: ParsedScript, error: ParseError): boolean {
  const code = analysis.source.text;
  // A shell reads one command at a time, so it never sees what follows `exit`.
  const endsBefore = tree.commands.some(
    ({ command }) => isLeaving(command) && code.slice(command.end, error.pos).includes('\n'),
  );
  // Dash takes any command for the body of a function.
  const isFine = (node: SyntaxNode) =>
    options.interpreter !== 'bash' && node.type === 'Function' && node.body.pos === error.pos;
  return !endsBefore && !hasOtherCause(tree, isFine, 0);
}

function isLeaving(node: SyntaxNode): boolean {
  if (node.type !== 'Command') return false;
  return node.name?.value === 'exit' || (node.name?.value === 'exec' && node.args.length > 0);
}

/** The parser has a limit of depth that a shell lacks. */
function hasOtherCause(node: SyntaxNode, isFine: (node: SyntaxNode) => boolean, depth: number): boolean {
  if (depth > MAX_TRUSTED_DEPTH || isFine(node)) return true;
  let isFound = false;
  forEachChild(node, (child) => {
    isFound ||= hasOtherCause(child, isFine, depth + 1);
  });
  return isFound;
}

const ARGUMENT = /^"?\$([1-9*]|\{[1-9*](:?-)?\})"?$/;

/** `FILE="$1"`, `FILE=${1:-}` or `echo "$1" | ...`, outside any function or branch. */
export function checkMissingArgument({ analysis, frames, flow }: Shell, { name, prefix, args }: Command): void {
  const { program, control } = analysis;
  if (frames.length > 1 || control.path || !program.script || program.args.length > 0) return;
  const [assignment] = prefix;
  const isPiped = name?.value === 'echo' && flow.isCaptured && !control.isConditional;
  if (isPiped && args.length === 1 && /^"?\$1"?$/.test(args[0]?.text ?? ''))
    analysis.pitfall({ kind: 'missing-argument', variable: '$1', use: 'required' });
  if (name || assignment?.type !== 'Assignment') return;
  if (assignment.value.type === 'Word' && ARGUMENT.test(assignment.value.text))
    analysis.pitfall({ kind: 'missing-argument', variable: assignment.name });
}

const QUIET_OPTION = /(^| )(-[a-zA-Z]*q|--quiet)/;
/** What the arguments of a command have if it only tests. */
const TESTS: ReadonlyMap<string, RegExp> = new Map([
  ['[', /./],
  ['test', /./],
  ['grep', QUIET_OPTION],
  ['egrep', QUIET_OPTION],
  ['jq', /^(?!.*halt)-[a-z]*e.*(\b(test|contains|startswith|endswith)\(|[=!]=)/s],
]);

/** A command that is run for nothing but its status. */
function isBareTest(node: SyntaxNode | undefined): boolean {
  if (node?.type === 'AndOr') return node.commands.every(isBareTest);
  if (node?.type === 'Pipeline') return isBareTest(node.commands.at(-1));
  if (node?.type !== 'Command') return node?.type === 'TestCommand';
  return TESTS.get(node.name?.value ?? '')?.test(node.args.map(({ text }) => text).join(' ')) === true;
}

export function checkClosingTest(
  { analysis, isExitFinal }: Shell,
  node: SyntaxNode,
  flow: Flow,
  status: Condition,
): void {
  const decidesExitCode = isExitFinal && flow.isFinal && !flow.isChained;
  if (decidesExitCode && status.isAboutInput && isBareTest(node)) analysis.pitfall({ kind: 'closing-test' });
}
