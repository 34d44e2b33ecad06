// The functions that start programs.
import { list, mapItems, NONE, positional, UNKNOWN, union, type Value } from '../analysis/values.ts';
import { table } from '../code/calls.ts';
import { exiting, isSwitchedOn, processResult, spawn } from '../code/effects.ts';
import { type CallHandler, makeCall } from '../code/runtime.ts';

const subprocess =
  (result: (output: Value) => Value, isShell = false): CallHandler =>
  ({ runtime, args: { named }, argument }) =>
    result(
      spawn(runtime, {
        command: argument(0, 'args') ?? UNKNOWN,
        usesShell: isShell || isSwitchedOn(named.get('shell')),
        directory: named.get('cwd'),
        input: named.get('input') ?? (named.has('stdin') ? UNKNOWN : undefined),
        env: named.get('env'),
        isCaptured: result !== processResult || named.has('capture_output') || named.has('stdout'),
      }),
    );

const replaceProcess: CallHandler = (call) => {
  const argv = mapItems(call.argument(1) ?? UNKNOWN, (item) =>
    item.kind === 'list' ? list([call.argument(0) ?? UNKNOWN, ...item.items.slice(1)]) : UNKNOWN,
  );
  spawn(call.runtime, { command: argv, usesShell: false, isCaptured: false });
  return exiting(makeCall(call.runtime, positional(UNKNOWN), []));
};

const findProgram: CallHandler = ({ analysis, argument }) => {
  const name = argument(0) ?? UNKNOWN;
  return analysis.seekProgram(name) ? name : union(name, NONE);
};

export const PROCESS_FUNCTIONS = table<CallHandler>([
  ['subprocess.run subprocess.Popen subprocess.call subprocess.check_call', subprocess(processResult)],
  ['subprocess.check_output', subprocess((output) => output)],
  ['os.system subprocess.getstatusoutput asyncio.create_subprocess_shell', subprocess(processResult, true)],
  ['os.popen subprocess.getoutput', subprocess((output) => output, true)],
  [
    'asyncio.create_subprocess_exec',
    (call) =>
      subprocess(processResult)(makeCall(call.runtime, { ...call.args, positional: [list(call.args.positional)] }, [])),
  ],
  ['os.execv os.execvp os.execve os.execvpe', replaceProcess],
  ['shutil.which', findProgram],
]);
