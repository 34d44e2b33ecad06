import { inWords } from '../../../base/text.ts';
import { scriptsOf, summaryOf } from '../../../claude/command.ts';
import { findEvent } from '../../../claude/events.ts';
import { behaviourOf, OVERRIDING_FIELDS } from '../../../claude/merge.ts';
import type { Hook, Inventory } from '../../../claude/model.ts';
import { duplicatesOf } from '../../duplicates/duplicates.ts';
import { duplicateReport, placesOf } from '../../duplicates/report.ts';
import { placeOf, type Rule } from '../../finding.ts';

export const duplicateOverrides: Rule = {
  code: 'duplicate-overrides',
  severities: ['error', 'warning'],
  summary: 'Identical copies run once, and the last one changes `async`, `timeout` or `onFailure`',
  fix: 'Removes a copy that another covers',
  check: (inventory) =>
    duplicatesOf(inventory).flatMap(({ merged, covered }) =>
      merged.flatMap((hooks) => {
        const winner = hooks.at(-1);
        if (!winner) return [];
        const effective = behaviourOf(winner.fields);
        const changed = OVERRIDING_FIELDS.filter((field) =>
          hooks.some((hook) => behaviourOf(hook.fields)[field] !== effective[field]),
        );
        const isDisarmed = changed.length > 0 && hooks.some((hook) => disarms(inventory, winner, hook));
        // Removing the armed copy would change nothing today, but would make the damage permanent.
        const report = changed.length > 0 && duplicateReport(inventory, hooks, isDisarmed ? new Set() : covered());
        if (!report) return [];
        const values = changed.map((field) =>
          winner.fields[field] === undefined ? `no ${field}` : `${field}: ${JSON.stringify(winner.fields[field])}`,
        );
        const message = [
          `The same ${winner.event} hook is at ${placesOf(inventory, hooks)}.`,
          `It runs once, as the last copy (${placeOf(inventory.host, winner)}) has it, with ${inWords(values)}.`,
          ...(isDisarmed ? ['The guard no longer blocks as the earlier copy intends.'] : []),
        ].join(' ');
        return { ...report, severity: isDisarmed ? 'error' : 'warning', message };
      }),
    ),
};

const isInBackground = ({ fields }: Hook): boolean => fields.async === true || fields.asyncRewake === true;

function disarms(inventory: Inventory, winner: Hook, copy: Hook): boolean {
  const event = findEvent(copy.event);
  if (isInBackground(copy) || !(event?.blocks || event?.isStrict)) return false;
  if (copy.fields.onFailure === 'block') return winner.fields.onFailure !== 'block' || isInBackground(winner);
  if (!isInBackground(winner)) return false;
  const texts = [summaryOf(copy), ...scriptsOf(inventory, copy).map((script) => inventory.files.text(script))];
  return event.isStrict === true || /exit\W{1,2}2\b|\bdecision\b/.test(texts.join('\n'));
}
