import type { Answers, Question } from '../app/change-flow.ts';
import type { CopyOption } from '../app/duplicate-choice.ts';
import { type Finding, formatPlace } from '../audit/finding.ts';
import { SCOPE_MEANINGS } from '../changes/scope-notes.ts';
import { getHookSummary } from '../claude/command.ts';
import type { Inventory, WritableScope } from '../claude/model.ts';
import { unique } from '../system/collections.ts';
import type { Host } from '../system/host.ts';
import { truncate } from '../system/text.ts';
import { paragraph, stack, wrapText } from './blocks.ts';
import { describeFolder } from './history.ts';
import { presentCommand } from './hook-list.ts';
import type { Layout } from './layout.ts';
import { type Line, span } from './line.ts';
import { describeNote } from './notes.ts';
import { presentSkip } from './skips.ts';

export type Choice = {
  /** A word that can be typed to pick it. */
  readonly name: string;
  readonly meaning?: string;
  /** What would be lost. */
  readonly warnings?: readonly string[];
};

export type Prompt = {
  readonly title: string;
  presentIntro(layout: Layout): Line[];
  readonly choices: readonly (Choice & { readonly answers: Answers })[];
};

export const RECOVERY_CHOICES = {
  finish: { name: 'finish', meaning: 'make the rest of the change' },
  'roll-back': { name: 'roll back', meaning: 'take back the part that was made' },
} as const;

const MAX_INTRO_LINES = 4;

export const describeInterruption = (entry: string): string => `Change ${entry} was interrupted and may be half made.`;

export const describeScope = (scope: WritableScope, suggested?: WritableScope): string =>
  SCOPE_MEANINGS[scope] + (scope === suggested ? ' (suggested)' : '');

export function presentQuestion(inventory: Inventory, question: Question): Prompt {
  const { host, repository } = inventory;
  switch (question.kind) {
    case 'recovery':
      return {
        title: 'Finish it, or roll it back?',
        presentIntro: () => [],
        choices: question.options.map(({ value, answers }) => ({ ...RECOVERY_CHOICES[value], answers })),
      };
    case 'duplicate': {
      const { finding, options } = question;
      return {
        title: 'Keep which copy?',
        // The message may name thousands of copies.
        presentIntro: (layout) => wrapText(truncate(finding.message, 2000), layout, { maxLines: MAX_INTRO_LINES }),
        choices: options.map(({ value, answers }) => ({ ...describeCopyOption(host, finding, value), answers })),
      };
    }
    case 'folder': {
      const why = 'Project settings load only in the folder where Claude Code starts, and this one is below the root.';
      return {
        title: 'Which folder?',
        presentIntro: (layout) => paragraph(why, layout),
        choices: question.options.map(({ value, answers }) => ({
          name: value === repository?.root ? 'root' : 'here',
          meaning: describeFolder(host, value),
          answers,
        })),
      };
    }
    case 'skip': {
      const { skip, offer, options } = question;
      const hook = inventory.hooks.find(({ id }) => id === skip.id);
      return {
        title: offer.question,
        presentIntro: (layout) =>
          stack([
            hook
              ? [[span(`${skip.name}  ${hook.id}  ${hook.event}`, 'strong')], ...presentCommand(hook, layout, 2)]
              : [],
            presentSkip(host, skip, layout),
          ]),
        choices: options.map(({ value, answers }) => ({ name: value ? 'yes' : 'no', answers })),
      };
    }
  }
}

function describeCopyOption(host: Host, { hooks }: Finding, option: CopyOption): Choice {
  if (option.kind === 'keep-all') return { name: 'all', meaning: 'leave them as they are' };
  if (option.kind === 'remove-covered') {
    return { name: 'automatic', meaning: 'remove only what is needless, so that nobody loses the hook' };
  }
  const { hook, losses } = option;
  const isAloneInScope = hooks.every((other) => other === hook || other.scope !== hook.scope);
  return {
    name: isAloneInScope ? hook.scope : `${hook.scope}:${hook.line}`,
    meaning: `${formatPlace(host, hook)}  ${truncate(getHookSummary(hook), 200)}`,
    warnings: unique(losses.map((note) => describeNote(host, note).text)),
  };
}
