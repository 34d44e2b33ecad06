import { templateNamed } from '../../catalogue/templates.ts';
import { runChange } from '../change.ts';
import { type Command, GLOBAL, writableScope } from '../command.ts';
import { askScope, givenScope, type ScopeOptions } from '../scope.ts';

export const install: Command<ScopeOptions & { set?: string[]; replace?: boolean; force?: boolean }> = {
  name: 'install',
  summary: 'Install a template, or update it in place',
  operands: [{ syntax: '<template...>', description: 'names from `templates`', completes: 'template' }],
  flags: [
    writableScope("where to install; asked for if not given, and with --yes the template's suggestion"),
    GLOBAL,
    {
      syntax: '--set <key=value>',
      description: 'set an option; others keep their installed value',
      repeats: true,
      completes: 'option',
    },
    { syntax: '--replace', description: 'remove your own hooks that do the same job' },
    { syntax: '--force', description: 'overwrite a script that was edited' },
  ],
  examples: [
    'install notify -g',
    'install block-force-push lint --scope project',
    'install block-force-push --set allow-lease=true',
  ],
  writes: true,

  async run(session, templates, options) {
    const [first] = templates.map(templateNamed);
    const scope = givenScope(options) ?? (await askScope(session, first?.suggestedScope ?? 'user'));
    const { set, replace, force } = options;
    return runChange(session, { action: 'install', templates, scope, set, replace, force });
  },
};
