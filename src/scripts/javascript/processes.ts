// The functions that start programs.
import { toStrings } from '../analysis/text.ts';
import { library, list, mapItems, object, text, UNKNOWN, union, type Value } from '../analysis/values.ts';
import { table } from '../code/calls.ts';
import { spreadItems } from '../code/collection-methods.ts';
import { defer, isSwitchedOn, option, processResult, spawn } from '../code/effects.ts';
import { getElements } from '../code/members.ts';
import type { CallHandler, LibraryCall } from '../code/runtime.ts';
import { joinList } from '../code/text-methods.ts';
import { callbackIn, first } from './arguments.ts';

const childProcess =
  (kind: 'shell' | 'program' | 'node', isSync: boolean, givesText = false): CallHandler =>
  (call) => {
    const { runtime, args } = call;
    const given =
      kind !== 'shell' && call.argument(1)?.some((item) => item.kind !== 'object' && item.kind !== 'function')
        ? call.argument(1)
        : undefined;
    const options = args.positional.findLast((value) => value.some((item) => item.kind === 'object'));
    const start = kind === 'node' ? [text('node'), first(call)] : [first(call)];
    const argv = mapItems(given ?? list([]), (item) => list([...start, ...spreadItems(runtime, [item])]));
    const usesShell = kind === 'shell' || isSwitchedOn(option(options, 'shell'));
    const isShared = toStrings(getElements(runtime, option(options, 'stdio') ?? [])).includes('inherit');
    const output = spawn(runtime, {
      command: usesShell ? joinList(runtime, argv, text(' ')) : argv,
      usesShell,
      directory: option(options, 'cwd'),
      input: option(options, 'input') ?? (isShared ? undefined : UNKNOWN),
      env: option(options, 'env'),
      isCaptured: !isShared,
    });
    if (!isSync && callbackIn(call).length > 0) defer(runtime, callbackIn(call), [UNKNOWN, output, UNKNOWN], true);
    return givesText
      ? output
      : isSync
        ? processResult(output)
        : [{ ...object({ stdout: union(output, library('#stream')) }), role: 'instance' }];
  };

function bunSpawn(call: LibraryCall): Value {
  const options = call.args.positional.findLast((value) => value.some((item) => item.kind === 'object'));
  const command = option(options, 'cmd') ?? first(call);
  return processResult(
    spawn(call.runtime, {
      command,
      usesShell: false,
      directory: option(options, 'cwd'),
      input: UNKNOWN,
      isCaptured: true,
    }),
  );
}

export const PROCESS_FUNCTIONS = table<CallHandler>([
  ['child_process.execSync', childProcess('shell', true, true)],
  ['child_process.exec Bun.$ bun.$', childProcess('shell', false)],
  ['child_process.execFileSync', childProcess('program', true, true)],
  ['child_process.spawnSync', childProcess('program', true)],
  ['child_process.spawn child_process.execFile', childProcess('program', false)],
  ['child_process.fork', childProcess('node', false)],
  ['Bun.spawn Bun.spawnSync bun.spawn bun.spawnSync', bunSpawn],
]);
