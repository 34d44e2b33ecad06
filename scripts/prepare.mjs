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
