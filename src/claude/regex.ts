import vm from 'node:vm';
import { attempt } from '../system/files.ts';

const TIME_LIMIT_MS = 100;
/** After this many time out, risky patterns are no longer tried, so that a file full of them is quick too. */
const MAX_TIMEOUTS = 4;
const MAX_TRIES = 3;
let timeouts = 0;

/** Undefined where the pattern takes too long to say. */
export type BoundedRegex = (subjects: readonly string[]) => readonly boolean[] | undefined;

/** A regex from a settings file, which cannot hang the process. Undefined if it is invalid. */
export function compileBoundedRegex(pattern: string): BoundedRegex | undefined {
  const regex = attempt(() => new RegExp(pattern));
  if (!regex) return undefined;
  const run = (subjects: readonly string[]) => subjects.map((subject) => regex.test(subject));
  let hasTimedOut = false;
  return (subjects) => {
    if (!isRisky(pattern) && subjects.every((subject) => subject.length < 200)) return run(subjects);
    if (hasTimedOut || timeouts >= MAX_TIMEOUTS) return undefined;
    const results = tryInTime(() => run(subjects));
    if (results) return results;
    hasTimedOut = true;
    timeouts++;
    return undefined;
  };
}

/** On a busy machine the time may pass while other processes run. That says nothing about the pattern. */
function tryInTime<Value>(action: () => Value, triesLeft = MAX_TRIES): Value | undefined {
  const before = process.cpuUsage();
  const result = attempt(() => runWithTimeLimit(action));
  if (result !== undefined || triesLeft === 1) return result;
  const wasStalled = process.cpuUsage(before).user / 1000 < TIME_LIMIT_MS / 10;
  return wasStalled ? tryInTime(action, triesLeft - 1) : undefined;
}

let sandbox: vm.Context | undefined;

/** Only `vm` can interrupt a running regex. */
function runWithTimeLimit<Value>(action: () => Value): Value {
  sandbox ??= vm.createContext({});
  sandbox.action = action;
  return vm.runInContext('action()', sandbox, { timeout: TIME_LIMIT_MS });
}

/** Backtracking explodes only with a repeated group, or with many choices in a row. */
function isRisky(pattern: string): boolean {
  if (/\)[*+{]/.test(pattern)) return true;
  const branches = pattern.includes('(') ? [pattern] : pattern.split('|');
  return branches.some((branch) => (branch.match(/[*+?{(]/g)?.length ?? 0) > 3);
}
