import path from 'node:path';

export type Language = 'go' | 'javascript' | 'json' | 'php' | 'python' | 'ruby' | 'rust' | 'shell' | 'typescript';

/** Extensions, then whole file names. */
const NAMES: Readonly<Record<Language, RegExp>> = {
  go: /\.go$/,
  javascript: /\.(?:[cm]?js|jsx)$/,
  json: /\.(?:jsonc?|webmanifest|code-workspace|code-snippets)$/,
  php: /\.(?:php|phtml)$/,
  python: /\.py[iw]?$/,
  ruby: /\.(?:rb|rake|gemspec|ru)$|^(?:gemfile|rakefile)$/,
  rust: /\.rs$/,
  shell: /\.(?:ba|da|k|z)?sh$|^\.(?:bashrc|bash_profile|bash_aliases|profile|zshrc|zshenv|zprofile)$/,
  typescript: /\.(?:[cm]?ts|tsx)$/,
};

const INTERPRETERS: ReadonlyMap<string, Language> = new Map([
  ...['sh', 'bash', 'dash', 'ksh', 'zsh'].map((name) => [name, 'shell'] as const),
  ['node', 'javascript'],
  ['php', 'php'],
  ['python', 'python'],
  ['ruby', 'ruby'],
]);

/** The program that a `#!` line names, behind `env` too, without its folder or version. */
export function interpreterOf(text: string): string | undefined {
  const words = /^#!(.*)/.exec(text)?.[1]?.trim().split(/\s+/);
  const program = words?.find((word) => !/^-|=|(?:^|\/)env$/.test(word));
  return program && path.posix.basename(program).replace(/[\d.]+$/, '');
}

export function languageOf(file: string, text: string): Language | undefined {
  const name = path.basename(file).toLowerCase();
  const byName = (Object.keys(NAMES) as Language[]).find((language) => NAMES[language].test(name));
  const interpreter = interpreterOf(text);
  // An unknown extension may mark a template, such as deploy.sh.j2, whatever its first line says.
  const obeysShebang = byName === 'shell' || (!byName && path.extname(name) === '');
  if (obeysShebang && interpreter) return INTERPRETERS.get(interpreter);
  // Qt's translation files are XML under the same extension.
  return byName === 'typescript' && text.startsWith('<?xml') ? undefined : byName;
}
