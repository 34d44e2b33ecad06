// The wording of which projects have which hook, and of what a change to many projects leaves out.

import { countCopies, type Survey, type SurveyedProject } from '../app/project-survey.ts';
import { joinFirstFew } from '../audit/finding.ts';
import { truncateName } from '../catalogue/name.ts';
import type { Copy, SharedHook } from '../changes/projects/copies.ts';
import type { ComparedVersion, ProjectNote } from '../changes/projects/note.ts';
import { describeFileError } from '../claude/describe.ts';
import type { Source } from '../claude/model.ts';
import { groupBy, unique } from '../system/collections.ts';
import type { Host } from '../system/host.ts';
import { shortPath } from '../system/paths.ts';
import { pluralize } from '../system/text.ts';
import { bullet, paragraph, stack, WARNING, wrapText } from './blocks.ts';
import type { Layout } from './layout.ts';
import { gap, type Line, span } from './line.ts';
import { describeFailure, type Wording } from './next-steps.ts';

export function describeProjectNote(host: Host, note: ProjectNote): Wording {
  switch (note.kind) {
    case 'project-refused':
      return describeFailure(note.failure);
    case 'project-unreadable':
      return { text: describeBrokenSource(host, note.source), steps: [] };
    case 'copy-differs':
      return { text: describeUnlike(note.unlike), steps: [] };
  }
}

const describeBrokenSource = (host: Host, { path, fileError }: Source): string =>
  `Claude Code ignores ${shortPath(host, path)}${fileError ? `: ${describeFileError(fileError)}` : ''}.`;

function describeUnlike(unlike: ComparedVersion): string {
  switch (unlike.kind) {
    case 'user':
      return 'It differs from your user hook of that name, and both run there.';
    case 'most':
      return `It differs from the copy in ${joinFirstFew(unlike.projects)}. Both will run there.`;
    case 'tie':
      return `It differs from the copy in ${joinFirstFew(unlike.projects)}.`;
    case 'first-of-tie':
      return 'No version is the commonest. Move the one you want in its own project, and then run this again.';
  }
}

/** "5 projects, 2 versions" */
export function summarizeCopies(hook: SharedHook): string {
  const { length } = hook.versions;
  return pluralize(countCopies(hook), 'project') + (length > 1 ? `, ${length} versions` : '');
}

/** The project's name, and what is unusual about its copy. */
function nameCopy({ project, hooks }: Copy): string {
  const remarks = unique(hooks.flatMap(({ scope, status }) => [scope, status]));
  const unusual = remarks.filter((word) => word === 'local' || word === 'disabled' || word === 'inactive');
  return unusual.length > 0 ? `${project.name} (${unusual.join(', ')})` : project.name;
}

/** The projects of each version of a hook. */
export function presentVersions({ versions }: SharedHook, layout: Layout, indent = 0): Line[] {
  return versions.flatMap((copies, index) => {
    const label = versions.length > 1 ? [span(`version ${index + 1}  `, index === 0 ? 'muted' : 'warning')] : [];
    return wrapText(copies.map(nameCopy).join(', '), layout, { lead: [gap(indent), ...label] });
  });
}

export const presentBrokenSources = (host: Host, { ignored }: SurveyedProject, layout: Layout): Line[] =>
  ignored.flatMap((source) => bullet(WARNING, describeBrokenSource(host, source), layout, { tone: 'warning' }));

export const describeNoProjects = (host: Host): string =>
  `There is no project in ${shortPath(host, host.directory)}: no git repository, and no folder with a .claude.`;

export function presentSurvey(host: Host, { projects, hooks }: Survey, layout: Layout): Line[] {
  if (projects.length === 0) return paragraph(describeNoProjects(host), layout);
  const bare = projects.filter((project) => project.hooks.length === 0).map(({ name }) => name);
  const presentHook = (hook: SharedHook): Line[] => [
    [span(truncateName(hook.name), 'strong'), span(`  ${hook.event}  `), span(summarizeCopies(hook), 'muted')],
    ...presentVersions(hook, layout, 2),
  ];
  // Among several projects, the hooks that only one has are many, and say least.
  const isLone = (hook: SharedHook) => projects.length > 1 && countCopies(hook) === 1;
  const shared = hooks.filter((hook) => !isLone(hook));
  const lone = groupBy(hooks.filter(isLone), ({ versions }) => versions.flat().map(nameCopy).join());
  const presentLoneHooks = ([project, own]: [string, SharedHook[]]): Line[] => [
    [span(`Only in ${project}`, 'strong')],
    ...own.map(({ name, event }) => [span(`  ${truncateName(name)}  `), span(event, 'muted')]),
  ];
  return stack([
    ...shared.map(presentHook),
    ...Array.from(lone, presentLoneHooks),
    bare.length > 0 ? [[span('None', 'strong')], ...wrapText(bare.join(', '), layout, { lead: [gap(2)] })] : [],
    projects.flatMap((project) => presentBrokenSources(host, project, layout)),
    paragraph(
      `${pluralize(hooks.length, 'hook')} in ${pluralize(projects.length, 'project')}. Your user hooks run in all of them too.`,
      layout,
    ),
  ]);
}
