import fs from 'node:fs';
import { licencesOf } from './licences.mjs';
import { buildProgram } from './program.mjs';
import { buildTemplates } from './templates.mjs';
import { warmUp } from './warm-up.mjs';

export async function buildAll() {
  fs.rmSync('dist', { recursive: true, force: true });
  fs.mkdirSync('dist/templates', { recursive: true });
  const metafiles = (await Promise.all([buildProgram(), buildTemplates()])).flat(2);
  fs.writeFileSync('dist/THIRD-PARTY-LICENSES.txt', licencesOf(metafiles));
  try {
    warmUp();
  } catch (error) {
    console.warn(`Built, but not warmed up: ${error.message.slice(0, 500)}`);
  }
}
