import {
  bash,
  dropIn,
  edit,
  installed,
  MANAGED,
  ping,
  read,
  repository,
  subagent,
  worktree,
  write,
} from '../parts.mjs';
import { dice } from './dice.mjs';
import { hookMaker, settingsFile } from './settings.mjs';

/** `folders` may each get shared and local settings. */
const STARTS = [
  { cwd: 'project', folders: ['.', 'project'] },
  { cwd: 'project', folders: ['.', 'project'], setup: repository('project') },
  { cwd: 'project/a', folders: ['project', 'project/a'] },
  { cwd: 'project/a/b', folders: ['project', 'project/a', 'project/a/b'], setup: repository('project') },
  {
    cwd: 'project/a/b',
    folders: ['project', 'project/a', 'project/a/b'],
    setup: `${repository('project')}; ${repository('project/a')}`,
  },
  { cwd: 'linked', folders: ['project', 'linked'], setup: worktree('project', 'linked') },
  { cwd: 'linked/a', folders: ['project', 'linked', 'linked/a'], setup: worktree('project', 'linked') },
  { cwd: 'home', folders: ['home'] },
  { cwd: 'home/code', folders: ['home', 'home/code'], setup: repository('home') },
];
const COMMANDS = [
  'echo hi',
  'echo a && echo b',
  'git status || true',
  'X=1 git --version',
  'echo "$(git --version)"',
  'true | cat',
];

function callsIn({ pick, several }, cwd) {
  const groups = several(1, 3, (_, index) => {
    const file = `{{ROOT}}/${cwd}/${pick(['', 'src/', 'lib/src/'])}f${index}.${pick(['php', 'ts'])}`;
    const shell = bash(pick(COMMANDS));
    const agent = subagent(pick(['general-purpose', 'Explore']), ...several(0, 1, () => bash('echo hi')));
    return pick([
      [shell],
      [shell],
      [bash('exit 3', true)],
      [write(file)],
      [write(file), edit(file), read(file)],
      [ping],
      [read(`${file}.gone`, true)],
      [index === 0 ? agent : shell],
    ]);
  });
  return groups.flat();
}

export function randomCase(seed, index) {
  const die = dice(seed, index);
  const { pick, chance, several } = die;
  const { cwd, folders, setup } = pick(STARTS);
  const folder = chance(0.15) ? 'config' : 'home/.claude';
  const hooks = hookMaker(die);

  const plugins = several(0, chance(0.4) ? 2 : 0, (_, number) => ({
    name: `p${number}`,
    files: { 'hooks/hooks.json': { hooks: hooks() } },
    manifest: chance(0.25) ? { hooks: hooks() } : {},
    installs: [
      chance(0.75) ? { scope: 'user' } : { scope: 'project', projectPath: `{{ROOT}}/${pick([cwd, 'other'])}` },
    ],
  }));
  const files = plugins.length > 0 ? installed(plugins, { folder, isDirectory: chance(0.3) }) : {};
  const personal = [
    `${folder}/settings.json`,
    ...folders.flatMap((owner) => ['settings.json', 'settings.local.json'].map((name) => `${owner}/.claude/${name}`)),
  ];
  const managed = chance(0.45) ? [MANAGED, dropIn('a.json'), dropIn('b.json')] : [];
  for (const file of [...personal, ...managed]) {
    if (!chance(managed.includes(file) ? 0.55 : 0.75)) continue;
    const switches = plugins.filter(() => chance(0.5)).map(({ name }) => [`${name}@shop`, chance(0.8)]);
    const base = { hooks: hooks(), ...(switches.length > 0 && { enabledPlugins: Object.fromEntries(switches) }) };
    files[file] = settingsFile(die, base, managed.includes(file));
  }
  const env = folder === 'config' ? { CLAUDE_CONFIG_DIR: '{{ROOT}}/config' } : {};
  return { name: `random ${index}`, files, setup, cwd, env, calls: callsIn(die, cwd) };
}
