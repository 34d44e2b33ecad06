// The shell script in front of each guard must never let through what the guard's full check would block.
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { GROUPS } from '../../../src/system/protected-paths.ts';
import { findBlockReason as judgePush } from '../../../templates/block-force-push/check-command.ts';
import { checkCommand as judgeFiles } from '../../../templates/protect-files/check-command.ts';
import { runs } from '../../support/property.ts';
import { DIST } from '../../support/sandbox.ts';
import { divergedClone } from '../block-force-push/clone.ts';
import { protectedProject } from '../protect-files/project.ts';
import { readCases } from './cases.ts';

const GUARDS = [
  {
    name: 'block-force-push',
    create: () => divergedClone(),
    judge: (payload) => judgePush(payload, { allowsLease: false, branches: [] }),
    harmful: ['git push -f', 'git push origin +main', 'git -C ../other up', 'cd ../other && git push'],
  },
  {
    name: 'protect-files',
    create: () => protectedProject(),
    judge: (payload) => judgeFiles(payload, '@defaults'),
    harmful: ['rm .env', 'echo x > settings', 'rm -r api', 'sed -i s/a/b/ chained', 'cd hooks; touch a'],
  },
];

/** Pieces of shell syntax that could make the front lose its place. */
const PIECES = [
  ...' \n\t\'"\\`$(){}[];&|<>#=!*?-~%2',
  ...['$(', '"$(', ')"', '${', '$x', "$'", "''", '""', '\\\n', ' && ', ' | ', '; ', ' # ', ' 2>&1 ', '&>/dev/null '],
  ...[
    " <<'E'\n",
    ' <<E\n',
    '\nE\n',
    ' <<< ',
    ' > out ',
    'x=',
    'x=1 ',
    ' -- ',
    'echo ',
    'cat ',
    'sh ',
    ' | sh',
    './out',
  ],
  ...[
    'if ',
    'then ',
    'fi ',
    'do ',
    'done ',
    'for x ',
    'in ',
    '{ ',
    ' }',
    'time ',
    'xargs ',
    'env ',
    'npx ',
    'timeout 1 ',
  ],
];

const PROGRAMS =
  'rm,rm -rf,cp,cp -r,mv,tee,touch,sed -i s/a/b/,cd,echo >,PWD=,[[,git rm,git mv,git checkout,git clean,git push,git -C'.split(
    ',',
  );
const WORDS =
  `. .. * */ */* .* .e* *.json api api/ api/* api/deep certs docs dist dist/.. dist/../api ./dist/ hooks hooks/ hooks/a
settings shortcut/.. absent/../api notes.txt ../template ../template/* ../template/. ../other .env.example -- -f -n -r -t --cached
]] origin +main main push "" <(ls) $((1))`.split(/\s/);

describe.each(GUARDS)('$name', ({ name, create, judge, harmful }) => {
  function createChecker() {
    const box = create();
    const isBlocked = (command) => judge({ cwd: box.at('project'), tool_input: { command } }) !== undefined;
    return { box, isBlocked, isMissed: (command) => isBlocked(command) && box.passesFront(command) };
  }

  test('no word that the full check knows gets past the front as a program, subcommand or option', () => {
    const { isBlocked, isMissed } = createChecker();
    const source = fs.readFileSync(path.join(DIST, 'templates', `${name}.cjs`), 'utf8');
    const words = [...new Set(source.match(/(?<![\w-])-{0,2}[a-z][a-z\d-]*(?![\w-])/g))];
    const [plain] = harmful;
    const shapes = (word) => [
      ...[plain, `1 ${plain}`, `'${plain}'`, `-c '${plain}'`, `/c ${plain}`, `${plain} ::: a`].map(
        (rest) => `${word} ${rest}`,
      ),
      ...[
        '.env',
        'a .env',
        'a b .env',
        '-i a .env',
        '-i inplace a .env',
        '-o .env',
        '-O .env',
        '-f .env',
        'of=.env',
        '-keyout .env',
      ].map((rest) => `${word} ${rest}`),
      ...['npx', 'npx shx'].flatMap((runner) => [`${runner} ${word} .env`, `${runner} ${word} push -f`]),
      ...[`sed ${word} a .env`, `find . ${word} ${plain} ';'`, `git push ${word}`, `git rebase ${word} '${plain}'`],
    ];
    // Any other word would be looked up as an alias, and so goes to the full check.
    const front = fs.readFileSync(path.join(DIST, 'templates', `${name}.sh`), 'utf8');
    const subcommands = front.match(/^.*\) check_git "\$@"/gm).flatMap((line) => line.match(/[a-z][a-z-]+(?= \||\))/g));
    const commands = [
      ...words.flatMap(shapes).filter((command) => !command.startsWith('git ') || /^git (push|rebase)/.test(command)),
      ...subcommands.flatMap((word) => [`git ${word} -f .env`, `git ${word} -f .env a`, `git ${word} -fdx`]),
    ];
    expect(commands.filter(isBlocked).length).toBeGreaterThan(50);
    expect(commands.filter(isMissed)).toEqual([]);
  });

  test('nor does a simple command with any arguments', { timeout: 600_000 }, () => {
    const { isMissed } = createChecker();
    const word = fc.constantFrom(...WORDS);
    const simple = fc.tuple(fc.constantFrom(...PROGRAMS), fc.array(word, { minLength: 1, maxLength: 3 }));
    const commands = fc
      .array(simple, { minLength: 1, maxLength: 2 })
      .map((list) => list.map((each) => each.flat().join(' ')).join('; '));
    expect(fc.sample(commands, runs(1500)).filter(isMissed)).toEqual([]);
  });

  test('nor does a labelled command with stray syntax put into it', { timeout: 600_000 }, () => {
    const { isMissed } = createChecker();
    const labelled = readCases(`${name}/bash.txt`).map(({ command }) => command);
    const insertion = fc.tuple(fc.nat(), fc.constantFrom(...PIECES));
    const insert = (text, [place, piece]) =>
      text.slice(0, place % (text.length + 1)) + piece + text.slice(place % (text.length + 1));
    const altered = fc.tuple(fc.constantFrom(...labelled), fc.array(insertion, { maxLength: 2 }));
    const syntax = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 4 });
    const commands = fc.oneof(
      altered.map(([command, insertions]) => insertions.reduce(insert, command)),
      fc.tuple(syntax, fc.constantFrom(...harmful), syntax).map((parts) => parts.join('')),
      fc
        .tuple(fc.constant('echo a'), syntax, fc.constant('\n'), fc.constantFrom(...harmful), syntax)
        .map((parts) => parts.join('')),
    );
    expect(fc.sample(commands, runs(1500)).filter(isMissed)).toEqual([]);
  });
});

test('each file that is protected by default gets past neither the front nor the rough check', () => {
  const project = protectedProject();
  const cases = Object.values(GROUPS).flatMap(({ names, exceptions }) => [
    ...names.map((name) => [name, 2]),
    ...exceptions.map((name) => [name, 0]),
  ]);
  for (const [name, expected] of cases) {
    const file = `docs/${name.replace(/^\.env\*/, '.env').replaceAll('*', 'a')}`;
    const statuses = [project.ask, project.askWithoutNode].map((ask) => ask(`echo x > ${file}`).status);
    expect.soft(statuses, file).toEqual([expected, expected]);
  }
});
