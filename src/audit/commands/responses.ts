// Finds the exit codes and output that reach Claude Code through a hook's wrappers.
import { type HookOutcome, interpretRun } from '../../claude/outcome.ts';
import type { Exit, Flow, Output, StreamTarget } from '../../scripts/facts.ts';
import type { Process } from '../../scripts/processes.ts';
import { looksLikeJson, REPORT, startsWithHole } from '../../scripts/symbolic.ts';
import { memoizeWeak } from '../../system/collections.ts';
import { getLanguage, isFullySeen, isSameLine } from './fact-queries.ts';
import { type JsonSample, toJsonSamples } from './json-samples.ts';

export type ProcessExit = { readonly process: Process; readonly exit: Exit };
export type ProcessOutput = { readonly process: Process; readonly output: Output };

export type HookResponses = {
  /** The exits whose code is the hook's. */
  readonly endings: readonly ProcessExit[];
  /** The exits whose code a wrapper, a subshell or the script itself drops. */
  readonly lostEndings: readonly ProcessExit[];
  readonly stdout: readonly ProcessOutput[];
  readonly stderr: readonly ProcessOutput[];
};

export const getHookResponses = memoizeWeak((processes: readonly Process[]): HookResponses => {
  const answers = {
    endings: [] as ProcessExit[],
    lostEndings: [] as ProcessExit[],
    stdout: [] as ProcessOutput[],
    stderr: [] as ProcessOutput[],
  };
  for (const process of processes) {
    const isPassed = passesExitCode(process);
    for (const exit of process.facts.exits) {
      const isKept = isPassed && !exit.overriddenBy && (!exit.isInSubshell || passesOnAnyCode(process));
      (isKept ? answers.endings : answers.lostEndings).push({ process, exit });
    }
    for (const output of process.facts.outputs) {
      const destination = followStream(process, output.stream);
      if (destination === 'stdout' || destination === 'stderr') answers[destination].push({ process, output });
    }
  }
  return answers;
});

const passesOnAnyCode = ({ facts }: Process): boolean => facts.exits.some(({ cause }) => cause === 'passed-on');

/** Whether the exit code of a program that `process` starts may become the hook's. */
export const decidesExitCode = (process: Process, { isFinal }: Flow): boolean =>
  (isFinal || passesOnAnyCode(process)) && passesExitCode(process);

export function passesExitCode({ launch, parent }: Process): boolean {
  return !launch || !parent || decidesExitCode(parent, launch.flow);
}

/** Where a stream of this process ends up. */
export function followStream({ launch, parent }: Process, stream: StreamTarget): StreamTarget {
  if (!launch || !parent || (stream !== 'stdout' && stream !== 'stderr')) return stream;
  return followStream(parent, launch.flow.redirects?.[stream] ?? stream);
}

/** The outputs with these indexes in the ending's process. */
export const getOutputs = ({ process }: ProcessExit, indexes: readonly number[]): Output[] =>
  indexes.flatMap((index) => process.facts.outputs[index] ?? []);

/** The exits that may follow an output. */
export function listExitsAfter({ process: { facts }, output }: ProcessOutput): Exit[] {
  const index = facts.outputs.indexOf(output);
  return facts.exits.filter(({ printed }) => printed.includes(index));
}

export const listSamples = ({ process, output }: ProcessOutput): readonly JsonSample[] =>
  toJsonSamples(output, getLanguage(process));

/** What Claude Code makes of a sample, printed by a hook that it waits for and that exits with 0. */
export const interpretSample = (event: string, sample: JsonSample): HookOutcome =>
  interpretRun(event, {}, { exitCode: 0, stdout: sample.forEvent(event), stderr: '', timedOut: false });

/** Whether the hook may end with 2: it says so, its code is worked out at run time, or some of it was not seen. */
export function mayExitTwo(processes: readonly Process[]): boolean {
  const isComputed = ({ code, cause }: Exit) => code === undefined && (cause === 'exit' || cause === 'end');
  return (
    getHookResponses(processes).endings.some(({ exit }) => exit.code === 2 || isComputed(exit)) ||
    !isFullySeen(processes)
  );
}

const isUnknownText = (text: string): boolean => startsWithHole(text) && !text.startsWith(REPORT);

/** `{}` is mostly a default, and as an answer it says nothing. */
const buildsObject = (filter: string): boolean => /\{(?!\})/.test(filter);

/** Whether the hook may answer in JSON. What a tool such as a linter prints is taken not to be that. */
export function mayPrintJson(processes: readonly Process[]): boolean {
  // What a script prints into a variable or a file counts only if something may pass it on.
  const printsAnything = getHookResponses(processes).stdout.length > 0;
  return processes.some((process) => {
    const { outputs, starts } = process.facts;
    if (starts.some(({ name, args }) => name === 'jq' && args.some(buildsObject))) return true;
    if (!printsAnything) return false;
    const isShell = getLanguage(process) === 'shell';
    return outputs.some((output) => {
      const { stream, texts } = output;
      if (stream !== 'stdout') return false;
      const mayBeAnything = !isShell && !starts.some((start) => isSameLine(start, output));
      return texts.some((text) => looksLikeJson(text) || (mayBeAnything && isUnknownText(text.trim())));
    });
  });
}
