// The `paths` option of the protect-files template: patterns as in .gitignore, and named groups of them.
import { compilePathGlob, matchesStars, splitGlobList } from './glob.ts';

export type GroupName = '@env' | '@locks' | '@keys' | '@git';

/** File names in which only `*` is special. They need no regular expression, which a hook would wait for. */
type Group = { readonly title: string; readonly names: readonly string[]; readonly exceptions: readonly string[] };

const EXAMPLE_WORDS = 'example examples sample template tmpl tpl dist default defaults schema'.split(' ');
const CODE_EXTENSIONS = ['ts', 'js', 'mjs', 'cjs', 'md'];
const LOCK_STEMS =
  'yarn bun deno Cargo Gemfile composer poetry uv pdm pixi Pipfile mix pubspec Podfile flake renv Chart'.split(' ');
const SSH_KEYS = ['id_rsa', 'id_dsa', 'id_ecdsa', 'id_ed25519'];

export const GROUPS: Readonly<Record<GroupName, Group>> = {
  '@env': {
    title: '.env files (examples aside)',
    names: ['.env', '.env.*'],
    exceptions: [
      ...EXAMPLE_WORDS.flatMap((word) => [`.env*.${word}`, `.env*.${word}.*`]),
      ...CODE_EXTENSIONS.map((extension) => `.env*.${extension}`),
    ],
  },
  '@locks': {
    title: 'lock files',
    names: [
      ...['package-lock.json', 'npm-shrinkwrap.json', 'pnpm-lock.yaml', 'bun.lockb', 'go.sum', 'go.work.sum'],
      ...['packages.lock.json', 'Package.resolved', 'gradle.lockfile', '.terraform.lock.hcl', 'pylock.toml'],
      ...LOCK_STEMS.map((stem) => `${stem}.lock`),
    ],
    exceptions: [],
  },
  '@keys': {
    title: 'private keys',
    names: [
      ...SSH_KEYS.flatMap((key) => [key, `${key}-*`, `${key}_*`]),
      ...['*.pem', '*.key', '*.p12', '*.pfx', '*.ppk', '*.jks'],
    ],
    exceptions: ['*.pub'],
  },
  '@git': { title: '.git', names: ['.git'], exceptions: [] },
};

/** `file` has forward slashes. Only .git stands for its contents: a folder called .env is a Python environment. */
export function isInGroup(group: GroupName, file: string, ignoresCase: boolean): boolean {
  const fold = (text: string) => (ignoresCase ? text.toLowerCase() : text);
  const steps = fold(file).split('/');
  const { names, exceptions } = GROUPS[group];
  return (group === '@git' ? steps : steps.slice(-1)).some((step) => {
    const matches = (name: string) => (name.includes('*') ? matchesStars(fold(name), step) : fold(name) === step);
    return names.some(matches) && !exceptions.some(matches);
  });
}

export const DEFAULT_PATHS = Object.keys(GROUPS).join(',');

export const isGroupName = (name: string): name is GroupName => Object.hasOwn(GROUPS, name);

/** The groups and patterns in a value of `paths`. */
export const splitPaths = (paths: string): string[] =>
  splitGlobList(paths).flatMap((item) => (item === '@defaults' ? Object.keys(GROUPS) : item));

/** The ways to name one file, with forward slashes. */
export type PathNames = {
  /** Its path in each project that holds it. */
  readonly inProject: readonly string[];
  /** Its path without the folders that it shares with the project. A pattern without a slash is compared with this. */
  readonly nearby: string;
  /** Its absolute path, and the same from `~/` if it is in the home folder. */
  readonly absolute: readonly string[];
};

export type PathMatcher = (names: PathNames) => boolean;

/** Throws on unbalanced braces or a faulty range. */
export function compilePattern(pattern: string, ignoresCase: boolean): PathMatcher {
  const regExp = new RegExp(compilePathGlob(pattern), ignoresCase ? 'is' : 's');
  if (!pattern.slice(0, -1).includes('/') || pattern.startsWith('**/'))
    return ({ nearby }) => nearby !== '' && regExp.test(nearby);
  // As in .gitignore, a leading slash is the project's folder. It may also be meant as the root.
  const mayBeAbsolute = /^(~?|[a-z]:)\//i.test(pattern);
  return ({ inProject, absolute }) =>
    inProject.some((name) => regExp.test(name)) ||
    (mayBeAbsolute && absolute.some((name) => regExp.test(name.replace(/^\//, ''))));
}
