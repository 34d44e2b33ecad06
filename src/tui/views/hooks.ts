import { oncePer, remembered } from '../../base/collections.ts';
import { shortNameOf } from '../../catalogue/name.ts';
import { summaryOf } from '../../claude/command.ts';
import { findEvent } from '../../claude/events.ts';
import { type Hook, type Inventory, SCOPES, type Scope } from '../../claude/model.ts';
import { readOnlyReason } from '../../plan/targets.ts';
import { review } from '../dialogs/review.ts';
import { editAsJson, openAt } from '../flows/editor.ts';
import { askWhatFires } from '../flows/explain.ts';
import { fixAction, isFixable } from '../flows/fix.ts';
import { addHook, editHook } from '../flows/hook-form.ts';
import { chooseDestination } from '../flows/move.ts';
import { testHook } from '../flows/test.ts';
import { type Action, bind } from '../keys.ts';
import type { Session } from '../session.ts';
import { span } from '../text/line.ts';
import { hookDetail } from './hook-detail.ts';
import { findingsOf, hookRow, linkOf, triggerOf } from './hook-row.ts';
import type { View } from './view.ts';

const byScope = oncePer((_: Inventory) => new Map<Scope, readonly Hook[]>());

const inScope = (inventory: Inventory, scope: Scope): readonly Hook[] =>
  remembered(byScope(inventory), scope, () => inventory.hooks.filter((hook) => hook.scope === scope));

export function hooksView(session: Session): View<Hook> {
  const { marks } = session;
  let scope: Scope | undefined;

  function nextScope(): void {
    const later = SCOPES.slice(scope ? SCOPES.indexOf(scope) + 1 : 0);
    scope = later.find((candidate) => inScope(session.inventory, candidate).length > 0);
  }

  function clearing(): (() => void) | undefined {
    if (marks.size > 0) return () => marks.clear();
    return scope && (() => (scope = undefined));
  }

  return {
    title: () => (scope ? `Hooks in ${scope} scope` : 'Hooks'),
    items: () => (scope ? inScope(session.inventory, scope) : session.inventory.hooks),
    keyOf: (hook) => hook.id,
    headingOf: (hook) => hook.event,
    remarkOn: (event) => findEvent(event)?.when ?? 'not an event of Claude Code',
    textOf: (hook) =>
      [hook.id, hook.event, hook.scope, hook.status, hook.matcher, triggerOf(hook), summaryOf(hook)].join(' '),
    gutter: (hook, selected) => [
      marks.has(hook.id) ? span('✓', 'heading') : span(linkOf(session.inventory, hook, selected), 'warning'),
    ],
    row: (hook, width) => hookRow(session.inventory, hook, width),
    detailTitle: (hook) => `${hook.event} · ${hook.source.name ?? hook.scope}`,
    detail: (hook, room) => hookDetail(session.inventory, hook, room),
    empty: () => 'No hooks here yet. Press i to install a template, or a to add a hook of your own.',
    clearing,
    bindings: (cursor) =>
      bind('hooks', {
        ...hookActions(session, cursor.selected),
        add: () => addHook(session, cursor.selected?.event),
        install: () => (session.tab = 'templates'),
        explain: () => askWhatFires(session, cursor.selected?.event),
        scope: cursor.selected || scope ? nextScope : undefined,
        mark:
          cursor.selected &&
          (() => {
            const id = cursor.selected?.id ?? '';
            if (!marks.delete(id)) marks.add(id);
            cursor.advance();
          }),
        markAll: () => {
          if (marks.size > 0) marks.clear();
          else for (const { id } of cursor.shown) marks.add(id);
        },
      }),
  };
}

/** Some act on the marked hooks, if there are any; the rest always on the selected one. */
function hookActions(session: Session, selected: Hook | undefined) {
  const { inventory, marks } = session;
  const targets = () =>
    marks.size > 0 ? inventory.hooks.filter(({ id }) => marks.has(id)) : selected ? [selected] : [];
  const ids = () => targets().map(({ id }) => id);
  const reason = selected && readOnlyReason(inventory, selected.source);
  const refusal = reason && `That hook cannot be changed here, because ${reason}.`;
  const onOne = (act: (hook: Hook) => Action): Action => selected && act(selected);
  const onAll = (act: () => void): Action => (marks.size > 0 ? act : onOne(() => refusal ?? act));
  const isOff = () => targets().every(({ status }) => status === 'disabled');
  return {
    move: onAll(() => chooseDestination(session, 'move', targets())),
    copy: onAll(() => chooseDestination(session, 'copy', targets())),
    toggle: onAll(() => review(session, { action: isOff() ? 'enable' : 'disable', ids: ids() })),
    remove: onAll(() => review(session, { action: 'remove', ids: ids() })),
    edit: onOne((hook) => refusal ?? (() => editHook(session, hook))),
    editJson: onOne((hook) => refusal ?? (() => editAsJson(session, hook))),
    open: onOne((hook) => () => openAt(session, hook)),
    test: onOne((hook) => () => testHook(session, hook.id, shortNameOf(inventory, hook))),
    fix: onOne((hook) => {
      const findings = findingsOf(inventory, hook);
      const finding = findings.find(isFixable) ?? findings[0];
      return finding ? fixAction(session, finding) : 'The audit finds nothing wrong with this hook.';
    }),
  };
}
