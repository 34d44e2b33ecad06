import fs from 'node:fs';
import { hasFlag, optionValue, readPayload } from '../runtime/invocation.ts';
import { objectionTo } from './judge.ts';

const objection = hasFlag('check') ? undefined : objectionTo(readPayload(), optionValue('allow-lease') === 'true');
if (objection) {
  // Loading process.stderr costs more than judging most commands.
  fs.writeSync(2, `${objection}\n`);
}
// Quicker than letting Node wind down.
process.exit(objection ? 2 : 0);
