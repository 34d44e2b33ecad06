// The arguments that most of JavaScript's library functions look at.
import { UNKNOWN, type Value } from '../analysis/values.ts';
import type { LibraryCall } from '../code/runtime.ts';

export const first = ({ argument }: LibraryCall): Value => argument(0) ?? UNKNOWN;

export const callbackIn = ({ args }: LibraryCall): Value =>
  args.positional.find((value) => value.some(({ kind }) => kind === 'function')) ?? [];
