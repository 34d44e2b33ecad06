import { useMemo, useState } from 'react';
import { createHookSubject } from '../../app/testing/subject.ts';
import { audit } from '../../audit/audit.ts';
import type { Finding } from '../../audit/finding.ts';
import { getShortName } from '../../catalogue/name.ts';
import { findDisableAll } from '../../changes/switch-all.ts';
import { getHookSummary } from '../../claude/command.ts';
import { findEvent } from '../../claude/events.ts';
import { type Hook, type Inventory, SCOPES, type Scope } from '../../claude/model.ts';
import { describeAdvice } from '../../present/advice.ts';
import { presentBriefFinding } from '../../present/finding.ts';
import { presentHookPage } from '../../present/hook-details.ts';
import { describeTrigger, listHookFindings, presentHookRow } from '../../present/hook-row.ts';
import { type Layout, narrowLayout } from '../../present/layout.ts';
import { indentLines, type Line, span } from '../../present/line.ts';
import { summarizeRecord } from '../../present/runs/figures.ts';
import { presentRecordBlock } from '../../present/runs/report.ts';
import { Browser } from '../components/Browser.tsx';
import { ExplainForm } from '../forms/ExplainForm.tsx';
import { ExportForm } from '../forms/ExportForm.tsx';
import { NewScriptForm } from '../forms/NewScriptForm.tsx';
import { EventTestForm } from '../forms/TestForm.tsx';
import { type ListModel, useList } from '../hooks/use-list.ts';
import { useMarks } from '../hooks/use-marks.ts';
import { isFixable, useOperations } from '../hooks/use-operations.tsx';
import { useRuns } from '../hooks/use-runs.ts';
import { useSession } from '../hooks/use-session.ts';
import { bindKeys, type KeyAction, type KeyHandler } from '../keys.ts';
import { drawCopyBracket } from './copy-bracket.ts';
import { presentKeyHints } from './key-hints.ts';

const createModel = (inventory: Inventory): ListModel<Hook> => ({
  getKey: (hook) => hook.id,
  getHeading: (hook) => hook.event,
  getSearchText(hook) {
    const { id, event, scope, status, matcher } = hook;
    const name = getShortName(inventory, hook);
    return [id, name, event, scope, status, matcher, describeTrigger(hook), getHookSummary(hook)].join(' ');
  },
});

const NO_HOOKS =
  'No hooks here yet.\n\nPress i to install a template.\nPress n to write a script of your own.\nPress a to add a hook of your own.\nPaste one from a post, or press I to import a file or folder.';
/** In a narrower pane, the advice is left to the Problems view. */
const MIN_WIDTH_FOR_ADVICE = 60;
const NAME_WIDTH = 16;
/** A narrow row that also has a word on past runs. */
const CROWDED_ROW = { below: 52, nameWidth: 10 };

/** The finding that `f` acts on. */
const pickFinding = (findings: readonly Finding[]) => findings.find(isFixable) ?? findings[0];

export function HooksView() {
  const { host, inventory, findings, lastChange, showView, openDialog, notify } = useSession();
  const { report } = useRuns();
  const operations = useOperations();
  const { change, transfer, ifWritable } = operations;
  const { marked, isMarked, setMarked, toggleMark } = useMarks();
  const [scope, setScope] = useState<Scope>();
  const hooks = useMemo(() => inventory.hooks.filter((hook) => !scope || hook.scope === scope), [inventory, scope]);
  const model = useMemo(() => createModel(inventory), [inventory]);
  const list = useList(hooks, model, lastChange?.newHookId);
  const { selected } = list;

  function showNextScope(): void {
    const later = SCOPES.slice(scope ? SCOPES.indexOf(scope) + 1 : 0);
    setScope(later.find((candidate) => inventory.hooks.some((hook) => hook.scope === candidate)));
  }

  function markSelected(hook: Hook): void {
    toggleMark(hook);
    list.moveBy(1);
  }

  /** For a key that acts on the marked hooks, or else on the selected one. */
  function onChosen(handler: (hooks: readonly Hook[], ids: string[]) => void): KeyAction {
    const handle = (chosen: readonly Hook[]) => handler(chosen, chosen.map(model.getKey));
    if (marked.length > 0) return () => handle(marked);
    return selected && ifWritable(selected, (hook) => handle([hook]));
  }

  function getFixAction(hook: Hook, known: readonly Finding[]): KeyHandler | string {
    const finding = pickFinding(listHookFindings(known, hook));
    return finding ? operations.getFixAction(finding) : 'The audit has no finding about this hook.';
  }

  function finishAuditAndFix(hook: Hook, key: string): void {
    const action = getFixAction(hook, audit(inventory));
    if (typeof action === 'string') notify({ kind: 'refused', text: action });
    else action(key);
  }

  function presentDetail(hook: Hook, layout: Layout): Line[] {
    const own = listHookFindings(findings, hook);
    const lines = own.flatMap((finding) => {
      const advice = layout.width > MIN_WIDTH_FOR_ADVICE ? ` ${describeAdvice(host, finding).text}` : '';
      const hints = finding === pickFinding(own) ? presentKeyHints(host, finding, narrowLayout(layout, 2)) : [];
      return [...presentBriefFinding(finding, finding.message + advice, layout), ...indentLines(hints, 2)];
    });
    const record = report ? presentRecordBlock(report, report.findHook(hook), layout) : [];
    return presentHookPage(inventory, hook, lines, record, layout);
  }

  function presentRow(hook: Hook, width: number): Line {
    const runs = report?.findHook(hook);
    const isCrowded = report !== undefined && report.sessions > 0 && width < CROWDED_ROW.below;
    const nameWidth = isCrowded ? CROWDED_ROW.nameWidth : NAME_WIDTH;
    return presentHookRow(inventory, findings, hook, width, {
      nameWidth,
      record: runs && summarizeRecord(runs.history),
    });
  }

  function presentGutter(hook: Hook): Line {
    if (isMarked(hook)) return [span('✓', 'heading')];
    return [span(findings && selected ? drawCopyBracket(inventory, selected, hook) : ' ', 'warning')];
  }

  const areAllDisabled = (chosen: readonly Hook[]) => chosen.every(({ status }) => status === 'disabled');
  const bindings = bindKeys('hooks', {
    move: onChosen((chosen) => transfer('move', chosen)),
    copy: onChosen((chosen) => transfer('copy', chosen)),
    toggle: onChosen((chosen, ids) => change({ action: areAllDisabled(chosen) ? 'enable' : 'disable', ids })),
    remove: onChosen((_, ids) => change({ action: 'remove', ids })),
    edit: selected && ifWritable(selected, operations.edit),
    editJson: selected && ifWritable(selected, operations.editAsJson),
    open: selected && (() => operations.openFile(selected)),
    test: selected && (() => operations.test([createHookSubject(inventory, selected)])),
    testEvent: () => openDialog(<EventTestForm event={selected?.event} />),
    testCases: operations.testCases,
    replay: selected && (() => operations.replay([createHookSubject(inventory, selected)])),
    fix: selected && (findings ? getFixAction(selected, findings) : (key) => finishAuditAndFix(selected, key)),
    add: () => operations.add(selected?.event),
    newScript: () => openDialog(<NewScriptForm event={selected?.event} />),
    switchAll: () => change({ action: findDisableAll(inventory) ? 'enable-all' : 'disable-all' }),
    export:
      inventory.hooks.length > 0 ? () => openDialog(<ExportForm marked={marked} selected={selected} />) : undefined,
    install: () => showView('templates'),
    explain: () => openDialog(<ExplainForm event={selected?.event} />),
    scope: inventory.hooks.length > 0 ? showNextScope : undefined,
    mark: selected && (() => markSelected(selected)),
    markAll: selected || marked.length > 0 ? () => setMarked(marked.length > 0 ? [] : list.shown) : undefined,
  });

  const title = scope ? `Hooks in ${scope} scope` : 'Hooks';
  return (
    <Browser
      list={list}
      listWidth={{ share: 0.5, min: 48 }}
      title={marked.length > 0 ? `${title} · ${marked.length} marked` : title}
      emptyText={scope ? `No ${scope} hooks are left. Esc shows every scope.` : NO_HOOKS}
      describeHeading={(event) => findEvent(event)?.when ?? 'not an event of Claude Code'}
      presentGutter={presentGutter}
      presentRow={presentRow}
      getDetailTitle={(hook) => `${hook.event} · ${hook.source.name ?? hook.scope}`}
      presentDetail={presentDetail}
      bindings={bindings}
      onClear={marked.length > 0 ? () => setMarked([]) : scope && (() => setScope(undefined))}
    />
  );
}
