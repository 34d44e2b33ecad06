import { createHash } from 'node:crypto';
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

/** Parts of libraries that hookrack never calls, but that would be set up at every start. */
const withoutUnused = {
  name: 'without-unused',
  setup(bundler) {
    const leaveOut = (filter, library) =>
      bundler.onResolve({ filter }, ({ path, importer }) =>
        importer.split(/[\\/]/).includes(library) ? { path, namespace: 'unused' } : undefined,
      );
    // For subcommands that are separate programs.
    leaveOut(/^node:child_process$/, 'commander');
    // For its formatter.
    leaveOut(/string-intern/, 'jsonc-parser');
    bundler.onLoad({ filter: /./, namespace: 'unused' }, () => ({ contents: 'module.exports = {};' }));
  },
};

/** esbuild leaves regexes as they are written. Escaped, they let V8 hold the source at one byte a character. */
const inAscii = (code) =>
  code.replace(/[^\0-\x7f]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Large libraries that few runs need are scripts of their own, so that the other runs do not read them. */
const setApart = {
  name: 'set-apart',
  setup(bundler) {
    bundler.onResolve({ filter: /^(ink|react\/jsx-runtime)$|\/ink\/yoga\.ts$/ }, () => ({
      path: './ink',
      external: true,
    }));
    bundler.onResolve({ filter: /^yaml$/ }, () => ({ path: './yaml', external: true }));
  },
};

async function buildScript(name, entry, options) {
  const { outputFiles, metafile } = await build({ ...common, entryPoints: [entry], write: false, ...options });
  const code = inAscii(outputFiles[0].text);
  fs.writeFileSync(
    `dist/${name}.js`,
    `(function (require, __dirname, module, exports) {${code}\nreturn module.exports;\n})`,
  );
  return metafile;
}

async function buildLauncher() {
  const hash = createHash('sha256');
  for (const name of ['program', 'ink', 'yaml']) hash.update(fs.readFileSync(`dist/${name}.js`));
  const { metafile } = await build({
    ...common,
    entryPoints: ['src/launcher.ts'],
    outfile: 'dist/cli.cjs',
    banner: { js: '#!/usr/bin/env node' },
    define: { BUILD_ID: JSON.stringify(hash.digest('hex').slice(0, 12)) },
    plugins: [directBuiltins],
  });
  fs.chmodSync('dist/cli.cjs', 0o755);
  return metafile;
}

export async function buildProgram() {
  const scripts = await Promise.all([
    buildScript('program', 'src/main.ts', { plugins: [setApart, withoutUnused, directBuiltins] }),
    buildScript('ink', 'src/tui/ink/library.ts', { define: INK_DEFINES, plugins: [leanInk, directBuiltins] }),
    buildScript('yaml', 'yaml'),
  ]);
  return [...scripts, await buildLauncher()];
}
