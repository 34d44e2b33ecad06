import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { licencesOf } from './licences.mjs';
import { buildCli } from './program.mjs';
import { buildTemplates } from './templates.mjs';
import { buildUi } from './ui.mjs';

export async function buildAll() {
  fs.rmSync('dist', { recursive: true, force: true });
  fs.mkdirSync('dist/templates', { recursive: true });
  const metafiles = (await Promise.all([buildCli(), buildUi(), buildTemplates()])).flat();
  fs.writeFileSync('dist/THIRD-PARTY-LICENSES.txt', licencesOf(metafiles));
  // The first run saves V8's compiled form of the program.
  execFileSync(process.execPath, ['dist/cli.cjs', '--version'], { env: {} });
}
