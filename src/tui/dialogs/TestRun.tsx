// Closing one of these dialogs ends the hooks and all that they started.
import { once } from 'node:events';
import { useState } from 'react';
import { type CaseResult, type PreparedCase, runCase } from '../../app/testing/cases.ts';
import type { EventTest } from '../../app/testing/event-test.ts';
import type { HookTest } from '../../app/testing/hook-test.ts';
import { stack } from '../../present/blocks.ts';
import type { Layout } from '../../present/layout.ts';
import { span } from '../../present/line.ts';
import { presentCase, presentCaseTotals, presentEventResult } from '../../present/testing/event-test.ts';
import { presentTestResult, presentUnseenCauses } from '../../present/testing/hook-test.ts';
import { useRunning } from '../hooks/use-running.ts';
import { useTerminal } from '../hooks/use-terminal.ts';
import { Pager } from './Pager.tsx';

const MAX_OUTPUT_LINES = 1000;
const RUNNING = [[span('Running… Esc stops it.')]];

export function HookTestRun({ title, test }: { readonly title: string; readonly test: HookTest }) {
  const { run, causesWhenUnseen } = test;
  const { lend } = useTerminal();
  const result = useRunning(async (signal) => {
    if (!causesWhenUnseen) return run?.({ signal });
    // A template's own test speaks to the person as it goes, and may notify through the terminal itself.
    return lend(() => run?.({ signal, sharesStdout: true }).finally(waitForEnter));
  });

  function present(layout: Layout) {
    if (!result) return RUNNING;
    const causes = result.hasFailed ? [] : (causesWhenUnseen ?? []);
    return stack([presentTestResult(test, result, layout, MAX_OUTPUT_LINES), presentUnseenCauses(causes, layout)]);
  }
  return <Pager title={title} present={present} />;
}

export function EventTestRun({ test }: { readonly test: EventTest }) {
  const result = useRunning((signal) => test.run({ signal }));
  const present = (layout: Layout) => (result ? presentEventResult(test, result, layout, MAX_OUTPUT_LINES) : RUNNING);
  return <Pager title={`Test ${test.event}`} present={present} />;
}

export function CasesRun({ cases }: { readonly cases: readonly PreparedCase[] }) {
  const [results, setResults] = useState<readonly CaseResult[]>([]);
  useRunning(async (signal) => {
    for (const prepared of cases) {
      const result = await runCase(prepared, { signal });
      if (signal.aborted) return;
      setResults((earlier) => [...earlier, result]);
    }
  });

  // The total comes first, so that a long list cannot hide it.
  function present(layout: Layout) {
    const passed = results.filter(({ hasPassed }) => hasPassed).length;
    const status = results.length < cases.length ? RUNNING : [presentCaseTotals(passed, cases.length)];
    return stack([status, results.flatMap((result) => presentCase(result, layout))]);
  }
  return <Pager title="Test the project's cases" present={present} />;
}

async function waitForEnter(): Promise<void> {
  process.stdout.write('\nPress Enter to go back. ');
  process.stdin.ref();
  while (process.stdin.read() === null) await once(process.stdin, 'readable');
}
