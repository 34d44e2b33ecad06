// Built into dist/scan-thread.cjs: a helper thread of scan-pool.ts.
import { workerData } from 'node:worker_threads';
import { finishSteps } from '../steps.ts';
import { createIfRules } from '../transcripts/if-rules.ts';
import { RECORDS_PER_BLOCK } from './block.ts';
import type { RecordKind } from './kinds.ts';
import { Records } from './records.ts';
import { runScanJob, type ScanResult } from './scan-file.ts';
import { BATCHES_SENT, type Batch, type HelperSetup, NEXT_JOB } from './scan-pool.ts';

const { place, ruleTexts, jobs, counters, port } = workerData as HelperSetup;
const context = { place, rules: createIfRules(place, ruleTexts) };
const takeJob = () => jobs[Atomics.add(counters, NEXT_JOB, 1)];

let job = takeJob();
while (job) {
  const records = new Records();
  const results = new Map<number, ScanResult | undefined>();
  for (; job && records.count() < RECORDS_PER_BLOCK; job = takeJob()) {
    results.set(job.index, finishSteps(runScanJob(context, job, records.createSink(job.index))));
  }
  const { kinds } = records.kinds;
  const blocks = [...records.readBlocks()].map(({ kind, bytes }) => ({ kind: kinds[kind] as RecordKind, bytes }));
  port.postMessage({ results, blocks: blocks.reverse() } satisfies Batch);
  Atomics.add(counters, BATCHES_SENT, 1);
  Atomics.notify(counters, BATCHES_SENT);
}
