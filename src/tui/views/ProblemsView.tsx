import { useMemo } from 'react';
import { canAccept, findAcceptanceFile } from '../../audit/acceptance.ts';
import { listAccepted } from '../../audit/audit.ts';
import { type AcceptedFinding, type Finding, getFindingKey } from '../../audit/finding.ts';
import type { StepAction } from '../../audit/next-step.ts';
import { getShortName, nameHook } from '../../catalogue/name.ts';
import type { Hook, Inventory } from '../../claude/model.ts';
import { describeAdvice } from '../../present/advice.ts';
import { bullet, SUCCESS, stack } from '../../present/blocks.ts';
import { type Cause, groupByCause, presentPlaces } from '../../present/causes.ts';
import { presentFindingPage, SEVERITY_BADGES } from '../../present/finding.ts';
import type { Layout } from '../../present/layout.ts';
import { gap, justifyLine, type Line, measureLine, span, truncateLine } from '../../present/line.ts';
import { capitalize, pluralize } from '../../system/text.ts';
import { Browser } from '../components/Browser.tsx';
import { AcceptForm } from '../forms/AcceptForm.tsx';
import { useCheckedFindings } from '../hooks/use-checked-findings.ts';
import { type ListModel, useList } from '../hooks/use-list.ts';
import { useOperations } from '../hooks/use-operations.tsx';
import { useSession } from '../hooks/use-session.ts';
import { bindKeys, type KeyAction } from '../keys.ts';
import { presentKeyHints } from './key-hints.ts';

/** One cause. The keys that are about a single hook act on its `first` place. `reason` is set if it was accepted. */
type Problem = Cause & { readonly key: string; readonly reason?: string };

const MODEL: ListModel<Problem> = {
  getKey: ({ key }) => key,
  getHeading: ({ first, reason }) => (reason ? 'Accepted' : `${capitalize(first.severity)}s`),
  getSearchText: ({ findings }) =>
    findings
      .map(({ severity, code, scope, path, message }) => [severity, code, scope, path, message].join(' '))
      .join(' '),
};

/** In a narrower list, only the odd row would have room for its place. */
const MIN_WIDTH_FOR_PLACE = 44;
/** So much of a hook's name is always shown. */
const MIN_NAME_WIDTH = 16;
const IS_ACCEPTED = 'That is accepted. A takes the acceptance back.';
const NOTHING_TO_FIX = 'None of these has one right answer. f offers the choice for a duplicate.';

export function ProblemsView() {
  const { host, inventory, openDialog } = useSession();
  const findings = useCheckedFindings();
  const operations = useOperations();
  const problems = useMemo(
    () => (findings ? listProblems(findings, listAccepted(inventory)) : []),
    [findings, inventory],
  );
  const hasRepairs = useMemo(() => problems.some(({ first }) => first.repair), [problems]);
  const list = useList(problems, MODEL);
  const finding = list.selected?.first;

  function onItsHook(handler: (hook: Hook) => unknown): KeyAction {
    const hook = finding?.hooks.length === 1 ? finding.hooks[0] : undefined;
    return hook ? operations.ifWritable(hook, handler) : finding && 'That is not about one single hook.';
  }

  function onAdvice(...kinds: StepAction['kind'][]): KeyAction {
    const step = finding && describeAdvice(host, finding).steps.find(({ kind }) => kinds.includes(kind));
    return step && operations.getStepAction(step);
  }

  function getAcceptAction({ first: finding, reason }: Problem): KeyAction {
    if (reason) return () => operations.change({ action: 'accept', key: getFindingKey(finding), revoke: true });
    if (canAccept(findAcceptanceFile(inventory, finding), finding))
      return () => openDialog(<AcceptForm finding={finding} />);
    return 'That warns whoever clones this repository, so the repository cannot accept it.';
  }

  function getFixAction({ first, findings, reason }: Problem): KeyAction {
    if (reason) return IS_ACCEPTED;
    if (first.steps?.some(({ kind }) => kind === 'restore')) return () => operations.change({ action: 'restore' });
    if (findings.length === 1 || !first.repair) return operations.getFixAction(first);
    return () => operations.change({ action: 'fix', only: findings.map(getFindingKey) }, { leavesDuplicates: true });
  }

  function presentDetail(problem: Problem, layout: Layout): Line[] {
    const { first, findings, reason } = problem;
    const places = () => [
      [span(pluralize(findings.length, 'place'), 'strong')],
      ...presentPlaces(host, problem, (hook) => nameHook(inventory, hook), layout),
    ];
    return stack([
      reason ? bullet(SUCCESS, `Accepted: ${reason}`, layout) : [],
      presentFindingPage(host, first, layout),
      reason ? [] : presentKeyHints(host, first, layout),
      findings.length > 1 ? places() : [],
    ]);
  }

  const fixAll = () => operations.change({ action: 'fix' }, { leavesDuplicates: true });
  const bindings = bindKeys('problems', {
    fix: list.selected && getFixAction(list.selected),
    accept: list.selected && getAcceptAction(list.selected),
    fixAll: finding && (hasRepairs ? fixAll : NOTHING_TO_FIX),
    edit: onItsHook(operations.edit),
    editJson: onItsHook(operations.editAsJson),
    remove: onAdvice('remove') ?? onItsHook(({ id }) => operations.change({ action: 'remove', ids: [id] })),
    move: onAdvice('move'),
    toggle: onAdvice('disable', 'enable'),
    test: onAdvice('test'),
    install: onAdvice('install'),
    add: onAdvice('add'),
    open: finding && (() => operations.openFile(finding)),
  });

  return (
    <Browser
      list={list}
      listWidth={{ share: 0.5, min: 36 }}
      title="Problems"
      emptyText={findings ? '✓ The audit finds nothing wrong.' : 'Checking…'}
      presentRow={(problem, width) => presentRow(inventory, problem, width)}
      getDetailTitle={({ first }) => `${first.severity} · ${first.code}`}
      presentDetail={presentDetail}
      bindings={bindings}
    />
  );
}

/** Each accepted finding has its own reason, and so its own row. */
function listProblems(open: readonly Finding[], accepted: readonly AcceptedFinding[]): Problem[] {
  const causes = [
    ...groupByCause(open),
    ...accepted.map((finding) => ({ first: finding, findings: [finding], reason: finding.reason })),
  ];
  // `getFindingKey` alone may fit several findings in one file, so those are numbered.
  const counts = new Map<string, number>();
  return causes.map((cause) => {
    const key = getFindingKey(cause.first);
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    return { ...cause, key: `${key}:${count}` };
  });
}

/** The place gives way first, and then the code: the details have both. */
function presentRow(inventory: Inventory, { first, findings, reason }: Problem, width: number): Line {
  const { severity, code, scope, line, hooks } = first;
  const { symbol, tone } = reason ? SUCCESS : SEVERITY_BADGES[severity];
  const isSingle = findings.length === 1;
  const subject = isSingle ? hooks[0] && getShortName(inventory, hooks[0]) : pluralize(findings.length, 'place');
  const name = subject ? [gap(2), span(subject, 'muted')] : [];
  const room = width - Math.min(measureLine(name), MIN_NAME_WIDTH + 2);
  const start = truncateLine([span(`${symbol} `, tone), span(code)], room);
  const isInOneScope = findings.every((finding) => finding.scope === scope);
  const places = [...(isSingle ? [`${scope}:${line}`] : []), ...(isInOneScope ? [scope] : [])];
  const fits = (text: string) => width >= MIN_WIDTH_FOR_PLACE && measureLine(start) + text.length < room;
  const place = places.find(fits);
  return justifyLine([...start, ...name], [span(place ?? '', 'muted')], width);
}
