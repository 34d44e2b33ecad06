// How each part of a list, a chain or a pipeline is reached, and what becomes of its result.
import type { Flow } from '../facts.ts';
import type { AndOr, Pipeline, Statement, SyntaxNode } from './syntax.ts';

export const STRAIGHT: Flow = {
  isConditional: false,
  isTolerated: false,
  isFinal: true,
  isCaptured: false,
  failureExit: undefined,
  feeder: undefined,
};

/** Programs that are run as a test, so that what follows `&&` is conditional. */
const QUESTIONS = new Set(
  '[ test command which type hash grep egrep pgrep rg jq ls stat git cmp diff false'.split(' '),
);
const SUCCESSES = new Set(['true', ':', 'exit 0']);

export const asChoice = (flow: Flow): Flow => (flow.isConditional ? flow : { ...flow, isConditional: true });
const withFinal = (flow: Flow, isFinal: boolean): Flow => (flow.isFinal === isFinal ? flow : { ...flow, isFinal });
export const asTest = (flow: Flow): Flow => ({ ...flow, isTolerated: true, isFinal: false, isSilenced: undefined });
export const asCaptured = (flow: Flow): Flow => ({ ...flow, isFinal: false, isCaptured: true, failureExit: undefined });

/** The words of a simple command; empty for anything else. */
function commandText(node: SyntaxNode | undefined): string {
  return node?.type === 'Command' ? [node.name?.value, ...node.args.map((word) => word.text)].join(' ') : '';
}

export type ListSetting = {
  /** Set for a hook's command, in which a closing `; true` is there to hide every failure before it. */
  readonly isTopLevel: boolean;
  /** Set under `set -e`. */
  readonly exitsOnError: boolean;
};

export function getStatementFlow(
  statements: readonly Statement[],
  index: number,
  flow: Flow,
  setting: ListSetting,
): Flow {
  const isInBackground = Boolean(statements[index]?.background);
  // `set -e` does not hold in a command whose result is tested.
  const isTested = flow.isTolerated || flow.isChained || flow.isCaptured;
  const endsShell = !isInBackground && !isTested && (setting.exitsOnError || passesCodeOn(statements[index + 1]));
  if (endsShell) return withFinal(flow, true);
  if (index === statements.length - 1 && !isInBackground) return flow;
  const isSilenced = setting.isTopLevel && SUCCESSES.has(commandText(statements.at(-1)?.command));
  return isSilenced ? { ...flow, isFinal: false, isTolerated: true, isSilenced } : withFinal(flow, false);
}

const passesCodeOn = (statement: Statement | undefined): boolean =>
  statement?.command.type === 'Command' &&
  statement.command.name?.value.startsWith('exit') === true &&
  /^exit( "?\$\?"?)?$/.test(commandText(statement.command));

export function getChainFlows({ commands, operators }: AndOr, flow: Flow): Flow[] {
  const lastOr = operators.lastIndexOf('||');
  const failureExit = lastOr < 0 ? undefined : findExitCode(commands.at(-1));
  const isSilenced = SUCCESSES.has(commandText(commands.at(-1))) && operators.indexOf('||') === operators.length - 1;
  let { isConditional } = flow;
  return commands.map((command, index) => {
    const hasFallback = index <= lastOr;
    const own: Flow = hasFallback
      ? {
          ...flow,
          isConditional,
          isFinal: false,
          failureExit,
          isTolerated: flow.isTolerated || !failureExit,
          isSilenced,
          isChained: true,
        }
      : { ...flow, isConditional, isChained: flow.isChained || index < operators.length || undefined };
    isConditional ||= operators[index] === '||' || isQuestion(command);
    return own;
  });
}

function isQuestion(node: SyntaxNode | undefined): boolean {
  if (node?.type === 'Pipeline') return node.prefixes.length > 0 || isQuestion(node.commands.at(-1));
  return node?.type !== 'Command' || QUESTIONS.has(node.name?.value ?? '');
}

/** The code in `exit 2` or `{ ...; exit 2; }`. */
function findExitCode(node: SyntaxNode | undefined): number | undefined {
  if (node?.type === 'BraceGroup') return findExitCode(node.body.commands.at(-1)?.command);
  return Number(/^exit (\d+)$/.exec(commandText(node))?.[1]) || undefined;
}

export const isNegated = ({ prefixes }: Pipeline): boolean => prefixes.some((prefix) => prefix.type === 'Negation');

export function getPipelineFlows(pipeline: Pipeline, flow: Flow, hasPipefail: boolean): Flow[] {
  const { commands } = pipeline;
  const outer = isNegated(pipeline) ? asTest(flow) : flow;
  const feeder = commands[0]?.type === 'Command' ? commands[0].name?.value : undefined;
  return commands.map((_, index) => {
    const fed = index > 0 ? { ...outer, feeder } : outer;
    if (index === commands.length - 1) return fed;
    return hasPipefail ? { ...fed, isCaptured: true } : asCaptured(fed);
  });
}
