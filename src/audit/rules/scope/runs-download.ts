import type { ScriptFacts, Site } from '../../../scripts/facts.ts';
import { DOWNLOADERS } from '../../../scripts/programs/network.ts';
import { describeSite, eachCommand, findFirst } from '../../commands/command-hook.ts';
import { findPitfall, isSameLine } from '../../commands/fact-queries.ts';
import { TRUST_ADVICE } from '../../commands/sharing.ts';
import { listUntrustedProcesses } from '../../commands/untrusted-code.ts';
import type { Rule } from '../../finding.ts';

export const runsDownload: Rule = {
  code: 'runs-download',
  severities: ['warning'],
  summary: "A repository's hook that downloads code and runs it",
  warnsStrangers: true,
  check: eachCommand((command) => {
    const processes = listUntrustedProcesses(command);
    const site =
      findPitfall(processes, 'runs-download') ?? findFirst(processes, ({ facts }) => findSavedDownload(facts));
    if (!site) return undefined;
    return {
      severity: 'warning',
      message: `${describeSite(command, site)} downloads code and runs it with your permissions. The code can change at any time.`,
      advice: TRUST_ADVICE,
    };
  }),
};

/** `curl -o FILE`, where the file is then run. */
function findSavedDownload({ starts, files }: ScriptFacts): Site | undefined {
  return starts.find((start) => {
    if (!DOWNLOADERS.has(start.name)) return false;
    const saved = files.filter((use) => use.access === 'write' && !use.isComputed && isSameLine(use, start));
    return files.some(
      ({ access, path }) => (access === 'run' || access === 'load') && saved.some((use) => use.path === path),
    );
  });
}
