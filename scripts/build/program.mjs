import fs from 'node:fs';
import { build } from 'esbuild';
import { directBuiltins } from './builtins.mjs';

const common = {
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  // jsonc-parser's `main` is a UMD file whose requires a bundler cannot follow.
  mainFields: ['module', 'main'],
  minify: !process.env.HOOKRACK_PROFILE,
  legalComments: 'none',
  metafile: true,
  logLevel: 'warning',
};

/** Libraries that few runs need get a file of their own, so that the other runs do not load them. */
const SET_APART = ['yaml'];

const setApart = {
  name: 'set-apart',
  setup(bundler) {
    bundler.onResolve({ filter: new RegExp(`^(${SET_APART.join('|')})$`) }, ({ path, kind }) =>
      kind === 'entry-point' ? undefined : { path: `./${path}.cjs`, external: true },
    );
  },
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

/** CommonJS, because Node starts it faster than a module. */
export async function buildCli() {
  const options = {
    ...common,
    format: 'cjs',
    outdir: 'dist',
    outExtension: { '.js': '.cjs' },
    plugins: [setApart, noSubprograms, directBuiltins],
  };
  const libraries = Object.fromEntries(SET_APART.map((name) => [name, name]));
  const results = await Promise.all([
    build({ ...options, entryPoints: { program: 'src/cli/main.ts', ...libraries } }),
    build({ ...options, entryPoints: { cli: 'src/cli/launcher.ts' }, banner: { js: '#!/usr/bin/env node' } }),
  ]);
  fs.chmodSync('dist/cli.cjs', 0o755);
  return results.map(({ metafile }) => metafile);
}
