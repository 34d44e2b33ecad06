import type { FileUse, ScriptFacts } from '../../../scripts/facts.ts';
import { memoizeWeak } from '../../../system/collections.ts';
import { isIgnored } from '../../../system/git.ts';
import { isWithin, shortPath } from '../../../system/paths.ts';
import { describeSite, eachCommand, findFirst } from '../../commands/command-hook.ts';
import { isLogFile, isSameLine } from '../../commands/fact-queries.ts';
import { isEverywhere } from '../../commands/requirements.ts';
import type { Rule } from '../../finding.ts';

/** A line that may write to one of several paths has not settled on any. */
const listLogs = memoizeWeak(({ files }: ScriptFacts) => {
  const writes = files.filter(({ access }) => access === 'write');
  const isSettled = (use: FileUse) => !writes.some((other) => other.isComputed && isSameLine(other, use));
  return writes.filter((use) => isLogFile(use.path) && isSettled(use));
});

export const logInRepository: Rule = {
  code: 'log-in-repository',
  severities: ['hint'],
  summary: 'A log that is written into the repository, where git does not ignore it',
  check: eachCommand((command) => {
    const { inventory, processes } = command;
    const { host, repository } = inventory;
    if (!repository || repository.root === host.home) return undefined;
    const isExposed = ({ path }: FileUse) => isWithin(repository.root, path) && !isIgnored(inventory, repository, path);
    const log = findFirst(processes, ({ facts }) => listLogs(facts).find(isExposed));
    if (!log) return undefined;
    const isInEveryProject = isEverywhere(command) && (log.anchor === 'cwd' || log.anchor === 'project');
    const reach = isInEveryProject ? ', as in every other project' : '';
    return {
      severity: 'hint',
      message: `${describeSite(command, log)} writes ${shortPath(host, log.path)} into the repository${reach}. Git does not ignore it, and logs can hold secrets.`,
      advice: 'Write it under $HOME or add it to .gitignore.',
      steps: [
        { kind: 'install', template: 'command-log', label: 'Or use the template, which logs outside the project' },
      ],
    };
  }),
};
