import { findEvent } from '../../../claude/events.ts';
import { AFTER_TOOL_EVENTS, REASON_GOES_TO_CLAUDE } from '../../../claude/output/event-groups.ts';
import type { Output, ScriptFacts, Site } from '../../../scripts/facts.ts';
import type { Process } from '../../../scripts/processes.ts';
import { classifyCheck } from '../../../scripts/programs/checks.ts';
import { looksLikeJson, showSymbolic, splitAtHoles } from '../../../scripts/symbolic.ts';
import { type CommandHook, describeSite, eachCommand, findFirst } from '../../commands/command-hook.ts';
import { isFullySeen, isSameLine } from '../../commands/fact-queries.ts';
import { isInBackground } from '../../commands/failure-effects.ts';
import { isVerdict } from '../../commands/refusals.ts';
import {
  followStream,
  getHookResponses,
  getOutputs,
  interpretSample,
  listSamples,
  mayPrintJson,
  type ProcessExit,
} from '../../commands/responses.ts';
import type { Rule } from '../../finding.ts';

export const reasonOnStdout: Rule = {
  code: 'reason-on-stdout',
  severities: ['warning'],
  summary: 'The reason for exit 2 goes to stdout or to a file, so that Claude reads only "No stderr output"',
  check: eachCommand((command) => {
    const { hook, processes } = command;
    const isHeard = AFTER_TOOL_EVENTS.has(hook.event) || findEvent(hook.event)?.blocks !== undefined;
    if (!isHeard || isInBackground(hook)) return undefined;
    const blocks = getHookResponses(processes).endings.filter(({ exit }) => exit.code === 2);
    if (blocks.length === 0) return undefined;
    const reader =
      AFTER_TOOL_EVENTS.has(hook.event) || REASON_GOES_TO_CLAUDE.has(hook.event) ? 'Claude reads' : 'you see';
    const site = findFirst(blocks, (ending) => findReasonOnStdout(command, ending));
    if (site) {
      return {
        severity: 'warning',
        message: `${describeSite(command, site)} prints the reason for exit 2 to stdout, but ${reader} only stderr.`,
        advice: 'Print it to stderr: with `>&2`, `file=sys.stderr` or `console.error`.',
      };
    }
    const discarded = findDiscardedReason(command, blocks);
    return (
      discarded && {
        severity: 'warning',
        message: `${describeSite(command, discarded)} prints the reason for exit 2, but to a file, or while stderr is redirected, so ${reader} no reason.`,
        advice: 'Leave stderr as it is, without `2>`, and print the reason there.',
      }
    );
  }),
};

/** `guard.py 2>/dev/null` */
function findDiscardedReason({ processes }: CommandHook, blocks: readonly ProcessExit[]): Site | undefined {
  if (getHookResponses(processes).stderr.length > 0 || mayPrintJson(processes)) return undefined;
  return (
    findReasonInFile(processes, blocks) ??
    findFirst(
      blocks.filter(({ process }) => followStream(process, 'stderr') === 'elsewhere'),
      (ending) => getOutputs(ending, ending.exit.printedInBranch).find(({ stream }) => stream === 'stderr'),
    )
  );
}

/** After `exec 2>>log` or `sys.stderr = open(...)`. */
function findReasonInFile(processes: readonly Process[], blocks: readonly ProcessExit[]): Site | undefined {
  if (!isFullySeen(processes)) return undefined;
  return findFirst(blocks, ({ process, exit }) =>
    process.facts.written.find(
      ({ file, line, texts }) =>
        file === exit.file && [0, 1].includes(exit.line - line) && texts.some((text) => isVerdict(showSymbolic(text))),
    ),
  );
}

function findReasonOnStdout({ hook }: CommandHook, ending: ProcessExit): Site | undefined {
  const { process, exit } = ending;
  const isOn = (stream: string) => (output: Output) => followStream(process, output.stream) === stream;
  const outputs = getOutputs(ending, exit.printedInBranch);
  // JSON that blocks brings its own reason.
  const givesReason = (output: Output) =>
    listSamples({ process, output }).some(
      (sample) =>
        sample.isOpen ||
        interpretSample(hook.event, sample).remarks.some(
          (remark) => 'text' in remark && remark.kind !== 'shown' && remark.text,
        ),
    );
  const all = getOutputs(ending, exit.printed);
  if (outputs.some(isOn('stderr')) || all.filter(isOn('stdout')).some(givesReason)) return undefined;
  if (mayLogToStderr(process.facts)) return undefined;
  const isMessage = (output: Output) =>
    output.texts.every((text) =>
      looksLikeJson(text)
        ? listSamples({ process, output }).length > 0
        : /\p{L}{2}/u.test(splitAtHoles(text).join(' ')),
    );
  return (
    findFirstLine(outputs.filter(isOn('stdout')).filter(isMessage)) ??
    (all.some(isOn('stderr')) ? undefined : findCheckOnStdout(ending))
  );
}

/** What these libraries print is not followed. It goes to stderr, unless they are given a file. */
const LOGGERS = /^(logging|loguru|structlog)\b/;

const mayLogToStderr = ({ loads, files }: ScriptFacts): boolean =>
  loads.some(({ name }) => LOGGERS.test(name)) && !files.some(({ access }) => access === 'write');

/** Where the reason starts. Outside any branch, earlier lines may only report progress. */
function findFirstLine(messages: readonly Output[]): Output | undefined {
  const last = messages.at(-1);
  const together = messages.filter(({ branch }) => branch === last?.branch);
  const verdict = together.find(({ texts }) => texts.some((text) => isVerdict(showSymbolic(text))));
  return verdict ?? (last?.guard ? together[0] : last);
}

/** `eslint || exit 2` */
function findCheckOnStdout({ process, exit }: ProcessExit): Site | undefined {
  return process.facts.starts.find((start) => {
    const { flow } = start;
    const check = flow.failureExit === 2 && isSameLine(start, exit) && classifyCheck(start);
    if (!check || followStream(process, flow.redirects?.stdout ?? 'stdout') !== 'stdout') return false;
    return check.reportsOnStdout || flow.redirects?.stderr === 'stdout';
  });
}
