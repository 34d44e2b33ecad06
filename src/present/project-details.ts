// The pages of the Projects view.
import type { SurveyedProject } from '../app/project-survey.ts';
import type { SharedHook } from '../changes/projects/copies.ts';
import { listDifferences, toReference } from '../changes/projects/differences.ts';
import type { Host } from '../system/host.ts';
import { paragraph, stack } from './blocks.ts';
import { presentDiff } from './diff.ts';
import { presentCommand, presentHookList } from './hook-list.ts';
import type { Layout } from './layout.ts';
import { type Line, span } from './line.ts';
import { presentBrokenSources, presentVersions, summarizeCopies } from './projects.ts';

const MAX_VERSIONS_COMPARED = 5;

/** Which projects have the hook, and how each other version differs from the commonest. */
export function presentSharedHook(host: Host, hook: SharedHook, layout: Layout): Line[] {
  const [model, ...others] = hook.versions.flatMap((copies) => copies.slice(0, 1));
  if (!model) return [];
  const differences = others
    .slice(0, MAX_VERSIONS_COMPARED)
    .map((copy, index) => [
      [span(`Version ${index + 2}, compared with version 1`, 'warning')],
      ...presentDiff(host, listDifferences(toReference(model), copy), layout),
    ]);
  return stack([
    paragraph(`${hook.event}: ${summarizeCopies(hook)}`, layout, { tone: 'strong' }),
    model.hooks.flatMap((one) => presentCommand(one, layout, 0)),
    presentVersions(hook, layout),
    ...differences,
  ]);
}

export function presentProject(project: SurveyedProject, layout: Layout): Line[] {
  const { inventory, hooks } = project;
  return stack([
    presentBrokenSources(inventory.host, project, layout),
    hooks.length > 0 ? presentHookList(inventory, hooks, [], layout) : paragraph('It has no hooks of its own.', layout),
  ]);
}
