// Nothing here is made visible: callers pass what they show through `visible`.
import fs from 'node:fs';
import path from 'node:path';
import { causesWhenUnseen } from '../../templates/notify/causes.ts';
import { unique } from '../base/collections.ts';
import { Failure } from '../base/failure.ts';
import { attempt } from '../base/files.ts';
import { asText, isObject, type Json, type JsonObject, textOf } from '../base/json.ts';
import { projectDirectoryOf } from '../claude/command.ts';
import { HANDLER_TYPES } from '../claude/events.ts';
import { describeFiring } from '../claude/explain.ts';
import { type Launch, launchOf } from '../claude/launch.ts';
import { type Hook, type Inventory, isLive } from '../claude/model.ts';
import { type Effect, interpretRun } from '../claude/outcome.ts';
import { type Situation, samplePayload } from '../claude/payload.ts';
import { selects } from '../claude/selection.ts';
import { foreignVariable } from '../claude/status.ts';
import { suitingSituation } from '../claude/suiting.ts';
import { MASK } from '../document/mask.ts';
import { type RunOptions, runProcess, type TimedRun } from './run-process.ts';
import { consentReason } from './test-consent.ts';
import { occasionText, previewRows, type Row } from './test-preview.ts';
import { type Scratch, type Subject, stagingOf, subjectNamed } from './test-subject.ts';

/** An occasion to imagine, or a whole payload. What is left out is chosen to suit the hook. */
export type TestRequest = Situation & { readonly payload?: JsonObject };

export type HookTest = {
  /** Undefined for a template that is not installed. */
  readonly hook?: Hook;
  readonly event: string;
  readonly payload: JsonObject;
  /** What would be run or sent, with secrets masked. */
  readonly preview: readonly Row[];
  readonly notes: readonly string[];
  /** If set, the person must agree before `run` is called, for the reason in this sentence. */
  readonly consent?: string;
  /** Only for notify's own test: why a notification that was accepted may not have been seen. */
  readonly causesWhenUnseen?: readonly string[];
  /** Undefined unless the handler is a command: the other types are only shown. */
  readonly run?: (options?: RunOptions) => Promise<TestResult>;
};

export type TestResult = TimedRun & {
  readonly effect: Effect;
  /** What Claude Code would make of the run. */
  readonly sentences: readonly string[];
};

/** Works out a test of the hook with this id, or of this template. Runs and writes nothing. */
export function prepareTest(inventory: Inventory, name: string, request: TestRequest = {}): HookTest {
  const subject = subjectNamed(inventory, name, textOf(request.payload?.hook_event_name));
  const { hook, event, use } = subject;
  const isAsked = Object.values(request).some((value) => value !== undefined);
  const {
    scratch,
    note,
    isSelfTest,
    situation = request,
    fields: staged = subject.fields,
  } = stagingOf(inventory, subject, isAsked);
  // A handler that lacks its type is tried all the same, since its author wants to know whether the command works.
  const type = HANDLER_TYPES.find((known) => known === staged.type) ?? 'command';
  if (type === 'command' && typeof staged.command !== 'string')
    throw new Failure(
      'not-runnable',
      `That hook has no command to run. ${hook ? describeFiring(inventory, hook) : ''}`,
    );
  const fields = { ...staged, type };
  // The variable would be empty, which could point the command at the wrong files.
  const refusal = foreignVariable(fields, hook?.scope);
  if (refusal) throw new Failure('not-runnable', `Claude Code refuses to run that hook: ${refusal}.`);
  const host = {
    ...inventory.host,
    directory: hook ? projectDirectoryOf(inventory, hook.source) : inventory.host.directory,
    env: { ...inventory.host.env, ...variablesOf(inventory.settings.env) },
  };
  const sample = samplePayload(event, suitingSituation(subject, situation), { ...host, env: inventory.host.env });
  const payload = request.payload ? { ...commonPart(sample), ...request.payload } : sample;
  const shown = {
    hook,
    event,
    payload,
    preview: [
      ...(isSelfTest ? [] : [{ label: 'event', text: occasionText(event, payload) }]),
      ...previewRows(event, fields, payload),
    ],
    notes: [standingNote(inventory, subject, payload), note].flatMap((text) => text ?? []),
  };
  if (type !== 'command') return shown;
  const pluginRoot = hook?.scope === 'skill' ? path.dirname(hook.path) : hook?.source.plugin?.root;
  const launch = launchOf(event, fields, { host, pluginRoot });
  return {
    ...shown,
    consent: consentReason(inventory, hook),
    causesWhenUnseen: isSelfTest && use ? causesWhenUnseen(host, use.options) : undefined,
    async run(options) {
      const { written, ...run } = await runWithScratch(launch, payload, scratch, options);
      const { effect, sentences } = isSelfTest ? selfTestOutcome(run) : interpretRun(event, fields, run);
      const mask = secretMask(inventory);
      const told = [...(written ? [`It logged: ${written.trim()}`] : []), ...sentences];
      return { ...run, stdout: mask(run.stdout), stderr: mask(run.stderr), effect, sentences: told.map(mask) };
    },
  };
}

const commonPart = ({ session_id, transcript_path, cwd, hook_event_name }: JsonObject): JsonObject => ({
  session_id,
  transcript_path,
  cwd,
  hook_event_name,
});

function standingNote(inventory: Inventory, subject: Subject, payload: JsonObject): string | undefined {
  const { hook, use } = subject;
  if (hook && !isLive(hook)) return describeFiring(inventory, hook);
  const { verdict, reason } = selects(inventory.host, subject, payload);
  if (verdict === 'no') return `Claude Code would not run it on this occasion: ${reason}.`;
  return hook ? undefined : `${use?.template.name} is not installed here, so this is the script that hookrack ships.`;
}

const selfTestOutcome = ({ exitCode }: TimedRun): Pick<TestResult, 'effect' | 'sentences'> =>
  exitCode === 0
    ? { effect: 'proceeds', sentences: ['The notification was sent.'] }
    : { effect: 'error', sentences: ['No notification was sent.'] };

async function runWithScratch(
  launch: Launch,
  payload: JsonObject,
  scratch?: Scratch,
  options?: RunOptions,
): Promise<TimedRun & { written?: string }> {
  const input = `${JSON.stringify(payload)}\n`;
  if (!scratch) return runProcess(launch, input, options);
  fs.mkdirSync(path.dirname(scratch.path), { mode: 0o700 });
  try {
    if (scratch.text) fs.writeFileSync(scratch.path, scratch.text);
    const run = await runProcess(launch, input, options);
    return { ...run, written: scratch.text ? undefined : attempt(() => fs.readFileSync(scratch.path, 'utf8')) };
  } finally {
    fs.rmSync(path.dirname(scratch.path), { recursive: true, force: true });
  }
}

const variablesOf = (env: Json | undefined): Record<string, string> =>
  Object.fromEntries(Object.entries(isObject(env) ? env : {}).map(([name, value]) => [name, asText(value)]));

/** Hides the `env` values of every settings file. Switches such as `1` and `true` are no secret, and occur everywhere. */
function secretMask({ sources }: Inventory): (text: string) => string {
  const values = sources.flatMap(({ settings }) =>
    Object.values(variablesOf(settings.env)).map((value) => value.trim()),
  );
  const secrets = values.filter((value) => value.length > 3 && !/^(true|false)$/.test(value));
  const spellings = unique(secrets.flatMap((value) => [value, JSON.stringify(value).slice(1, -1)]));
  spellings.sort((a, b) => b.length - a.length);
  return (text) => spellings.reduce((masked, secret) => masked.replaceAll(secret, MASK), text);
}
