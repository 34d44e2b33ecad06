// A test of one hook.

import fs from 'node:fs';
import { nativeShellTool } from '../../catalogue/handlers.ts';
import type { SelfTest, TestSetup } from '../../catalogue/template.ts';
import { describeFiring } from '../../claude/explain.ts';
import { describeFiringReason } from '../../claude/firing-reasons.ts';
import { createMatchingInput } from '../../claude/matching-sample.ts';
import { type Inventory, isLive } from '../../claude/model.ts';
import { evaluateTrigger } from '../../claude/selection.ts';
import { attempt } from '../../system/files.ts';
import type { Host } from '../../system/host.ts';
import { asString, isObject, type JsonObject } from '../../system/json.ts';
import { shortPath } from '../../system/paths.ts';
import { findConsentReason } from './consent.ts';
import { maskOutput } from './output-mask.ts';
import { describeEvent, listPreviewRows, type PreviewRow } from './preview.ts';
import type { Sentence, TestResult } from './result.ts';
import type { RunOptions } from './run-process.ts';
import { createRunner, getTestSetup } from './runner.ts';
import { createSample, type TestInput } from './sample.ts';
import { withScratchFiles } from './scratch.ts';
import type { TestSubject, TestSubjects } from './subject.ts';

export type HookTest = {
  readonly subject: TestSubject;
  readonly payload: JsonObject;
  /** What would be run or sent, with secrets masked. */
  readonly preview: readonly PreviewRow[];
  readonly notes: readonly string[];
  /** Whether Claude Code would run it on this input. A test runs it either way. */
  readonly wouldFire: boolean;
  /** If set, the person must agree before `run` is called, for the reason that it gives. */
  readonly consent?: string;
  /** Only for a template that tests itself: why the person may have seen nothing although it passed. */
  readonly causesWhenUnseen?: readonly string[];
  /** Undefined for a handler that needs a model or an MCP server, which is only shown. */
  readonly run?: (options?: RunOptions) => Promise<TestResult>;
};

/** What a shell exits with when a program is not executable, or not there. */
const CANNOT_START_CODES = new Set<TestResult['exitCode']>([126, 127]);
const COMPLAINS_OF_ABSENCE =
  /no such file|no files|not found|not exist|ENOENT|(could ?not|cannot|can't) (open|find|read)/i;

/** Runs and writes nothing. What `input` leaves out is chosen to suit the hook. */
export function prepareHookTest(inventory: Inventory, subjects: TestSubjects, input: TestInput = {}): HookTest {
  const hasOwnEvent = Object.values(input).some((value) => value !== undefined);
  const setup = getTestSetup(subjects[0], hasOwnEvent);
  const wanted: TestInput = setup.eventInput ?? input;
  const runner = createRunner(inventory, chooseHandler(inventory.host, subjects, wanted), setup);
  const { subject, host, run } = runner;
  const { event, fields } = subject;
  const { payload, transcript } = createSample(host, event, { ...wanted, ...createMatchingInput(subject, wanted) });
  const { wouldFire, note } = checkFiring(inventory, subject, payload);
  const eventRows = setup.selfTest ? [] : [{ label: 'event', text: describeEvent(event, payload) }];
  const test = {
    subject,
    payload,
    wouldFire: wouldFire || setup.selfTest !== undefined,
    preview: [...eventRows, ...listPreviewRows(event, fields, payload)],
    notes: [note, subject.note, setup.note].flatMap((text) => text ?? []),
  };
  if (!run) return test;

  const runAndExplain = async (options?: RunOptions): Promise<TestResult> => {
    const result = await run(payload, options);
    if (setup.selfTest) return judgeSelfTest(setup.selfTest, result);
    const logged = readLogged(setup).map((text) => ({ text: maskOutput(inventory, subject.hook, text) }));
    const causes = setup.scratch ? [] : blameAbsentFile(inventory, event, payload, result);
    return { ...result, sentences: [...logged, ...result.sentences, ...causes] };
  };
  return {
    ...test,
    consent: findConsentReason(inventory, [subject]),
    causesWhenUnseen: setup.selfTest?.troubleshoot(host),
    run: (options) => withScratchFiles([transcript, ...runner.scratchFiles], () => runAndExplain(options)),
  };
}

/** Of a template's handlers, the one for the event and tool of the input. */
function chooseHandler(host: Host, subjects: TestSubjects, { payload, tool, file }: TestInput): TestSubject {
  const wantedTool = tool ?? asString(payload?.tool_name) ?? (file === undefined ? nativeShellTool(host) : 'Write');
  const wantedEvent = payload?.hook_event_name ?? subjects[0].event;
  const candidates = subjects.filter(({ event }) => event === wantedEvent);
  const takesTool = ({ matcher }: TestSubject) => asString(matcher)?.split('|').includes(wantedTool);
  return candidates.find(takesTool) ?? candidates[0] ?? subjects[0];
}

function checkFiring(inventory: Inventory, subject: TestSubject, payload: JsonObject) {
  const { hook } = subject;
  const { verdict, reason } = evaluateTrigger(inventory.host, subject, payload);
  if (hook && !isLive(hook))
    return { wouldFire: hook.status === 'conditional' && verdict !== 'no', note: describeFiring(inventory, hook) };
  if (verdict === 'no')
    return {
      wouldFire: false,
      note: `Claude Code would not run it on this occasion: ${describeFiringReason(inventory.host, reason)}.`,
    };
  return { wouldFire: true, note: undefined };
}

function judgeSelfTest({ successMessage, failureMessage }: SelfTest, result: TestResult): TestResult {
  if (result.exitCode === 0)
    return { ...result, effect: 'proceeds', verdict: 'allow', hasFailed: false, sentences: [{ text: successMessage }] };
  return { ...result, effect: 'error', verdict: 'fail', hasFailed: true, sentences: [{ text: failureMessage }] };
}

/** What the hook wrote to its temporary file. */
function readLogged({ scratch }: TestSetup): string[] {
  const written = scratch && !scratch.text && attempt(() => fs.readFileSync(scratch.path, 'utf8'));
  return written ? [`It logged: ${written.trim()}`] : [];
}

/** A test never writes to the project, so the payload's file may be missing, and make a correct hook fail. */
function blameAbsentFile({ files, host }: Inventory, event: string, payload: JsonObject, run: TestResult): Sentence[] {
  const input = isObject(payload.tool_input) ? payload.tool_input : payload;
  const file = asString(input.file_path ?? input.notebook_path);
  if (!file || files.kind(file) || CANNOT_START_CODES.has(run.exitCode)) return [];
  // Before a call, exit 2 is a guard's answer.
  const hasExitedBadly = Boolean(run.exitCode) && (run.exitCode !== 2 || event.startsWith('Post'));
  if (!hasExitedBadly && !COMPLAINS_OF_ABSENCE.test(run.stdout + run.stderr)) return [];
  const text = `The payload names ${shortPath(host, file)}, which does not exist; that may be the cause.`;
  return [{ text: `${text} Try it on a file of yours.` }];
}
