import { removeTerminalEscapes } from '../runtime/text.ts';
import { MAX_FILES_WITHOUT_GIT } from './fingerprint.ts';
import type { Decision, FailedCommand, StopCheck } from './turn.ts';

/** Claude Code passes on 10,000 characters of a hook's output. */
const CLAUDE_LIMITS = { lines: 150, characters: 8000 };
const PERSON_LIMITS = { lines: 8, characters: 800 };
const MAX_LINE = 500;
const MAX_COMMAND = 200;

/**
 * The hook's answer. It blocks with JSON, because Claude Code ignores exit 2 on Stop when the text says "no such file".
 * `reason` goes to Claude and `systemMessage` to the person.
 */
export function describeDecision(check: StopCheck, decision: Decision): object | undefined {
  const command = `\`${shorten(check.command, MAX_COMMAND)}\``;
  const tell = (...lines: string[]) => ({ systemMessage: `check-on-stop: ${lines.join('\n').trimEnd()}` });
  switch (decision.kind) {
    case 'end':
      return undefined;
    case 'send-back': {
      const { failure, retry } = decision;
      const reason = [
        `${command} failed (${describeExit(failure)}). Fix the cause before you finish (retry ${retry} of ${check.maxRetries}).`,
        'If your changes did not cause it, or you need the user to decide, change nothing and say so.',
        '',
        takeEnd(failure.output, CLAUDE_LIMITS) || 'It printed nothing.',
      ];
      return { decision: 'block', reason: reason.join('\n') };
    }
    case 'give-up': {
      const { maxRetries } = check;
      const state =
        maxRetries === 0 ? 'fails' : `still fails after ${maxRetries} ${maxRetries === 1 ? 'retry' : 'retries'}`;
      return tell(
        `${command} ${state} (${describeExit(decision.failure)}).`,
        takeEnd(decision.failure.output, PERSON_LIMITS),
      );
    }
    case 'left-failing':
      return tell(`${command} failed, and Claude stopped without changing a file, so it was not run again.`);
    case 'timed-out':
      return tell(`${command} was stopped after ${check.timeoutSeconds} s, so this turn is unchecked.`);
    case 'cannot-run':
      return tell(`${command} cannot run here, so nothing is checked.`, takeEnd(decision.output, PERSON_LIMITS));
    case 'too-many-files':
      return tell(
        `nothing is checked, because git does not list this folder and it has over ${MAX_FILES_WITHOUT_GIT} files.`,
      );
  }
}

const describeExit = ({ code, signal }: FailedCommand): string => signal ?? `exit code ${code}`;

const shorten = (text: string, limit: number): string =>
  text.length > limit ? `${text.slice(0, limit).replace(/[\ud800-\udbff]$/, '')}…` : text;

function takeEnd(output: string, limits: { readonly lines: number; readonly characters: number }): string {
  const lines = removeTerminalEscapes(output.trimEnd())
    .split('\n')
    .map((line) => shorten(line, MAX_LINE));
  let room = limits.characters;
  const kept: string[] = [];
  for (const line of lines.slice(-limits.lines).reverse()) {
    room -= line.length + 1;
    if (room < 0) break;
    kept.unshift(line);
  }
  return [...(kept.length < lines.length ? ['…'] : []), ...kept].join('\n').replace(/^\n+/, '');
}
