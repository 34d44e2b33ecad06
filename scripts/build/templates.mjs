import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { requireBuiltins } from './builtins.mjs';
import { collectLicences } from './licences.mjs';

const { version } = JSON.parse(fs.readFileSync('package.json', 'utf8'));

const LINTERS_OFF = [
  '/* eslint-disable */',
  '/* oxlint-disable */',
  '// biome-ignore-all lint: generated',
  '// biome-ignore-all format: generated',
  '// biome-ignore-all assist: generated',
  '// @ts-nocheck',
];

/** Builds templates/NAME/main.ts into dist/templates/NAME.cjs, and its shell script into NAME.sh. */
export function buildTemplates() {
  const names = fs.readdirSync('templates').filter((name) => fs.existsSync(`templates/${name}/main.ts`));
  return Promise.all(names.map(buildTemplate));
}

const OPTIONS = {
  bundle: true,
  platform: 'node',
  target: 'node18',
  format: 'cjs',
  mainFields: ['module', 'main'],
  legalComments: 'none',
  metafile: true,
  write: false,
};

const loaderName = (specifier) => `load_${specifier.replace(/\W/g, '_')}`;

/** A package's functions, each of which loads it when called. A hook often ends without needing it. */
async function describeLibrary(specifier) {
  const loader = `${loaderName(specifier)}()`;
  const names = Object.entries(await import(specifier)).filter(([, value]) => typeof value === 'function');
  return names
    .map(([name]) => {
      if (name === 'default') return `export default (...args) => ${loader}(...args);`;
      return `export const ${name} = (...args) => ${loader}.${name}(...args);`;
    })
    .join('\n');
}

/** Answers each import of a package with calls of its loader. One that the hook does not use is left out. */
const callLoaders = {
  name: 'call-loaders',
  setup(bundler) {
    bundler.onResolve({ filter: /^[^.]/ }, ({ path: specifier }) => ({
      path: specifier,
      namespace: 'library',
      sideEffects: false,
    }));
    bundler.onLoad({ filter: /./, namespace: 'library' }, async ({ path: specifier }) => ({
      contents: await describeLibrary(specifier),
    }));
  },
};

async function buildTemplate(name) {
  const own = await build({
    ...OPTIONS,
    entryPoints: [`./templates/${name}/main.ts`],
    loader: { '.ps1': 'text', '.cs': 'text' },
    plugins: [requireBuiltins, callLoaders],
  });
  const [{ inputs }] = Object.values(own.metafile.outputs);
  const packages = Object.keys(inputs).flatMap((input) => /^library:(.+)/.exec(input)?.[1] ?? []);
  const libraries = await Promise.all(packages.sort().map(buildLibrary));
  const code = own.outputFiles[0].text;
  write(name, 'cjs', '//', [LINTERS_OFF.join('\n'), code, ...libraries.map(({ text }) => text)].join('\n'));

  const front = `templates/${name}/front.sh`;
  const script = buildShellScript(name, fs.existsSync(front) ? front : 'templates/runtime/without-node.sh');
  const starter = script.includes('@START_CACHED@') ? await buildStarter() : '';
  write(
    name,
    'sh',
    '#',
    script.replace('@START_CACHED@', () => starter),
  );
  return libraries.map(({ metafile }) => metafile);
}

/** One line of JavaScript that can stand between single quotes in a shell script. */
async function buildStarter() {
  const entryPoints = ['./templates/guard/start-cached.ts'];
  const options = { minify: true, supported: { 'template-literal': false }, plugins: [requireBuiltins, callLoaders] };
  const { outputFiles } = await build({ ...OPTIONS, ...options, entryPoints });
  return outputFiles[0].text.trim().replaceAll("'", `'\\''`);
}

const CRLF_NOTE =
  '# Each line ends in a comment, which hides the carriage return if git checks this file out with CRLF.';

/** Replaces each `# include FILE` line with that file, and `@NAME@` with the name of the template. */
function buildShellScript(name, file) {
  const read = (source) =>
    fs
      .readFileSync(source, 'utf8')
      .trimEnd()
      .replaceAll('@NAME@', name)
      .replace(/^# include (.+)$/gm, (_, included) => read(path.join(path.dirname(source), included)));
  const code = read(file);
  const lines = code.split('\n').map((line) => (/^\s*#/.test(line) ? line : `${line} #`.replace(/^ #$/, '#')));
  return `${[CRLF_NOTE, ...lines].join('\n')}\n`;
}

/** A library goes last and minified, under its licence: the script's own code stays readable, and compiles sooner. */
async function buildLibrary(specifier) {
  const { outputFiles, metafile } = await build({ ...OPTIONS, entryPoints: [specifier], minify: true });
  const loader = loaderName(specifier);
  const notice = `/*\nBundled here:\n\n${collectLicences([metafile]).replaceAll('*/', '* /')}*/`;
  // In parentheses, V8 compiles the function at once instead of reading it twice.
  const body = `return (${loader}.exports ??= (function (module) {${outputFiles[0].text}return module.exports})({}));`;
  return { metafile, text: `${notice}\nfunction ${loader}() {\n${body}\n}\n` };
}

/** The first line holds a checksum of the rest, which tells an edited script from an outdated one on any machine. */
function write(name, extension, comment, code) {
  const body = [
    `${comment} The "${name}" hook for Claude Code. It runs on its own, without hookrack.`,
    `${comment} Its options are arguments in settings.json; \`hookrack templates ${name}\` lists them.`,
    `${comment} You may edit this file: hookrack will not overwrite or delete it without asking.`,
    code,
  ].join('\n');
  const checksum = createHash('sha256').update(body).digest('hex').slice(0, 16);
  const stamp = `${comment} hookrack template ${name} ${version} sha256:${checksum}`;
  fs.writeFileSync(`dist/templates/${name}.${extension}`, `${stamp}\n${body}`);
}
