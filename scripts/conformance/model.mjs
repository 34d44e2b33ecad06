import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { buildSync } from 'esbuild';

/** hookrack's side of the comparison, compiled from the source as it is now. */
export function loadModel() {
  const outfile = path.join(import.meta.dirname, `../../node_modules/.cache/conformance-${process.pid}.cjs`);
  const contents = `export * from './predict.mjs'; export { CHECKED_VERSION } from '../../src/claude/events.ts';`;
  const stdin = { contents, resolveDir: import.meta.dirname };
  buildSync({ stdin, outfile, bundle: true, platform: 'node', mainFields: ['module', 'main'], logLevel: 'error' });
  const model = createRequire(import.meta.url)(outfile);
  fs.rmSync(outfile);
  return model;
}
