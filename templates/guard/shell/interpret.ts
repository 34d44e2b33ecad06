import {
  type AndOr,
  type Case,
  type For,
  forEachChild,
  type If,
  type Pipeline,
  parse,
  type Select,
  type SyntaxNode,
  type While,
  type Word,
} from '../../../src/scripts/shell/syntax.ts';
import { ABSENT_FILE, isKnown, type SimulatedProcess } from '../process.ts';
import { defineFunction, runCommand } from './command.ts';
import { FAILURE_IS_HANDLED, undoFailedChange } from './directories.ts';
import { expandWords } from './expand.ts';
import { splitByOutcome } from './file-tests.ts';
import { withRedirects } from './redirects.ts';
import type { SimulatedShell } from './shell.ts';
import { ShellState } from './state.ts';
import type { Variables } from './variables.ts';

export function runShell(script: string, process: SimulatedProcess): void {
  const state = new ShellState(process);
  const shell: SimulatedShell = {
    state,
    run: (node) => state.simulation.step(() => run(shell, node)),
    evaluate(source) {
      const parsed = parse(source);
      shell.run(parsed);
      // The tree of a faulty script has gaps, and zsh accepts some of what bash does not.
      const [error] = parsed.errors ?? [];
      if (error && state.simulation.guard.refusesUnparsed?.(source)) {
        throw new Error(`it is not valid bash (${error.message})`);
      }
    },
  };
  state.set('IFS', undefined);
  for (const name of ['SHELL', 'BASH']) state.set(name, [process.env(name) ?? 'bash']);
  state.runFor(process, () => shell.evaluate(script));
}

function run(shell: SimulatedShell, node: SyntaxNode): unknown {
  const { state } = shell;
  switch (node.type) {
    case 'Command':
      return state.forEachChoice(() => runCommand(shell, node));
    case 'Redirected':
      return state.forEachChoice(() => withRedirects(shell, node.redirects, () => shell.run(node.command)));
    case 'Statement':
      return node.background ? state.subshell(() => shell.run(node.command)) : runStatement(shell, node.command);
    case 'Subshell':
    case 'Coproc':
      return state.subshell(() => shell.run(node.body));
    case 'CommandExpansion':
    case 'ArithmeticCommandExpansion':
    case 'ProcessSubstitution':
      return state.subshell(() => state.capture(() => forEachChild(node, shell.run)));
    case 'Function':
      return defineFunction(shell, node);
    case 'Pipeline':
      return runPipeline(shell, node);
    case 'AndOr':
      return state.restoring([ABSENT_FILE], () => runChain(shell, node));
    case 'If':
      return state.restoring([ABSENT_FILE], () => runIf(shell, node));
    case 'Case':
      return runCase(shell, node);
    case 'For':
    case 'Select':
      return state.forEachChoice(() => runFor(shell, node));
    case 'While':
      return runWhile(shell, node);
    case 'ArithmeticFor':
      return state.maybe(() => forEachChild(node, shell.run));
    default:
      return forEachChild(node, shell.run);
  }
}

/** In a chain, the rest may depend on a `cd`. So only one that stands alone is taken back if it fails. */
function runStatement(shell: SimulatedShell, command: SyntaxNode): void {
  run(shell, command);
  if (command.type === 'Command' && command.name?.text === 'cd') {
    shell.state.forEachChoice(() => undoFailedChange(shell.state));
  }
}

function runPipeline(shell: SimulatedShell, { commands }: Pipeline): void {
  const { state } = shell;
  const [first, ...rest] = commands;
  let stage = () => first && shell.run(first);
  for (const command of rest) {
    let texts: string[] = [];
    state.subshell(() => {
      texts = state.capture(stage);
    });
    stage = () =>
      state.forEachChoice(() => state.withInput({ text: state.pick(texts) ?? '' }, () => shell.run(command)));
  }
  if (rest.length > 0) state.subshell(stage);
  else stage();
}

function runChain(shell: SimulatedShell, { commands, operators }: AndOr): void {
  const { state, run } = shell;
  const { succeeded } = state.simulation;
  const forgetSuccesses = () => {
    for (const command of commands) succeeded.delete(command);
  };
  // The states in which the next `&&` or `||` could be reached.
  const waiting = { '&&': [state.variables], '||': [] as Variables[] };
  for (const [index, command] of commands.entries()) {
    const operator = operators[index - 1] ?? '&&';
    if (operator === '||') forgetSuccesses();
    state.continueFrom(waiting[operator].splice(0));
    run(command);
    // In `a || b && c`, c also runs if b did not.
    if (operator === '&&') succeeded.add(command);
    const { ifTrue, ifFalse } = splitByOutcome(shell, command);
    waiting['&&'].push(ifTrue);
    waiting['||'].push(ifFalse);
  }
  forgetSuccesses();
  state.continueFrom([...waiting['&&'], ...waiting['||']]);
}

function runCondition({ state, run }: SimulatedShell, clause: SyntaxNode): void {
  state.restoring([FAILURE_IS_HANDLED], () => {
    state.set(FAILURE_IS_HANDLED, []);
    run(clause);
  });
}

function runIf(shell: SimulatedShell, node: If): void {
  const { state, run } = shell;
  const outcomes: Variables[] = [];
  for (const branch of [node, ...node.elif]) {
    runCondition(shell, branch.clause);
    const { ifTrue, ifFalse } = splitByOutcome(shell, branch.clause);
    state.variables = ifTrue;
    run(branch.then);
    outcomes.push(state.variables);
    state.variables = ifFalse;
  }
  if (node.else) run(node.else);
  state.continueFrom([...outcomes, state.variables]);
}

function runCase({ state, run }: SimulatedShell, { word, items }: Case): void {
  run(word);
  const before = state.variables;
  const outcomes = items.some(({ pattern }) => pattern.some(({ text }) => text === '*')) ? [] : [before];
  for (const item of items) {
    forEachChild(item, run);
    outcomes.push(state.variables);
    state.continueFrom(item.terminator === ';;' ? [before] : [before, state.variables]);
  }
  state.continueFrom(outcomes);
}

function runFor(shell: SimulatedShell, { name, wordlist, body }: For | Select): void {
  const items = wordlist ? wordlist.flatMap((word) => loopItems(shell, word)) : shell.state.get('@');
  // An unknown item may be several, and a second pass sees what the first set.
  for (const item of (items ?? []).flatMap((one) => (isKnown(one) ? [one] : [one, one]))) {
    shell.state.set(name.value, [item]);
    shell.run(body);
  }
}

function loopItems(shell: SimulatedShell, word: Word): string[] {
  const items = expandWords(shell, [word]);
  if (!word.parts?.some(({ type }) => type === 'Glob')) return items;
  return items.flatMap((glob) => shell.state.simulation.guard.expandGlob(glob, shell.state.get('PWD')?.[0] ?? ''));
}

/** Goes round once for each line that `read` takes, or else twice, so that the second pass sees what the first set. */
function runWhile(shell: SimulatedShell, { clause, body }: While): void {
  const { state, run } = shell;
  const pass = () => {
    const unread = state.input.text.length;
    runCondition(shell, clause);
    const hasRead = state.input.text.length < unread;
    state.maybe(() => run(body));
    return hasRead;
  };
  if (pass()) while (state.input.text && pass());
  else pass();
}
