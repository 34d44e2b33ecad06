// Follows lists, chains, pipelines, branches and loops.
import { ALWAYS, and, type Condition, MAYBE, not, or } from '../analysis/conditions.ts';
import { UNKNOWN, union, type Value } from '../analysis/values.ts';
import { runCommand } from './command.ts';
import { expandFields, expandInside, expandWord } from './expand.ts';
import { asChoice, asTest, getChainFlows, getPipelineFlows, getStatementFlow, isNegated } from './flow.ts';
import { elementAt } from './parameters.ts';
import { checkClosingTest, checkMissingArgument } from './pitfalls.ts';
import { redirect } from './redirects.ts';
import type { Shell } from './shell.ts';
import type { AndOr, Case, CompoundList, Elif, For, If, Pipeline, Select, Statement, SyntaxNode } from './syntax.ts';
import { matchesPatterns, testExpression } from './test-expressions.ts';

/** Gives the condition that the node succeeds. */
export function runNode(shell: Shell, node: SyntaxNode): Condition {
  const { analysis } = shell;
  if (!analysis.control.isRunning) return MAYBE;
  analysis.step(node.pos);
  switch (node.type) {
    case 'Script':
      for (const error of node.errors ?? []) {
        analysis.step(error.pos);
        analysis.unknown('syntax', error.message);
        shell.outline?.errors.push(error.message);
      }
      return runList(shell, node.commands);
    case 'CompoundList':
      return runList(shell, node.commands);
    case 'Command':
      checkMissingArgument(shell, node);
      return runCommand(shell, node);
    case 'AndOr':
      return runChain(shell, node);
    case 'Pipeline':
      return runPipeline(shell, node);
    case 'If':
      return runIf(shell, [node, ...node.elif], node.else);
    case 'Case':
      return runCase(shell, node);
    case 'For':
    case 'Select':
      return runFor(shell, node);
    case 'While': {
      const test = () => shell.withFlow(asTest(shell.flow), () => shell.run(node.clause));
      analysis.control.loop(
        () => (node.kind === 'while' ? test() : not(test())),
        () => runChoice(shell, node.body),
      );
      return MAYBE;
    }
    case 'ArithmeticFor':
      for (const part of [node.initialize, node.update]) if (part) expandInside(shell, part);
      analysis.control.loop(
        () => MAYBE,
        () => runChoice(shell, node.body),
      );
      return MAYBE;
    case 'Function':
      shell.functions.set(node.name.value, { body: node.body, source: analysis.source });
      analysis.noteFunction();
      shell.outline?.functions.add(node.name.value);
      return ALWAYS;
    case 'BraceGroup':
      return shell.run(node.body);
    case 'Subshell':
      return shell.subshell(() => shell.run(node.body));
    case 'Coproc':
      // It reads from a pipe of its own.
      return shell.withStreams({ ...shell.streams, input: UNKNOWN }, () => shell.subshell(() => shell.run(node.body)));
    case 'Redirected':
      return shell.withStreams(redirect(shell, node.redirects).streams, () => shell.run(node.command));
    case 'TestCommand':
      return testExpression(shell, node.expression);
    default:
      expandInside(shell, node);
      return MAYBE;
  }
}

function runChoice(shell: Shell, node: SyntaxNode): void {
  shell.withFlow(asChoice(shell.flow), () => shell.run(node));
}

function runList(shell: Shell, statements: readonly Statement[]): Condition {
  const isTopLevel = shell.analysis.source.file === undefined;
  let status = ALWAYS;
  for (const [index, { command, background }] of statements.entries()) {
    const run = () => shell.run(command);
    const exitsOnError = shell.options.errexit === true && shell.isExitFinal;
    const flow = getStatementFlow(statements, index, shell.flow, { isTopLevel, exitsOnError });
    status = shell.withFlow(flow, () => (background ? shell.subshell(run) : run()));
    shell.lastStatus = status;
    checkClosingTest(shell, command, flow, status);
  }
  return status;
}

function runChain(shell: Shell, chain: AndOr): Condition {
  const { control } = shell.analysis;
  const flows = getChainFlows(chain, shell.flow);
  const runAt = (index: number) =>
    shell.withFlow(flows[index] ?? shell.flow, () => shell.run(chain.commands[index] as SyntaxNode));
  const sink = shell.streams.sinks[1];
  const capture = typeof sink === 'object' ? sink : undefined;
  const printedBefore = capture?.value;

  // `a && b && c` runs each command inside the branch of the one before, so that it sees what that one has set.
  const runSuccesses = (start: number): Condition => {
    const first = runAt(start);
    if (chain.operators[start] !== '&&' || !control.isRunning) return first;
    let rest = ALWAYS;
    control.branch(first, () => {
      rest = runSuccesses(start + 1);
    });
    return and(first, rest);
  };
  let status = runSuccesses(0);
  for (const [index, operator] of chain.operators.entries()) {
    if (operator !== '||' || !control.isRunning) continue;
    let fallback = MAYBE;
    const runFallback = () => {
      // A command that fails is taken to have printed nothing.
      if (capture && printedBefore) control.assign(capture, printedBefore);
      fallback = runSuccesses(index + 1);
    };
    const skipFallback = () => {
      const isFollowedUp = chain.operators[index + 1] === '&&';
      if (capture && printedBefore && capture.value.length > 1)
        control.assign(capture, withoutItems(capture.value, printedBefore));
      // In `a || b && c`, c also runs after a has succeeded.
      if (isFollowedUp) runSuccesses(index + 2);
    };
    control.branch(not(status), runFallback, skipFallback);
    status = or(status, fallback);
  }
  return status;
}

function withoutItems(value: Value, others: Value): Value {
  const rest = value.filter((item) => !others.includes(item));
  return rest.length > 0 ? rest : value;
}

function runPipeline(shell: Shell, pipeline: Pipeline): Condition {
  const flows = getPipelineFlows(pipeline, shell.flow, shell.options.pipefail === true);
  let { input } = shell.streams;
  let status = MAYBE;
  for (const [index, command] of pipeline.commands.entries()) {
    const run = () => shell.run(command);
    shell.withFlow(flows[index] ?? shell.flow, () => {
      if (index < pipeline.commands.length - 1) input = shell.capture(run, input).output;
      else status = index === 0 ? run() : shell.withStreams({ ...shell.streams, input }, () => shell.subshell(run));
    });
  }
  // With `pipefail`, an earlier command may fail the pipeline.
  if (pipeline.commands.length > 1 && status.truth) status = MAYBE;
  return isNegated(pipeline) ? not(status) : status;
}

function runIf(shell: Shell, [first, ...rest]: readonly (If | Elif)[], otherwise: CompoundList | undefined): Condition {
  if (!first) {
    if (otherwise) runChoice(shell, otherwise);
    return MAYBE;
  }
  const condition = shell.withFlow(asTest(shell.flow), () => shell.run(first.clause));
  const runRest = () => shell.withFlow(asChoice(shell.flow), () => runIf(shell, rest, otherwise));
  shell.analysis.control.branch(condition, () => runChoice(shell, first.then), runRest);
  return MAYBE;
}

function runCase(shell: Shell, { word, items }: Case): Condition {
  const subject = expandWord(shell, word);
  const cases = items.map((item) => ({
    condition: matchesPatterns(shell, subject, item.pattern),
    run: () => runChoice(shell, item.body),
  }));
  const certain = cases.findIndex(({ condition }) => condition.truth === true);
  const fallsThrough = items.some(({ terminator }) => terminator === ';&' || terminator === ';;&');
  const possible = fallsThrough
    ? cases
    : cases.slice(0, certain < 0 ? undefined : certain + 1).filter(({ condition }) => condition.truth !== false);
  if (certain >= 0 && possible.length === 1) possible[0]?.run();
  else shell.analysis.control.choose(certain < 0 ? [...possible, { run: () => {} }] : possible);
  return MAYBE;
}

function runFor(shell: Shell, { name, wordlist, body }: For | Select): Condition {
  const fields = wordlist?.flatMap((word) => expandFields(shell, word).flat());
  const value = fields ? union(...fields) : elementAt(shell.frame.args.value, undefined);
  const runBody = () => {
    shell.assign(name.value, value.length > 0 ? value : UNKNOWN);
    runChoice(shell, body);
  };
  shell.analysis.control.loop(() => MAYBE, runBody);
  return MAYBE;
}
