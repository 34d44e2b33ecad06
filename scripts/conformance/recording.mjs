import fs from 'node:fs';
import path from 'node:path';

const FILE = path.join(import.meta.dirname, '../../test/fixtures/claude/conformance.json');

/** Few enough to keep `npm test` quick. */
const RANDOM_CASES_KEPT = 200;

/** { version, seed, fixed: { name: fired }, random: [fired] } */
export const readRecording = () => JSON.parse(fs.readFileSync(FILE, 'utf8'));

export function writeRecording({ random, ...rest }) {
  fs.writeFileSync(FILE, `${JSON.stringify({ ...rest, random: random.slice(0, RANDOM_CASES_KEPT) }, null, 1)}\n`);
}
