import { findProgram } from '../../system/find-program.ts';
import { findConfiguredLinter, findPython, findTypeScript, LINTER_NAMES } from '../../system/project-tools/linters.ts';
import type { Workspace } from '../../system/project-tools/workspace.ts';
import { describeTrust, installedWorkspace, listSentence } from '../project-tools.ts';
import type { Installation, TemplateNote } from '../template.ts';

/** What the hook will check with on this machine. */
export function advice(installation: Installation): TemplateNote[] {
  const { options } = installation;
  const workspace = installedWorkspace(installation);
  if (options.command) return commandAdvice(options.command, options.glob, workspace);

  const languages = findSyntaxCheckers(workspace);
  const checked = Object.keys(languages).filter((name) => languages[name]);
  const unchecked = Object.keys(languages).filter((name) => !languages[name]);
  const wanted =
    options.linters === 'false' ? [] : LINTER_NAMES.filter((name) => findConfiguredLinter(name, workspace));
  const linters = wanted.filter((name) => findConfiguredLinter(name, workspace)?.program);
  const missingLinters = workspace.isTrusted ? wanted.filter((name) => !linters.includes(name)) : [];
  return [
    ...listSentence('Syntax checkers found', checked),
    ...listSentence('Linters found', linters),
    ...listSentence('Not found, so not checked', unchecked),
    ...listSentence('Configured here but not installed', missingLinters),
    ...describeTrust(installation, 'ESLint, Biome, Oxlint and TypeScript'),
  ];
}

/** For each language, whether its syntax can be checked. */
function findSyntaxCheckers(workspace: Workspace): Record<string, boolean> {
  const isOnPath = (name: string) => findProgram(name, workspace) !== undefined;
  return {
    JavaScript: true,
    JSON: true,
    ...(workspace.isTrusted && { TypeScript: findTypeScript(workspace) !== undefined }),
    'PHP (php)': isOnPath('php'),
    'Python (python3)': findPython(workspace) !== undefined,
    'shell (bash)': isOnPath('bash'),
    'Ruby (ruby)': isOnPath('ruby'),
    'Go (gofmt)': isOnPath('gofmt'),
    'Rust (rustfmt)': isOnPath('rustfmt'),
  };
}

function commandAdvice(command: string, glob: string | undefined, workspace: Workspace): string[] {
  const program = /^\s*([\w.+-]+)(?:\s|$)/.exec(command)?.[1];
  const isMissing = program !== undefined && program !== 'cd' && !findProgram(program, workspace);
  return [
    `\`${command}\` will run on ${glob ? `each file that matches ${glob}` : 'every file'} that Claude changes in the project.`,
    ...(isMissing ? [`${program} was not found. Until it is, files get the default check.`] : []),
    ...(workspace.isTrusted ? [] : ['It runs in every repository, and so does any configuration that it loads there.']),
  ];
}
