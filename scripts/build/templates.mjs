import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { build } from 'esbuild';
import { directBuiltins } from './builtins.mjs';
import { licencesOf } from './licences.mjs';

const { version } = JSON.parse(fs.readFileSync('package.json', 'utf8'));

const LINTERS_OFF = [
  '/* eslint-disable */',
  '/* oxlint-disable */',
  '// biome-ignore-all lint: generated',
  '// biome-ignore-all format: generated',
  '// biome-ignore-all assist: generated',
  '// @ts-nocheck',
];

/** Builds templates/NAME/main.ts into dist/templates/NAME.cjs, and front.sh, if there is one, into NAME.sh. */
export function buildTemplates() {
  const names = fs.readdirSync('templates').filter((name) => fs.existsSync(`templates/${name}/main.ts`));
  return Promise.all(names.map(buildTemplate));
}

async function buildTemplate(name) {
  const { outputFiles, metafile } = await build({
    entryPoints: [`templates/${name}/main.ts`],
    bundle: true,
    platform: 'node',
    target: 'node18',
    format: 'cjs',
    mainFields: ['module', 'main'],
    loader: { '.ps1': 'text', '.cs': 'text' },
    plugins: [directBuiltins],
    legalComments: 'none',
    metafile: true,
    write: false,
  });
  const licences = licencesOf([metafile]);
  const notice = licences && `/*\nBundled here:\n\n${licences.replaceAll('*/', '* /')}*/\n`;
  // esbuild names each input in a comment; a path through a linked node_modules would differ between machines.
  const code = outputFiles[0].text.replace(/^\/\/ .*node_modules\//gm, '// ');
  write(name, 'cjs', '//', `${LINTERS_OFF.join('\n')}\n${notice}${code}`);

  const front = `templates/${name}/front.sh`;
  if (fs.existsSync(front)) write(name, 'sh', '#', fs.readFileSync(front, 'utf8'));
  return metafile;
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
