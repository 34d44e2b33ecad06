import { prepareCases, runCase } from '../../app/testing/cases.ts';
import type { Inventory } from '../../claude/model.ts';
import { BLANK, span } from '../../present/line.ts';
import { presentCase, presentCaseTotals, presentSubjects } from '../../present/testing/event-test.ts';
import { pluralize } from '../../system/text.ts';
import type { CliSession, ExitCode } from '../command.ts';
import { layout, print, printJson } from '../output.ts';
import { eventTestToJson } from './json.ts';
import { requireConsent, runToEnd } from './run-safely.ts';

export async function testCases(
  session: CliSession,
  inventory: Inventory,
  scope: string | undefined,
): Promise<ExitCode> {
  const { cases, subjects, consent } = prepareCases(inventory, scope);
  const heading = `${pluralize(cases.length, 'case')} would run ${pluralize(subjects.length, 'hook')}.`;
  const preview = [[span(heading)], ...presentSubjects(subjects, layout), BLANK];
  if (session.isDryRun) {
    const planned = cases.map(({ testCase, test }) => ({
      ...testCase,
      ...eventTestToJson(inventory, test, undefined),
    }));
    if (session.isJson) printJson({ ran: false, cases: planned });
    else print([...preview, 'Dry run: nothing was run.']);
    return 0;
  }

  await requireConsent(session, consent, preview);
  const reports: object[] = [];
  let passedCount = 0;
  for (const prepared of cases) {
    const doing = `Running the case at line ${prepared.testCase.line}…`;
    const outcome = await runToEnd((signal) => runCase(prepared, { signal }), doing);
    const { testCase, test, result, hasPassed } = outcome;
    if (hasPassed) passedCount++;
    if (session.isJson) reports.push({ ...testCase, passed: hasPassed, ...eventTestToJson(inventory, test, result) });
    else print(presentCase(outcome, layout));
  }
  if (session.isJson) printJson({ ran: true, passed: passedCount, missed: cases.length - passedCount, cases: reports });
  else print([BLANK, presentCaseTotals(passedCount, cases.length)]);
  return passedCount === cases.length ? 0 : 1;
}
