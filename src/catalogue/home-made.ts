import { scriptsOf, summaryOf } from '../claude/command.ts';
import type { Hook, Inventory } from '../claude/model.ts';
import { templateUseOf } from './installs.ts';
import type { Template } from './templates.ts';

/** Whether a hook of the person's own does the same job as `template`. */
export function isHomeMade(inventory: Inventory, hook: Hook, template: Template): boolean {
  if (hook.fields.type !== 'command' || templateUseOf(inventory, hook)) return false;
  const scripts = scriptsOf(inventory, hook).map((script) => inventory.files.text(script)?.slice(0, 50_000) ?? '');
  return template.resembles(hook.event, [summaryOf(hook), ...scripts].join('\n'));
}
