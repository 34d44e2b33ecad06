// What the templates that run a project's own tools have in common.
import { createWorkspace, type Workspace } from '../system/project-tools/workspace.ts';
import type { Installation, TemplateNote, TemplateOption } from './template.ts';

export const PROJECT_TOOLS_OPTION: TemplateOption = {
  description: "In user scope too, run each project's own tools. Any repository can then run code as you.",
  default: 'false',
  kind: 'boolean',
};

const mayRunProjectTools = ({ scope, options }: Installation): boolean =>
  scope !== 'user' || options['project-tools'] === 'true';

/** The project as the installed hook would see it. */
export const installedWorkspace = (installation: Installation): Workspace =>
  createWorkspace(installation.host, installation.host.directory, mayRunProjectTools(installation));

/** What user scope means for the tools that a repository supplies. */
export function describeTrust(installation: Installation, tools: string): TemplateNote[] {
  if (installation.scope !== 'user') return [];
  return mayRunProjectTools(installation)
    ? ['With project-tools=true, every repository that Claude edits can run code as you.']
    : [
        {
          text: `In user scope, a project's own ${tools} are not run, as any repository could supply them.`,
          step: {
            kind: 'install',
            scope: 'user',
            set: 'project-tools=true',
            label: 'To allow them, turn on project-tools',
          },
        },
      ];
}

export const listSentence = (opening: string, names: readonly string[]): string[] =>
  names.length > 0 ? [`${opening}: ${names.join(', ')}.`] : [];
