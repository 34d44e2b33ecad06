import { describeError } from '../../src/system/failure.ts';
import type { Payload } from '../runtime/invocation.ts';
import type { Guard } from './guard.ts';
import { createStepLimiter } from './limits.ts';
import { runPowerShell } from './powershell/interpret.ts';
import { type Simulation, withVariables } from './process.ts';
import { start } from './programs/start.ts';
import { runShell } from './shell/interpret.ts';

/** Follows the command of a shell tool for a guard. Returns the cause if it could not be followed to its end. */
export function simulate(payload: Payload, guard: Guard): string | undefined {
  const simulation: Simulation = {
    guard,
    files: new Map(),
    configChanges: [],
    succeeded: new Set(),
    hasStartedProgram: false,
    step: createStepLimiter(),
    start,
    runShell,
    runPowerShell,
  };
  const env = withVariables((name) => process.env[name], new Map([['PWD', payload.cwd ?? process.cwd()]]));
  const run = payload.tool_name === 'PowerShell' ? runPowerShell : runShell;
  try {
    run(payload.tool_input?.command ?? '', { argv: ['bash'], env, input: { text: '' }, simulation });
    return undefined;
  } catch (error) {
    return describeError(error);
  }
}
