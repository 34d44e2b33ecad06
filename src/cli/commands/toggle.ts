import { runChange } from '../change.ts';
import { type Command, GLOBAL, IDS, writableScope } from '../command.ts';
import { givenScope, type ScopeOptions } from '../scope.ts';

const COMPLETIONS = { disable: 'enabled', enable: 'disabled', remove: IDS.completes } as const;

function onHooks(action: 'disable' | 'enable' | 'remove', summary: string): Command<ScopeOptions> {
  return {
    name: action,
    summary,
    operands: [{ ...IDS, completes: COMPLETIONS[action] }],
    flags: [writableScope('for a template: only its install in this scope'), GLOBAL],
    examples: [`${action} 3fa9c1`, `${action} notify`],
    writes: true,
    run: (session, ids, options) => runChange(session, { action, ids, scope: givenScope(options) }),
  };
}

export const disable = onHooks('disable', 'Switch hooks off, keeping them for later');
export const enable = onHooks('enable', 'Switch disabled hooks on again, where they were');
export const remove = onHooks('remove', 'Delete hooks from their settings, leaving their scripts');
