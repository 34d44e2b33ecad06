import { OWN_PROJECT_FLAG } from '../../system/project-tools/defaults.ts';
import { FORMATTER_NAMES, findFormatter } from '../../system/project-tools/formatters.ts';
import { findUp } from '../../system/project-tools/workspace.ts';
import { describeTrust, installedWorkspace, listSentence, PROJECT_TOOLS_OPTION } from '../project-tools.ts';
import type { Installation, Template, TemplateNote } from '../template.ts';
import { homeMade } from './home-made.ts';

/** A language's own formatter is worth a mention only in a project of that language. */
const MANIFESTS: Readonly<Record<string, string>> = { gofmt: 'go.mod', rustfmt: 'Cargo.toml' };

function advice(installation: Installation): TemplateNote[] {
  const workspace = installedWorkspace(installation);
  const used = FORMATTER_NAMES.flatMap((name) => findFormatter(name, workspace) ?? []).filter(
    ({ name, config }) => config ?? findUp(workspace, [MANIFESTS[name] ?? '']),
  );
  const ready = used.filter(({ start }) => start).map(({ name }) => name);
  const missing = workspace.isTrusted ? used.filter(({ start }) => !start).map(({ name }) => name) : [];
  return [
    ...listSentence('Formatters found', ready),
    ...listSentence('Configured here but not installed', missing),
    ...(used.length === 0
      ? ['No formatter is configured in this folder. Files without one stay as Claude wrote them.']
      : []),
    ...describeTrust(installation, 'Prettier, Biome, Pint and PHP-CS-Fixer'),
  ];
}

export const format: Template = {
  name: 'format',
  summary: "Formats each file that Claude edits or writes, with the project's own formatter",
  role: 'formatter',
  suggestedScope: 'project',
  options: { 'project-tools': PROJECT_TOOLS_OPTION },
  registrations: () => [{ event: 'PostToolUse', matcher: 'Edit|Write' }],
  scopeArguments: (scope) => (scope === 'user' ? [] : [`--${OWN_PROJECT_FLAG}`]),
  testSetup: ({ hasOwnEvent, scratchPath }) =>
    hasOwnEvent
      ? {}
      : {
          eventInput: { file: scratchPath('absent') },
          note: 'It is given no file, and says which formatters it finds. Name a file of yours to format it.',
        },
  homeMade,
  advice,
};
