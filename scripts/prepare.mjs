// Installs the build tools if they are missing, then builds dist/. Uses only Node, as it runs on a bare clone.
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const root = path.dirname(path.dirname(fileURLToPath(import.meta.url)));
process.chdir(root);

if (!fs.existsSync('node_modules/esbuild')) {
  // The flags undo what `npm install -g git+URL` passes down through the environment.
  execSync('npm ci --global=false --ignore-scripts --include=dev --prefix . --no-audit --no-fund', {
    stdio: ['ignore', 2, 2],
  });
}
const { buildAll } = await import('./build/index.mjs');
await buildAll();
keepGlobalInstall();

/**
 * For `npm install -g git+URL`, npm links the global package folder to its temporary clone, and then installs into
 * that link and deletes the clone. With a real folder in the link's place, the install stays.
 */
function keepGlobalInstall() {
  const { npm_config_global_prefix: prefix, _PACOTE_NO_PREPARE_: isNested } = process.env;
  if (!prefix || isNested || !path.basename(root).startsWith('git-clone')) return;
  const installed = path.join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'hookrack');
  const isLink = fs.lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink();
  if (!isLink || fs.realpathSync(installed) !== fs.realpathSync(root)) return;
  fs.unlinkSync(installed);
  fs.mkdirSync(installed);
}
