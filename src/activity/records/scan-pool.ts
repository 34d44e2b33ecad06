// Reads many files with the help of other threads. All take files from one queue, so a thread that starts late, or
// not at all, costs nothing but time.
import path from 'node:path';
import type { MessagePort, Worker } from 'node:worker_threads';
import { mapSteps, type Steps } from '../steps.ts';
import { Block, RECORD_BYTES } from './block.ts';
import type { RecordKind } from './kinds.ts';
import type { Records } from './records.ts';
import { runScanJob, type ScanContext, type ScanJob, type ScanResult } from './scan-file.ts';

const MB = 1024 * 1024;
/** Work is measured in bytes to read. Making a record takes as long as reading this many. */
const BYTES_PER_RECORD = 3000;
/** How much is read before the rest of the work is estimated. */
const SAMPLE_BYTES = 4 * MB;
/** A thread takes about as long to start and warm up as this takes to read. */
const WORK_PER_THREAD = 150 * MB;
/** With less work than this, V8's compiler keeps one core busy throughout. */
const WORK_FOR_LAST_CORE = 900 * MB;
const MAX_HELPER_THREADS = 3;
/** A helper thread keeps a file's records in memory, so larger files are left to this one. */
const MAX_SHARED_JOB_BYTES = 256 * MB;
const WAIT_MS = 10;
/** After this long without a batch, a helper thread is taken to have died. */
const PATIENCE_MS = 20_000;

/** The places in the shared counters. */
export const NEXT_JOB = 0;
export const BATCHES_SENT = 1;

export type HelperSetup = {
  readonly place: ScanContext['place'];
  readonly ruleTexts: readonly string[];
  readonly jobs: readonly ScanJob[];
  readonly counters: Int32Array;
  readonly port: MessagePort;
};

/** Results are by the file's index. */
export type Batch = {
  readonly results: ReadonlyMap<number, ScanResult | undefined>;
  readonly blocks: readonly { readonly kind: RecordKind; readonly bytes: Uint8Array }[];
};

const countBytes = ({ file, start }: ScanJob): number => file.size - start;

/** Adds the files' records. Returns the results by the file's index, with undefined for one that cannot be read. */
export function* scanAll(context: ScanContext, jobs: readonly ScanJob[], records: Records): Steps<Batch['results']> {
  const results = new Map<number, ScanResult | undefined>();
  const totalBytes = jobs.reduce((sum, job) => sum + countBytes(job), 0);
  const shared = jobs.filter((job) => countBytes(job) <= MAX_SHARED_JOB_BYTES);
  const helpers = new Helpers(shared);
  const countBefore = records.count();
  let bytesRead = 0;
  const getShare = (bytes: number) => {
    const completesSample = bytesRead < SAMPLE_BYTES && bytesRead + bytes >= SAMPLE_BYTES;
    bytesRead += bytes;
    if (completesSample) {
      const recordsPerByte = (records.count() - countBefore) / bytesRead;
      helpers.start(context, (totalBytes - bytesRead) * (1 + recordsPerByte * BYTES_PER_RECORD));
    }
    return Math.min(1, Math.max(bytesRead / totalBytes, results.size / jobs.length));
  };
  function* run(job: ScanJob): Steps<void> {
    results.set(job.index, yield* mapSteps(runScanJob(context, job, records.createSink(job.index)), getShare));
    helpers.collect(records, results);
  }

  try {
    for (const job of jobs) if (countBytes(job) > MAX_SHARED_JOB_BYTES) yield* run(job);
    for (let job = helpers.takeJob(); job; job = helpers.takeJob()) yield* run(job);
    while (results.size < jobs.length && helpers.waitForBatch()) {
      helpers.collect(records, results);
      yield getShare(0);
    }
    for (const job of shared) if (!results.has(job.index)) yield* run(job);
    return results;
  } finally {
    helpers.stop();
  }
}

class Helpers {
  readonly #jobs: readonly ScanJob[];
  readonly #counters = new Int32Array(new SharedArrayBuffer(8));
  readonly #threads: { readonly worker: Worker; receive(): Batch | undefined }[] = [];
  #batchesReceived = 0;
  #waitedMs = 0;

  constructor(jobs: readonly ScanJob[]) {
    this.#jobs = jobs;
  }

  /** Starts as many threads as pay for themselves. */
  start({ place, rules }: ScanContext, work: number): void {
    const jobs = this.#jobs;
    const jobsLeft = jobs.length - Atomics.load(this.#counters, NEXT_JOB);
    if (work < WORK_PER_THREAD) return;
    // Loaded here, as most runs have little to read.
    const cores = (require('node:os') as typeof import('node:os')).availableParallelism();
    const freeCores = cores - (work < WORK_FOR_LAST_CORE ? 2 : 1);
    const count = Math.min(freeCores, jobsLeft, MAX_HELPER_THREADS, Math.floor(work / WORK_PER_THREAD));
    for (let index = 0; index < count; index++) {
      const threads: typeof import('node:worker_threads') = require('node:worker_threads');
      const { port1, port2: port } = new threads.MessageChannel();
      const workerData: HelperSetup = { place, ruleTexts: rules.texts, jobs, counters: this.#counters, port };
      const options = { workerData, transferList: [port], execArgv: [], stdout: true, stderr: true };
      const worker = new threads.Worker(path.join(__dirname, 'scan-thread.cjs'), options);
      // Whatever it leaves undone is read by this thread, which then meets the same error.
      worker.on('error', () => {}).unref();
      this.#threads.push({ worker, receive: () => threads.receiveMessageOnPort(port1)?.message });
    }
  }

  takeJob(): ScanJob | undefined {
    return this.#jobs[Atomics.add(this.#counters, NEXT_JOB, 1)];
  }

  /** Waits a moment. False once it is no use to wait any longer. */
  waitForBatch(): boolean {
    Atomics.wait(this.#counters, BATCHES_SENT, this.#batchesReceived, WAIT_MS);
    this.#waitedMs += WAIT_MS;
    return this.#waitedMs < PATIENCE_MS;
  }

  collect(records: Records, results: Map<number, ScanResult | undefined>): void {
    for (const { receive } of this.#threads) {
      for (let batch = receive(); batch; batch = receive()) {
        this.#batchesReceived++;
        this.#waitedMs = 0;
        for (const { kind, bytes } of batch.blocks) {
          records.addBlock(kind, new Block(0, bytes.length / RECORD_BYTES, bytes.buffer));
        }
        for (const [index, result] of batch.results) results.set(index, result);
      }
    }
  }

  stop(): void {
    for (const { worker } of this.#threads) void worker.terminate();
  }
}
