import { FailureWithSteps, type NextStep, type StepAction } from '../audit/next-step.ts';
import { quoteForShell } from '../scripts/shell/quote.ts';
import { Failure } from '../system/failure.ts';
import type { Layout } from './layout.ts';

/** Sentences, and what can be done next. */
export type Wording = { readonly text: string; readonly steps: readonly NextStep[]; readonly flagAdvice?: string };

export const say = (text: string, ...steps: NextStep[]): Wording => ({ text, steps });

/** More ids than this make a command line unreadable. */
const MAX_IDS = 8;

function formatIds(ids: readonly string[]): readonly string[] {
  if (ids.length === 0) return ['ID'];
  return ids.length > MAX_IDS ? ['ID...'] : ids;
}

const formatOption = (flag: string, value: string | undefined): string[] =>
  value === undefined ? [] : [flag, quoteForShell(value)];

function listArguments(step: StepAction): string[] {
  switch (step.kind) {
    case 'remove':
    case 'disable':
    case 'enable':
    case 'test':
    case 'show':
    case 'runs':
      return [step.kind, ...formatIds(step.ids)];
    case 'move':
    case 'copy':
      return [step.kind, ...formatIds(step.ids), '--to', step.to, ...(step.recursive ? ['--recursive'] : [])];
    case 'enable-all':
      return ['enable', '--all'];
    case 'import':
      return ['import', '-'];
    case 'install':
      return [
        'install',
        step.template,
        ...formatOption('--scope', step.scope),
        ...formatOption('--set', step.set),
        ...(step.force ? ['--force'] : []),
      ];
    case 'fix':
      return [
        'audit',
        '--fix',
        ...formatOption('--keep', step.keep),
        ...formatOption('--scope', step.scope),
        ...(step.ignore ?? []).flatMap((code) => formatOption('--ignore', code)),
        ...(step.recursive ? ['--recursive'] : []),
      ];
    case 'undo':
      return step.entry ? ['undo', step.entry] : ['undo'];
    case 'recover':
      return step.way ? ['recover', `--${step.way}`] : ['recover'];
    default:
      return [step.kind];
  }
}

/** A step as a command line, in backticks. */
export const nameStepAsCommand = (step: StepAction): string => `\`hookrack ${listArguments(step).join(' ')}\``;

/** One paragraph, with each step named as the interface takes it. */
export function joinWithSteps(
  { text, steps, flagAdvice }: Wording,
  { nameStep, hasFlags }: Pick<Layout, 'nameStep' | 'hasFlags'>,
): string {
  const sentences = steps.map((step) => `${step.label}: ${nameStep(step, 'instruction')}.`);
  return [text, ...sentences, hasFlags && flagAdvice].filter(Boolean).join(' ');
}

/** The same with commands, for JSON and for the commands' errors. */
export const joinWithCommands = (wording: Wording): string =>
  joinWithSteps(wording, { nameStep: nameStepAsCommand, hasFlags: true });

export const describeFailure = (error: Error): Wording => ({
  text: error.message,
  steps: error instanceof FailureWithSteps ? error.steps : [],
  flagAdvice: error instanceof Failure ? error.flagAdvice : undefined,
});
