// Commands in the wrong form, such as JSON or a whole line in exec form. One rule reports each, and the others skip it.

import { getParsedCommand } from '../../claude/command.ts';
import type { Hook, Inventory } from '../../claude/model.ts';
import { SCRIPT_EXTENSION } from '../../scripts/programs/interpreters.ts';
import { attempt } from '../../system/files.ts';
import type { JsonObject } from '../../system/json.ts';
import { findOnPath } from './machine.ts';

/** Whether a hook in exec form has a whole command line where only the program belongs. */
export function holdsArguments(inventory: Inventory, hook: Hook): boolean {
  const { command, args } = hook.fields;
  if (!Array.isArray(args) || typeof command !== 'string' || !command.includes(' ')) return false;
  const { path, value = '' } = getParsedCommand(inventory, hook)?.words[0] ?? {};
  if (!path || inventory.files.kind(path) || (!/[\\/]/.test(value) && findOnPath(inventory, hook.source, value)))
    return false;
  // A path may have spaces of its own, so what stands before the first must look like a program.
  const [first = ''] = command.split(' ');
  return /^[\w.-]+$|\/s?bin\/[\w.-]+$/.test(first) || SCRIPT_EXTENSION.test(first) || / --?\w/.test(command);
}

/** The object, if someone has pasted JSON where a command belongs. */
export function parseJsonCommand(command: string): JsonObject | undefined {
  return command.trimStart().startsWith('{') ? attempt(() => JSON.parse(command)) : undefined;
}
