// The cases in `.claude/hookrack.json`.
import { getProjectFilePath, readHookrackFile } from '../../audit/hookrack-file.ts';
import { resolveEventName } from '../../changes/select.ts';
import type { Inventory } from '../../claude/model.ts';
import type { EventInput } from '../../claude/payload.ts';
import { checkSituation, requireUsedByEvent } from '../../claude/possible-input.ts';
import { EXPECTED_VERDICTS, type ExpectedVerdict } from '../../claude/verdict.ts';
import { nodeValue } from '../../json/document.ts';
import { Failure } from '../../system/failure.ts';
import { asString, isObject, type Json } from '../../system/json.ts';
import { shortPath } from '../../system/paths.ts';
import { formatSuggestion } from '../../system/suggestions.ts';
import { findConsentReason } from './consent.ts';
import { type EventResult, type EventTest, prepareEventTest } from './event-test.ts';
import type { RunOptions } from './run-process.ts';
import type { TestSubject } from './subject.ts';

export type TestCase = EventInput & {
  readonly name?: string;
  readonly event: string;
  readonly expect: ExpectedVerdict;
  readonly line: number;
};

export type PreparedCase = { readonly testCase: TestCase; readonly test: EventTest };
export type CaseResult = PreparedCase & { readonly result: EventResult; readonly hasPassed: boolean };

export type CaseSuite = {
  readonly cases: readonly PreparedCase[];
  /** Each hook that some case runs. */
  readonly subjects: readonly TestSubject[];
  /** If set, the person must agree before the cases are run, for the reason that it gives. */
  readonly consent?: string;
};

const FIELDS = ['name', 'event', 'tool', 'command', 'file', 'value', 'expect'];
const EXAMPLE = '{ "version": 1, "cases": [{ "event": "PreToolUse", "command": "git push -f", "expect": "block" }] }';

/** Runs and writes nothing. With `scope`, the hooks of other scopes are left out. */
export function prepareCases(inventory: Inventory, scope?: string): CaseSuite {
  const cases = loadCases(inventory).map((testCase) => {
    const { event, tool, command, file, value } = testCase;
    return { testCase, test: prepareEventTest(inventory, event, { tool, command, file, value }, scope) };
  });
  const byHook = new Map(cases.flatMap(({ test }) => test.subjects.map((subject) => [subject.hook, subject] as const)));
  const subjects = [...byHook.values()];
  return { cases, subjects, consent: findConsentReason(inventory, subjects) };
}

/** Run the cases one after another, as a hook may keep state between its runs. */
export async function runCase({ testCase, test }: PreparedCase, options?: RunOptions): Promise<CaseResult> {
  const result = await test.run(options);
  return { testCase, test, result, hasPassed: result.verdict === testCase.expect };
}

/** Refuses a file without cases, and any malformed case: either would pass and prove nothing. */
function loadCases(inventory: Inventory): TestCase[] {
  const { path, document, cases, problem } = readHookrackFile(inventory, getProjectFilePath(inventory.host));
  const name = shortPath(inventory.host, path);
  if (problem) throw new Failure('hookrack-file', `${name} cannot be used, because ${problem.clause}.`);
  if (!document || cases.length === 0)
    throw new Failure('hookrack-file', `There are no cases in ${name}. Start with: ${EXAMPLE}`);
  return cases.map((node) => {
    const { line } = document.positionAt(node.offset);
    try {
      return { ...parseCase(nodeValue(node)), line };
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      throw new Failure('hookrack-file', `${name}:${line}: ${error.message}`);
    }
  });
}

function parseCase(value: Json): Omit<TestCase, 'line'> {
  const refuse = (message: string) => new Failure('hookrack-file', message);
  if (!isObject(value)) throw refuse('A case must be an object.');
  for (const [key, field] of Object.entries(value)) {
    if (!FIELDS.includes(key)) throw refuse(`A case has no field "${key}".${formatSuggestion(key, FIELDS)}`);
    if (typeof field !== 'string') throw refuse(`"${key}" must be a string.`);
  }
  const [name, eventName, tool, command, file, subject] = FIELDS.map((key) => asString(value[key]));
  const expect = EXPECTED_VERDICTS.find((verdict) => verdict === value.expect);
  if (!expect) throw refuse('"expect" must be "allow", "block" or "ask".');
  if (eventName === undefined) throw refuse('A case needs an "event".');
  const event = resolveEventName(eventName);
  const eventInput = checkSituation(event, { tool, command, file, value: subject });
  requireUsedByEvent(event, eventInput);
  return { name, event, ...eventInput, expect };
}
