import fs from 'node:fs';
import { build } from 'esbuild';
import { directBuiltins } from './builtins.mjs';
import { INK_DEFINES, leanInk } from './ink.mjs';

const common = {
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  // Node starts a script faster than a module.
  format: 'cjs',
  // jsonc-parser's `main` is a UMD file whose requires a bundler cannot follow.
  mainFields: ['module', 'main'],
  minify: !process.env.HOOKRACK_PROFILE,
  legalComments: 'none',
  metafile: true,
  logLevel: 'warning',
};

/** Commander loads child_process for subcommands that are separate programs, and hookrack has none. */
const noSubprograms = {
  name: 'no-subprograms',
  setup(bundler) {
    bundler.onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
      /[\\/]commander[\\/]/.test(importer) ? { path, namespace: 'unused' } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'unused' }, () => ({ contents: '' }));
  },
};

/** esbuild leaves regexes as they are written. Escaped, they let V8 hold the source at one byte a character. */
const inAscii = (code) =>
  code.replace(/[^\0-\x7f]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);

export async function buildProgram() {
  const [program, launcher] = await Promise.all([
    build({
      ...common,
      entryPoints: ['src/main.ts'],
      define: INK_DEFINES,
      plugins: [leanInk, noSubprograms, directBuiltins],
      write: false,
    }),
    build({
      ...common,
      entryPoints: ['src/launcher.ts'],
      outfile: 'dist/cli.cjs',
      plugins: [directBuiltins],
      banner: { js: '#!/usr/bin/env node' },
    }),
  ]);
  const code = inAscii(program.outputFiles[0].text);
  fs.writeFileSync('dist/program.js', `(function (require, __dirname, module) {${code}\nreturn module.exports;\n})`);
  fs.chmodSync('dist/cli.cjs', 0o755);
  return [program.metafile, launcher.metafile];
}
