// Builds dist/cli.cjs, the launcher, and the scripts that it loads: the program, and one side script for each large
// library that few runs need. A side script is `{ name, imports, isAsync, result }`: its file name, a pattern for the
// imports that it answers, whether it awaits at its top level, and what esbuild made of it.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { bundleAnalysis, useAnalysis } from './analysis.mjs';
import { requireBuiltins } from './builtins.mjs';
import { bundleInk } from './ink.mjs';

/** The libraries that are side scripts, by file name. Ink and the analysis have files of their own. */
const LIBRARIES = { yaml: 'yaml', javascript: '@babel/parser', python: '@lezer/python' };

const isDevelopment = process.argv.includes('--dev');

/** Side scripts are stored compressed, which takes a fifth off the package and a millisecond or two to undo. */
const nameSideScript = (name) => (isDevelopment ? `${name}.js` : `${name}.js.gz`);

const OPTIONS = {
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  // Otherwise esbuild turns such a regex into a `new RegExp`, which runs at each use.
  supported: { 'regexp-unicode-property-escapes': true },
  // Node starts a script faster than a module.
  format: 'cjs',
  // jsonc-parser's `main` is a UMD file whose requires a bundler cannot follow.
  mainFields: ['module', 'main'],
  minify: !isDevelopment && !process.env.HOOKRACK_PROFILE,
  sourcemap: isDevelopment && 'inline',
  // Nothing is written by esbuild, but source maps name their sources from here.
  outdir: 'dist',
  legalComments: 'none',
  metafile: true,
  write: false,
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
    // For globs.
    leaveOut(/^picomatch$/, 'fdir');
    bundler.onLoad({ filter: /./, namespace: 'unused' }, () => ({ contents: 'module.exports = {};' }));
  },
};

async function bundleLibrary([name, specifier]) {
  const result = await build({
    ...OPTIONS,
    stdin: { contents: `module.exports = require('${specifier}');`, resolveDir: '.' },
  });
  return { name, imports: new RegExp(`^${specifier}$`), result };
}

/** Leaves the imports that a side script answers to the launcher, as `require('./FILE')`. */
const useSideScripts = (sideScripts) => ({
  name: 'use-side-scripts',
  setup(bundler) {
    for (const { name, imports } of sideScripts) {
      bundler.onResolve({ filter: imports }, () => ({ path: `./${nameSideScript(name)}`, external: true }));
    }
  },
});

/** ASCII loads faster. esbuild escapes strings, but not regexes. */
const toAscii = (code) =>
  code.replace(/[\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Writes a script as the one function that the launcher calls, and returns its text. */
function writeScript(fileName, { isAsync, result }) {
  const head = `${isAsync ? 'async ' : ''}function (require, __dirname, module, exports, HOOKRACK_BUILD_ID)`;
  const wrapped = `(${head} {${result.outputFiles[0].text}\nreturn module.exports;\n})`;
  const text = isDevelopment ? `module.exports = ${wrapped}` : toAscii(wrapped);
  fs.writeFileSync(`dist/${fileName}`, fileName.endsWith('.gz') ? gzipSync(text) : text);
  return text;
}

/** Each command has a file of its name. The shells' completion scripts call one more. */
function listCommandNames() {
  const names = fs.readdirSync('src/cli/commands').map((file) => file.replace(/\.ts$/, ''));
  return ['__complete', ...names.filter((name) => name !== 'index')];
}

async function buildLauncher(buildId) {
  const result = await build({
    ...OPTIONS,
    entryPoints: ['src/launcher.ts'],
    banner: { js: '#!/usr/bin/env node' },
    define: {
      HOOKRACK_BUILD_ID: JSON.stringify(buildId),
      IS_DEVELOPMENT: String(isDevelopment),
      COMMAND_NAMES: JSON.stringify(listCommandNames()),
    },
    plugins: [requireBuiltins],
  });
  fs.writeFileSync('dist/cli.cjs', result.outputFiles[0].text, { mode: 0o755 });
  // In development the launcher loads the scripts with `require`.
  if (isDevelopment) fs.writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');
}

/** The thread that helps to read transcripts. It is small, as it starts without a code cache. */
async function buildScanThread() {
  const entryPoints = ['src/activity/records/scan-thread.ts'];
  const result = await build({ ...OPTIONS, entryPoints, plugins: [requireBuiltins] });
  fs.writeFileSync('dist/scan-thread.cjs', result.outputFiles[0].text);
}

/** Resolves to esbuild's account of what went into each script. */
export async function buildProgram() {
  const libraries = await Promise.all([bundleInk(OPTIONS), ...Object.entries(LIBRARIES).map(bundleLibrary)]);
  const plugins = [useSideScripts(libraries), withoutUnused, requireBuiltins];
  const [result, analysis] = await Promise.all([
    build({ ...OPTIONS, entryPoints: ['src/main.ts'], plugins: [useAnalysis(nameSideScript('analysis')), ...plugins] }),
    bundleAnalysis({ ...OPTIONS, plugins }),
  ]);
  const sideScripts = [...libraries, analysis];
  const hash = createHash('sha256').update(writeScript('program.js', { result }));
  for (const script of sideScripts) hash.update(writeScript(nameSideScript(script.name), script));
  await Promise.all([buildLauncher(hash.digest('hex').slice(0, 12)), buildScanThread()]);
  return [result.metafile, ...sideScripts.map((script) => script.result.metafile)];
}
