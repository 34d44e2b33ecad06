import fs from 'node:fs';

/**
 * For `import fs from 'node:fs'` esbuild copies every property of the module, which costs milliseconds at each start.
 * This turns such imports into plain requires.
 */
export const directBuiltins = {
  name: 'direct-builtins',
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => ({
      loader: 'ts',
      contents: fs
        .readFileSync(path, 'utf8')
        .replace(/^import (\w+) from ('node:[\w/]+');$/gm, 'const $1 = require($2);'),
    }));
  },
};
