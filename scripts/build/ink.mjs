import path from 'node:path';
import { build } from 'esbuild';
import { requireBuiltins } from './builtins.mjs';

/**
 * One script answers the imports of Ink and of React. Ink's colours come from chalk, which would drop every style,
 * the cursor's included, where CI is set. The UI needs only the 16 basic colours, and minds NO_COLOR itself.
 */
const ENTRY = `
import chalk from 'chalk';
import * as ink from 'ink';
import * as react from 'react';
import * as jsxRuntime from 'react/jsx-runtime';
chalk.level = 1;
Object.assign(exports, react, jsxRuntime, ink);
export {};
`;

const INK_WIDTH = path.resolve('src/tui/terminal/ink-width.ts');

const useInkWidth = {
  name: 'use-ink-width',
  setup(bundler) {
    bundler.onResolve({ filter: /^string-width$/ }, ({ importer }) =>
      importer === INK_WIDTH ? undefined : { path: INK_WIDTH },
    );
  },
};

/** Bundles Ink and React as a side script (see program.mjs). `options` are the esbuild options that all scripts share. */
export async function bundleInk(options) {
  const result = await build({
    ...options,
    stdin: { contents: ENTRY, resolveDir: '.' },
    // Ink and Yoga await at their top level, which esbuild allows only in a module. With no import or export left in
    // it, that module is the body of an async function, and so can have a code cache.
    format: 'esm',
    external: ['./devtools.js'],
    inject: ['src/tui/terminal/ink-segmenter.ts'],
    define: {
      'Intl.Segmenter': 'InkSegmenter',
      'process.env.NODE_ENV': '"production"',
      'process.env.DEV': 'undefined',
      'import.meta': '{}',
      // Yoga would fetch its inlined WebAssembly, and so load Node's whole HTTP client.
      fetch: 'undefined',
    },
    plugins: [useInkWidth, requireBuiltins],
  });
  return { name: 'ink', imports: /^(ink|react|react\/jsx-runtime)$/, isAsync: true, result };
}
