import fs from 'node:fs';
import { expect, test } from 'vitest';
import { DIST, sandbox } from './support/sandbox.ts';

const PERSONAL = `tmp/hookrack-cache-${process.getuid()}`;

/** A file in the place of the cache folder keeps even root from writing there. */
function readOnlyInstall() {
  const box = sandbox({ 'tmp/x': '', 'dist/cache': '' });
  for (const name of ['cli.cjs', 'program.js']) fs.copyFileSync(`${DIST}/${name}`, box.at('dist', name));
  const list = () => box.spawn(process.execPath, [box.at('dist/cli.cjs'), 'list'], { env: { TMPDIR: box.at('tmp') } });
  return { box, list };
}

test('a read-only install keeps its compiled code in a private temporary folder', () => {
  const { box, list } = readOnlyInstall();
  const first = list();
  expect(fs.readdirSync(box.at(PERSONAL))).toEqual([expect.stringMatching(/^program-list-/)]);
  expect(fs.statSync(box.at(PERSONAL)).mode & 0o777).toBe(0o700);
  expect(list()).toMatchObject({ status: 0, stdout: first.stdout, stderr: '' });
  expect(fs.readdirSync(box.at('home'))).toEqual([]);
});

test('a temporary folder that others can write is not used', () => {
  const { box, list } = readOnlyInstall();
  fs.mkdirSync(box.at(PERSONAL));
  fs.chmodSync(box.at(PERSONAL), 0o777);
  expect(list().status).toBe(0);
  expect(fs.readdirSync(box.at(PERSONAL))).toEqual([]);
});
