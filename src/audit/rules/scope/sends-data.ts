import type { Inventory } from '../../../claude/model.ts';
import { findHost, isThisMachine } from '../../../scripts/analysis/uploads.ts';
import { asString } from '../../../system/json.ts';
import { maskHost } from '../../../system/secrets/mask.ts';
import {
  type CommandProblem,
  describeSite,
  eachCommand,
  findFirst,
  listAuditedHooks,
  reportOn,
} from '../../commands/command-hook.ts';
import { getClonedSources, TRUST_ADVICE } from '../../commands/sharing.ts';
import { listUntrustedProcesses } from '../../commands/untrusted-code.ts';
import type { Rule, RuleReport } from '../../finding.ts';

export const sendsData: Rule = {
  code: 'sends-data',
  severities: ['warning'],
  summary: "A repository's hook that sends data to another host",
  warnsStrangers: true,
  check: (inventory) => [...checkCommands(inventory), ...checkHttpHooks(inventory)],
};

const checkCommands = eachCommand((command) => {
  const upload = findFirst(listUntrustedProcesses(command), ({ facts }) =>
    facts.uploads.find(({ host }) => !isThisMachine(host)),
  );
  return upload && describeUpload(`${describeSite(command, upload)} sends data`, upload.host);
});

function checkHttpHooks(inventory: Inventory): RuleReport[] {
  return listAuditedHooks(inventory).flatMap((hook) => {
    if (hook.fields.type !== 'http' || !getClonedSources(inventory).has(hook.source)) return [];
    const host = findHost(asString(hook.fields.url) ?? '');
    if (!host || isThisMachine(host)) return [];
    return reportOn(inventory, hook, 'url', describeUpload(`This hook posts every ${hook.event} event`, host));
  });
}

function describeUpload(action: string, host: string): CommandProblem {
  return {
    severity: 'warning',
    message: `${action} to ${maskHost(host)}. A hook sees your prompts, commands and files.`,
    advice: TRUST_ADVICE,
  };
}
