import { useMemo } from 'react';
import { type SurveyedProject, surveyProjects } from '../../app/project-survey.ts';
import { truncateName } from '../../catalogue/name.ts';
import { findTemplate, TEMPLATES, type Template } from '../../catalogue/templates.ts';
import type { SharedHook } from '../../changes/projects/copies.ts';
import { paragraph, stack } from '../../present/blocks.ts';
import type { Layout } from '../../present/layout.ts';
import { justifyLine, type Line, span } from '../../present/line.ts';
import { presentProject, presentSharedHook } from '../../present/project-details.ts';
import { describeNoProjects, summarizeCopies } from '../../present/projects.ts';
import { pluralize } from '../../system/text.ts';
import { createBackgroundTask } from '../background-task.ts';
import { Browser } from '../components/Browser.tsx';
import { Menu } from '../dialogs/Menu.tsx';
import { ImportForm } from '../forms/ImportForm.tsx';
import { InstallForm } from '../forms/InstallForm.tsx';
import { useBackgroundTask } from '../hooks/use-background-task.ts';
import { type ListModel, useList } from '../hooks/use-list.ts';
import { useOperations } from '../hooks/use-operations.tsx';
import { useSession } from '../hooks/use-session.ts';
import { bindKeys, type KeyAction } from '../keys.ts';

type Item = SharedHook | SurveyedProject;

const ONE_PROJECT = 'To compare and change many projects at once, start hookrack in the folder that holds them.';

const isHook = (item: Item): item is SharedHook => 'versions' in item;

const MODEL: ListModel<Item> = {
  getKey: (item) => (isHook(item) ? `${item.event} ${item.name}` : item.directory),
  getHeading: (item) => (isHook(item) ? 'Hooks' : 'Projects'),
  getSearchText: (item) => (isHook(item) ? `${item.name} ${item.event}` : item.name),
};

/** The projects below the start directory, and which of them have which hook. Its keys act on all of them. */
export function ProjectsView() {
  const { inventory, openDialog } = useSession();
  const { change } = useOperations();
  // Each reload brings a new inventory, and any change may have reached the projects.
  const task = useMemo(() => createBackgroundTask(surveyProjects(inventory.host)), [inventory]);
  const survey = useBackgroundTask(task);
  const items = useMemo(() => (survey ? [...survey.hooks, ...survey.projects] : []), [survey]);
  const list = useList(items, MODEL);
  const hook = list.selected && isHook(list.selected) ? list.selected : undefined;

  function chooseTemplate(): void {
    const install = (template: Template) => openDialog(<InstallForm template={template} recursive />);
    const choices = TEMPLATES.map((one) => ({ name: one.name, meaning: one.summary, action: () => install(one) }));
    openDialog(<Menu title="Install in every project" choices={choices} />);
  }

  function getUninstallAction({ name }: SharedHook): KeyAction {
    if (!findTemplate(name)) return 'Only a template can be uninstalled from every project.';
    return () => change({ action: 'uninstall', templates: [name], recursive: true });
  }

  function moveToUser({ name, event }: SharedHook): void {
    // A template is one piece, whatever events it has.
    change({ action: 'move', ids: [name], event: findTemplate(name) ? undefined : event, to: 'user', recursive: true });
  }

  function presentDetail(item: Item, layout: Layout): Line[] {
    return stack([
      isHook(item) ? presentSharedHook(inventory.host, item, layout) : presentProject(item, layout),
      survey?.projects.length === 1 ? paragraph(ONE_PROJECT, layout, { tone: 'muted' }) : [],
    ]);
  }

  const hasProjects = items.length > 0;
  const bindings = bindKeys('projects', {
    move: hook && (() => moveToUser(hook)),
    install: hasProjects ? chooseTemplate : undefined,
    import: hasProjects ? () => openDialog(<ImportForm recursive />) : undefined,
    uninstall: hook && getUninstallAction(hook),
  });

  return (
    <Browser
      list={list}
      listWidth={{ share: 0.45, min: 42 }}
      title={survey ? pluralize(survey.projects.length, 'project') : 'Projects'}
      emptyText={survey ? describeNoProjects(inventory.host) : 'Looking for projects…'}
      presentRow={presentRow}
      getDetailTitle={(item) => truncateName(item.name)}
      presentDetail={presentDetail}
      bindings={bindings}
    />
  );
}

function presentRow(item: Item, width: number): Line {
  if (isHook(item)) {
    const tone = item.versions.length > 1 ? 'warning' : 'muted';
    return justifyLine([span(item.name), span(`  ${item.event}`, 'muted')], [span(summarizeCopies(item), tone)], width);
  }
  const count =
    item.ignored.length > 0 ? span('ignored file', 'bad') : span(pluralize(item.hooks.length, 'hook'), 'muted');
  return justifyLine([span(item.name)], [count], width);
}
