import { canary, dropIn, LOCAL, MANAGED, PROJECT, repository, USER, worktree } from '../parts.mjs';

const FOLDERS = ['.', 'home', 'home/code', 'project', 'project/a', 'project/a/b', 'linked', 'linked/a'];
const nameOf = (file) => file.replace(/\.claude\/|\.json|settings/g, '').replace(/\W+/g, '-');
const canaries = (...files) => Object.fromEntries(files.map((file) => [file, canary(`f${nameOf(file)}`)]));

/** Shared and local settings in every folder, so that each case shows all that loads and all that does not. */
const files = canaries(
  ...FOLDERS.flatMap((folder) => [`${folder}/.claude/settings.json`, `${folder}/.claude/settings.local.json`]),
  ...[
    'config/settings.json',
    'config/settings.local.json',
    'project/.claude/hooks.json',
    'project/.claude/hooks/hooks.json',
    'home/.claude.json',
  ],
);
const CONFIG = { CLAUDE_CONFIG_DIR: '{{ROOT}}/config' };

export const DISCOVERY = {
  'no repository': { files },
  'below a folder that is no repository': { files, cwd: 'project/a' },
  'repository root': { files, setup: repository('project') },
  subdirectory: { files, setup: repository('project'), cwd: 'project/a/b' },
  'subdirectory, local settings tracked': {
    files,
    setup: `${repository('project')}; git -C project add -f .`,
    cwd: 'project/a',
  },
  'nested repository': { files, setup: `${repository('project')}; ${repository('project/a')}`, cwd: 'project/a/b' },
  worktree: { files, setup: worktree('project', 'linked'), cwd: 'linked' },
  'subdirectory of a worktree': { files, setup: worktree('project', 'linked'), cwd: 'linked/a' },
  'separate git folder': { files, setup: 'git init -q --separate-git-dir store project', cwd: 'project/a' },
  home: { files, cwd: 'home' },
  'below home': { files, cwd: 'home/code' },
  'below a home that is a repository': { files, setup: repository('home'), cwd: 'home/code' },
  CLAUDE_CONFIG_DIR: { files, env: CONFIG },
  'CLAUDE_CONFIG_DIR, from home': { files, env: CONFIG, cwd: 'home' },
  'linked start directory': {
    files: { ...files, door: { $link: 'project/a' } },
    setup: repository('project'),
    cwd: 'door',
  },
  'linked files': {
    files: {
      ...canaries('a.json', 'b/settings.json'),
      [USER]: { $link: '../../a.json' },
      'project/.claude': { $link: '../b' },
    },
  },
  'one file in two scopes': {
    files: { ...canaries(USER), [PROJECT]: { $link: `../../${USER}` }, [LOCAL]: { $link: `../../${USER}` } },
  },
  'drop-ins': { files: canaries(MANAGED, ...['a.json', 'b.json', '.hidden.json', 'c.txt', 'd/e.json'].map(dropIn)) },
};
