// When to run the command, and what follows from its result.
import { asString } from '../../src/system/json.ts';
import type { Payload } from '../runtime/invocation.ts';
import type { TurnRecord } from '../runtime/turn-records.ts';
import { takeFingerprint } from './fingerprint.ts';
import { type CommandResult, runCommand } from './run-command.ts';

export type StopCheck = {
  readonly command: string;
  readonly directory: string;
  readonly maxRetries: number;
  readonly timeoutSeconds: number;
};

export type FailedCommand = Extract<CommandResult, { kind: 'failed' }>;

export type Decision =
  | { readonly kind: 'end' }
  | { readonly kind: 'send-back'; readonly failure: FailedCommand; readonly retry: number }
  | { readonly kind: 'give-up'; readonly failure: FailedCommand }
  /** Claude was sent back, and stopped again without changing a file. */
  | { readonly kind: 'left-failing' }
  | { readonly kind: 'timed-out' }
  | { readonly kind: 'cannot-run'; readonly output: string }
  | { readonly kind: 'too-many-files' };

export const isFailing = ({ kind }: Decision): boolean =>
  kind === 'send-back' || kind === 'give-up' || kind === 'left-failing';

type Outcome = { readonly decision: Decision; readonly record: TurnRecord };

/** Notes the files as the turn finds them, so that the person's own edits between turns cause no check. */
export function recordPrompt({ directory }: StopCheck, record: TurnRecord, payload: Payload): TurnRecord {
  const opened = { ...record, promptId: asString(payload.prompt_id), isTurnOpen: true };
  // A background task's report continues the work of the turn before it, with its changes and its count.
  const isTaskReport = asString(payload.prompt)?.trimStart().startsWith('<task-notification>');
  if (isTaskReport) return opened;
  // After an interruption, or a prompt typed during the turn, what Claude changed is still unchecked.
  const baseline = record.isTurnOpen ? record.baseline : takeFingerprint(directory, record.baseline);
  return { ...opened, retries: 0, baseline };
}

export async function decideAtStop(check: StopCheck, record: TurnRecord): Promise<Outcome> {
  const retries = record.retries ?? 0;
  const fingerprint = takeFingerprint(check.directory, record.baseline);
  if (fingerprint === undefined) return warnOnce({ kind: 'too-many-files' }, record);
  if (fingerprint.content === record.baseline?.content) {
    return endTurn({ kind: retries > 0 ? 'left-failing' : 'end' }, { ...record, baseline: fingerprint });
  }

  const result = await runCommand(check.command, check.directory, check.timeoutSeconds);
  // What the command itself wrote, such as a report, is no change by Claude.
  const checked = { ...record, baseline: takeFingerprint(check.directory, fingerprint) };
  switch (result.kind) {
    case 'passed':
      return endTurn({ kind: 'end' }, { ...checked, hasWarned: false });
    case 'timed-out':
      return endTurn(result, checked);
    case 'cannot-run':
      return warnOnce(result, checked);
    case 'failed': {
      if (retries >= check.maxRetries) return endTurn({ kind: 'give-up', failure: result }, checked);
      const decision = { kind: 'send-back', failure: result, retry: retries + 1 } as const;
      return { decision, record: { ...checked, retries: decision.retry, isTurnOpen: true, hasWarned: false } };
    }
  }
}

const endTurn = (decision: Decision, record: TurnRecord): Outcome => ({
  decision,
  record: { ...record, retries: 0, isTurnOpen: false },
});

/** An install in user scope meets projects that lack the command. Saying so at every turn would be noise. */
const warnOnce = (decision: Decision, record: TurnRecord): Outcome =>
  endTurn(record.hasWarned ? { kind: 'end' } : decision, { ...record, hasWarned: true });
