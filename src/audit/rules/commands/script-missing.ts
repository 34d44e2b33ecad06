import { pathsOf } from '../../../base/host.ts';
import { pathWithin, shortPath } from '../../../base/paths.ts';
import { isAbsent, isEverywhere, isFromProject, requiredFiles, splitPath, whenAbsent } from '../../commands/needs.ts';
import { eachCommand, type Subject, type Verdict } from '../../commands/subject.ts';
import type { Rule } from '../../finding.ts';

export const scriptMissing: Rule = {
  code: 'script-missing',
  severities: ['error'],
  summary: 'A script that does not exist. With `python3`, `uv` or dash that is exit 2, which blocks',
  check: eachCommand((subject) => {
    const { inventory, hook, reading } = subject;
    const isLeftToScopeRule = isEverywhere(subject);
    const use =
      reading &&
      requiredFiles(reading).find(
        (use) => !(isLeftToScopeRule && isFromProject(use)) && isAbsent(subject, use) && !splitPath(subject, use),
      );
    if (!use) return undefined;
    const restore = subject.isTemplate ? 'Install the template again' : 'Restore the file or correct the path';
    const { where = '', advice = `${restore}, or run \`hookrack remove ${hook.id}\`.` } =
      whereabouts(subject, use.path) ?? {};
    const message = `${shortPath(inventory.host, use.path)} does not exist${where}.${whenAbsent(subject, use)}`;
    return { severity: 'error', message, advice } satisfies Verdict;
  }),
};

/** Where else the script is, if the hook was written for that place. */
function whereabouts({ inventory, hook }: Subject, path: string): { where: string; advice: string } | undefined {
  const { host, files, repository } = inventory;
  const { join, dirname } = pathsOf(host);
  const isAlsoIn = (folder: string | undefined, from = host.directory) => {
    const relative = pathWithin(from, path);
    return folder !== undefined && relative !== undefined && files.kind(join(folder, relative)) !== undefined;
  };
  if (isAlsoIn(repository?.mainRoot, repository?.root)) {
    return {
      where: ' in this worktree, only in the main checkout',
      advice: 'Commit the script, or keep it under ~/.claude/hooks/ and name it through $HOME.',
    };
  }
  if (hook.scope === 'local' && isAlsoIn(hook.source.owner)) {
    return {
      where: ': local settings also load below the repository root, where $CLAUDE_PROJECT_DIR is the start directory',
      advice: 'Name the script through $HOME or by its full path, or start Claude Code at the root.',
    };
  }
  return hook.scope === 'skill' && isAlsoIn(dirname(hook.path))
    ? { where: ": a skill's hooks do not run in its folder", advice: 'Start the path with "${CLAUDE_PLUGIN_ROOT}".' }
    : undefined;
}
