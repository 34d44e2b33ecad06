import type { Answers, ChangeIntent } from '../../app/change-flow.ts';
import { HandlerFile } from '../../app/handler-file.ts';
import { prepareCases } from '../../app/testing/cases.ts';
import { prepareHookTest } from '../../app/testing/hook-test.ts';
import { prepareReplay } from '../../app/testing/replay.ts';
import { findSubjects, type TestSubjects } from '../../app/testing/subject.ts';
import { type Finding, getFindingKey } from '../../audit/finding.ts';
import type { StepAction } from '../../audit/next-step.ts';
import { nameHook, nameHooks } from '../../catalogue/name.ts';
import { requireTemplate } from '../../catalogue/templates.ts';
import { type Hook, WRITABLE_SCOPES } from '../../claude/model.ts';
import { describeReadOnly } from '../../claude/read-only.ts';
import { describeAdvice } from '../../present/advice.ts';
import { joinWithSteps } from '../../present/next-steps.ts';
import { describeEmptyReplay, describeReplay } from '../../present/testing/replay.ts';
import { capitalize, pluralize } from '../../system/text.ts';
import { ChangeDialog } from '../dialogs/ChangeDialog.tsx';
import { Consent } from '../dialogs/Consent.tsx';
import { JsonEditDialog } from '../dialogs/JsonEditDialog.tsx';
import { ReplayRun } from '../dialogs/ReplayRun.tsx';
import { ScopeMenu } from '../dialogs/ScopeMenu.tsx';
import { CasesRun } from '../dialogs/TestRun.tsx';
import { AddHookForm, EditHookForm } from '../forms/HookForms.tsx';
import { InstallForm } from '../forms/InstallForm.tsx';
import { HookTestForm } from '../forms/TestForm.tsx';
import { type KeyHandler, nameStepAsKey } from '../keys.ts';
import { useEditor } from './use-editor.ts';
import { useSession } from './use-session.ts';

export const isFixable = ({ repair, isChoice }: Finding): boolean => repair !== undefined || isChoice === true;

/** What the keys of more than one view can start. Each opens the dialog that carries it out. */
export function useOperations() {
  const { host, inventory, openDialog, notify } = useSession();
  const openFile = useEditor();

  const change = (intent: ChangeIntent, answers?: Partial<Answers>) =>
    openDialog(<ChangeDialog intent={intent} answers={answers} />);
  const add = (event?: string) => openDialog(<AddHookForm event={event} />);
  const edit = (hook: Hook) => openDialog(<EditHookForm hook={hook} />);
  const install = (name: string) => openDialog(<InstallForm template={requireTemplate(name)} />);

  function editAsJson(hook: Hook): void {
    const file = new HandlerFile(hook);
    openDialog(<JsonEditDialog hook={hook} file={file} />, () => file.discard());
  }

  const test = (subjects: TestSubjects) =>
    openDialog(<HookTestForm subjects={subjects} defaultTest={prepareHookTest(inventory, subjects)} />);

  function testCases(): void {
    const { cases, subjects, consent } = prepareCases(inventory);
    // No form comes first, so without this a stray key would run hooks.
    const reason = consent ?? `This runs the hooks for real, on ${pluralize(cases.length, 'case')}.`;
    openDialog(
      <Consent reason={reason} subjects={subjects}>
        <CasesRun cases={cases} />
      </Consent>,
    );
  }

  /** The consent dialog warns of a hook's side effects, so the UI passes its event as if `--event` had named it. */
  function replay(subjects: TestSubjects): void {
    const prepared = prepareReplay(inventory, subjects, { event: subjects[0].event });
    if (prepared.events.length === 0) {
      notify({ kind: 'refused', text: describeEmptyReplay(prepared) });
      return;
    }
    openDialog(
      <Consent reason={describeReplay(prepared)} subjects={subjects.filter(({ use }) => !use)}>
        <ReplayRun replay={prepared} />
      </Consent>,
    );
  }

  function transfer(action: 'move' | 'copy', hooks: readonly Hook[]): void {
    // A parent folder's hook has a scope's name, but is not in that scope here.
    const listIdsOutside = (to: string) =>
      hooks.filter(({ scope, source }) => scope !== to || source.role !== 'read').map(({ id }) => id);
    const subject = hooks.length === 1 && hooks[0] ? nameHook(inventory, hooks[0]) : nameHooks(inventory, hooks);
    openDialog(
      <ScopeMenu
        title={`${capitalize(action)} ${subject} to`}
        scopes={WRITABLE_SCOPES.filter((to) => listIdsOutside(to).length > 0)}
        createRequest={(to) => ({ action, ids: listIdsOutside(to), to })}
      />,
    );
  }

  /** The handler of a key that changes `hook`, or why it is disabled. */
  function ifWritable(hook: Hook, handler: (hook: Hook) => unknown): KeyHandler | string {
    const reason = describeReadOnly(inventory, hook.source);
    return reason ? `That hook cannot be changed here, because ${reason}.` : () => handler(hook);
  }

  /** The handler of the key that fixes `finding`, or why it is disabled. */
  function getFixAction(finding: Finding): KeyHandler | string {
    if (isFixable(finding)) return () => change({ action: 'fix', only: [getFindingKey(finding)] });
    return `That has no one right fix. ${joinWithSteps(describeAdvice(host, finding), { nameStep: nameStepAsKey })}`;
  }

  /** The handler of the key that takes a step of some advice, if the step says enough to be taken. */
  function getStepAction(step: StepAction): KeyHandler | undefined {
    if ('ids' in step && step.ids.length === 0) return undefined;
    switch (step.kind) {
      case 'remove':
      case 'disable':
      case 'enable': {
        const request = { action: step.kind, ids: step.ids };
        return () => change(request);
      }
      case 'move':
      case 'copy':
        return () => change({ action: step.kind, ids: step.ids, to: step.to });
      case 'test':
        return () => test(findSubjects(inventory, step.ids[0] ?? ''));
      case 'install':
        return () => install(step.template);
      case 'add':
        return () => add();
      default:
        return undefined;
    }
  }

  return {
    change,
    add,
    edit,
    editAsJson,
    install,
    test,
    testCases,
    replay,
    transfer,
    openFile,
    ifWritable,
    getFixAction,
    getStepAction,
  };
}
