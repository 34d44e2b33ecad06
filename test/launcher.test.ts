import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { DIST, PROJECT, sandbox, settings } from './support/sandbox.ts';

const nameCache = (name) => `${name}-${process.version}-${process.arch}`;
const PERSONAL = 'home/.cache/hookrack/code';
const HOOKS = settings(['Stop', 'echo a | tee -a "$HOME/a.log"'], ['PreToolUse', 'echo b', 'Edit|Write']);

/** A copy of the build that has never run. `CHANCE` stands for the launcher's dice. */
function freshInstall(files = {}) {
  const box = sandbox({ [PROJECT]: HOOKS, 'dice.cjs': 'Math.random = () => Number(process.env.CHANCE);', ...files });
  fs.cpSync(DIST, box.at('dist'), { recursive: true, filter: (file) => file !== `${DIST}/cache` });
  const cacheFile = (command = 'list') => box.at('dist/cache', nameCache(`program-${command}`));
  function run(args, env = {}) {
    const nodeArguments = ['--require', box.at('dice.cjs'), box.at('dist/cli.cjs')];
    const { status, stdout, stderr } = box.spawn(process.execPath, [...nodeArguments, ...args], {
      env: { CHANCE: 0.99, ...env },
    });
    return { status, stdout, stderr };
  }
  /** Runs hookrack, and says whether it replaced the cache. */
  function renews(args, env) {
    const before = fs.statSync(cacheFile(args[0])).ino;
    run(args, env);
    return fs.statSync(cacheFile(args[0])).ino !== before;
  }
  return { ...box, run, renews, cacheFile, cacheSize: (command) => fs.statSync(cacheFile(command)).size };
}

describe('the code cache', () => {
  test('is one file for each command and side script, which grows with each new kind of run and then rests', () => {
    const box = freshInstall();
    box.run(['audit', '--help']);
    const afterHelp = box.cacheSize('audit');
    box.run(['audit']);
    expect(box.cacheSize('audit')).toBeGreaterThan(afterHelp * 1.2);
    // Without the analysis, whose results are cached by now, an audit is another kind of run.
    box.run(['audit']);
    box.run(['list']);
    expect([box.renews(['audit']), box.renews(['list']), box.renews(['audit'], { CHANCE: 0 })]).toEqual([
      false,
      false,
      false,
    ]);
    expect(fs.readdirSync(box.at('dist/cache'))).toEqual(['analysis', 'program-audit', 'program-list'].map(nameCache));
  });

  test('has no file for a word that is not a command', () => {
    const box = freshInstall();
    for (const word of ['audti', 'hunter']) box.run([word]);
    expect(fs.readdirSync(box.at('dist/cache'))).toEqual([nameCache('program')]);
  });

  test('now and then takes in what other input reached', () => {
    const box = freshInstall({ [PROJECT]: {} });
    box.run(['list']);
    box.write(PROJECT, { hooks: { Stop: [{ hooks: [{ type: 'prompt', prompt: 'Is it done?' }] }] } });
    expect([box.renews(['list']), box.renews(['list'], { CHANCE: 0 })]).toEqual([false, true]);
  });

  test('is made again when V8 rejects it', () => {
    const box = freshInstall();
    box.run(['list'], { NODE_OPTIONS: '--expose-gc' });
    expect([box.renews(['list']), box.renews(['list'])]).toEqual([true, false]);
  });

  test('holds no operand and no value', () => {
    const box = freshInstall();
    box.run(['add', 'Stop', 'hunter', '--matcher=swordfish', '-g', '--dry-run']);
    expect(fs.readFileSync(box.cacheFile('add'), 'latin1')).not.toMatch(/hunter|swordfish/);
  });

  test.each([
    ['emptied', () => Buffer.alloc(0)],
    ['cut short', (bytes) => bytes.subarray(0, bytes.length >> 2)],
    ['overwritten in the middle of the code', (bytes) => bytes.fill(0xa5, 2000, 200_000)],
    ['changed by one bit', (bytes) => bytes.fill(bytes[50_000] ^ 1, 50_000, 50_001)],
    ['left by another build', (bytes) => bytes.fill('x', bytes.lastIndexOf('\n') + 1, bytes.lastIndexOf('\n') + 2)],
  ])('is made again after it was %s', (_, damage) => {
    const box = freshInstall();
    const first = box.run(['list']);
    const damaged = damage(fs.readFileSync(box.cacheFile()));
    fs.writeFileSync(box.cacheFile(), damaged);
    expect(box.run(['list'])).toEqual(first);
    expect(fs.readFileSync(box.cacheFile()).equals(damaged)).toBe(false);
    expect(box.renews(['list'])).toBe(false);
  });
});

describe('a read-only install', () => {
  // A file in the place of the cache folder keeps even root from writing there.
  const readOnlyInstall = () => freshInstall({ 'dist/cache': '' });

  test('keeps its compiled code in a private folder of the cache', () => {
    const box = readOnlyInstall();
    const first = box.run(['list']);
    expect(fs.readdirSync(box.at(PERSONAL))).toEqual(['analysis', 'program-list'].map(nameCache));
    expect(fs.statSync(box.at(PERSONAL)).mode & 0o777).toBe(0o700);
    expect(box.run(['list'])).toEqual({ status: 0, stdout: first.stdout, stderr: '' });
  });

  test('does not use a folder that others can write', () => {
    const box = readOnlyInstall();
    fs.mkdirSync(box.at(PERSONAL), { recursive: true });
    fs.chmodSync(box.at(PERSONAL), 0o777);
    expect(box.run(['list']).status).toBe(0);
    expect(fs.readdirSync(box.at(PERSONAL))).toEqual([]);
  });

  test('runs where no cache can be kept', () => {
    const box = readOnlyInstall();
    box.write('home/.cache', '');
    expect(box.run(['list'])).toMatchObject({ status: 0, stderr: '' });
  });
});

test('a side script is read only by a run that needs it', () => {
  const box = freshInstall();
  for (const name of ['ink', 'yaml', 'javascript', 'python']) fs.rmSync(box.at(`dist/${name}.js.gz`));
  expect([box.run(['list']).stderr, box.run(['audit']).stderr]).toEqual(['', '']);
});

test('the analysis is not read once its results are in the cache', () => {
  const box = freshInstall();
  const first = box.run(['audit']);
  fs.rmSync(box.at('dist/analysis.js.gz'));
  expect(box.run(['audit'])).toEqual(first);
});

test('a side script may await, and is then required like any other', () => {
  const box = freshInstall();
  box.write('dist/slow.js', '(async function () { await 0; return { answer: 7 }; })');
  box.write(
    'dist/program.js',
    `(function (require) {
      return { main: async () => (await require('./slow.js')).answer + require('./slow.js').answer };
    })`,
  );
  expect(box.run([]).status).toBe(14);
});

test('the program is ASCII, which loads faster', () => {
  const program = fs.readFileSync(`${DIST}/program.js`, 'utf8');
  const excerpts = [...program.matchAll(/\P{ASCII}/gu)].map(({ index }) => program.slice(index - 30, index + 10));
  expect(excerpts).toEqual([]);
});
