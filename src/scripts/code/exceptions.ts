import { MAYBE } from '../analysis/conditions.ts';
import { type HandledCode, withHandler } from '../analysis/file-uses.ts';
import { positional, UNKNOWN, union, type Value } from '../analysis/values.ts';
import { callValue } from './calls.ts';
import type { Runtime } from './runtime.ts';

/** `promise.catch(handler)`, which is a `try` around whatever made the promise. */
export function catchRejection(runtime: Runtime, promise: () => Value, handler: () => Value): Value {
  const results: Value[] = [];
  followTry(
    runtime,
    () => results.push(promise()),
    () => results.push(callValue(runtime, handler(), positional(UNKNOWN))),
  );
  return union(...results);
}

/** Follows a body and its handler. What the body needs is optional if the handler lets the process carry on or succeed. */
export function followTry(runtime: Runtime, body: () => void, handler: () => void, otherwise?: () => void): void {
  const { analysis } = runtime;
  const outer = runtime.caught;
  const caught: NonNullable<Runtime['caught']> = [];
  let covered: HandledCode | undefined;
  const runBody = () => {
    runtime.caught = caught;
    covered = withHandler(analysis, body);
    runtime.caught = outer;
    otherwise?.();
  };
  const runHandler = () => {
    const failures = analysis.failureCount;
    analysis.control.assign(analysis.silence, []);
    handler();
    if (analysis.failureCount === failures) covered?.recover();
    else if (outer) outer.push(...caught);
    else for (const point of caught) analysis.exit(1, 'error', false, point);
  };
  analysis.control.attempt(runBody, runHandler, () => covered?.failure ?? MAYBE);
}
