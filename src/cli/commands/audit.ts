import { audit as findingsOf } from '../../audit/audit.ts';
import { loadInventory } from '../../claude/inventory.ts';
import { makeChange } from '../change.ts';
import type { Command } from '../command.ts';
import { print, printJson } from '../output.ts';
import { findingJson, findingText } from '../views/finding.ts';
import { planJson } from '../views/plan.ts';

export const audit: Command<{ fix?: boolean; keep?: string[] }> = {
  name: 'audit',
  summary: 'Find duplicates and faults, and fix them',
  flags: [
    { syntax: '--fix', description: 'repair what has one right answer' },
    { syntax: '--keep <scope|id>', description: 'with --fix: of duplicates, keep this copy', repeats: true },
  ],
  examples: ['audit', 'audit --fix --keep user'],
  writes: true,

  async run(session, _, { fix, keep }) {
    const made = fix ? await makeChange(session, { action: 'fix', keep }) : undefined;
    const findings = findingsOf(loadInventory(session.host));
    if (session.isJson)
      printJson({ ...(made && planJson(made.plan, made.entry)), findings: findings.map(findingJson) });
    else print(findings.flatMap((finding) => findingText(session.host, finding)));
    return findings.some((finding) => finding.severity !== 'hint') ? 1 : 0;
  },
};
