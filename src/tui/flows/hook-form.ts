import { type AddRequest, draftAdd, draftEdit, type EditRequest } from '../../actions/write-hook.ts';
import type { Finding } from '../../audit/finding.ts';
import { findEvent } from '../../claude/events.ts';
import type { Hook, WritableScope } from '../../claude/model.ts';
import { type Feedback, Form, type Values } from '../dialogs/form.ts';
import { review } from '../dialogs/review.ts';
import type { Session } from '../session.ts';
import { bullet, paragraph } from '../text/blocks.ts';
import { findingLines } from '../views/looks.ts';
import { eventField, scopeField } from './fields.ts';
import { handlerOf, hookFields, missingField, REQUIRED_FIELDS } from './hook-fields.ts';

const NOT_YET: Feedback = (width) => paragraph('The hook is checked here as you type.', width, { tone: 'muted' });

function verdictOn({ findings }: { readonly findings: readonly Finding[] }): Feedback {
  if (findings.length === 0) return (width) => bullet('✓', 'good', 'The audit finds nothing wrong with it.', width);
  return (width) => findings.flatMap((one) => findingLines(one, `${one.message} ${one.advice}`, width));
}

export function addHook(session: Session, event: string | undefined): void {
  const requestOf = (values: Values): AddRequest => ({
    action: 'add',
    scope: values.scope as WritableScope,
    event: values.event ?? '',
    matcher: values.matcher || undefined,
    handler: Object.fromEntries(Object.entries(handlerOf(values)).filter(([, value]) => value !== undefined)),
  });
  function feedback(values: Values): Feedback {
    if (missingField(values)) return NOT_YET;
    // Which folder is meant is asked later; until then it is taken to be this one.
    const inventory = { ...session.inventory, host: { ...session.host, isDirectoryChosen: true } };
    return verdictOn(draftAdd(inventory, requestOf(values)));
  }
  const first = eventField(event && findEvent(event)?.name);
  const fields = (values: Values) => [first, ...hookFields(values), scopeField('local')];
  const submit = (values: Values) => review(session, requestOf(values));
  session.open(new Form(session, { title: 'Add a hook', fields, feedback, submit }));
}

export function editHook(session: Session, hook: Hook): void {
  const fields = (values: Values) => [eventField(hook.event), ...hookFields(values, hook)];
  function requestOf(values: Values): EditRequest {
    // What was not touched stays as it is written, whatever the form would make of it.
    const initials = new Map(fields(values).map(({ name, initial }) => [name, initial]));
    const isOfOldType = (name: string) => values.type !== hook.fields.type && name in hook.fields;
    const isChanged = (name: string) => (name in values ? values[name] !== initials.get(name) : isOfOldType(name));
    return {
      action: 'edit',
      id: hook.id,
      event: isChanged('event') ? values.event : undefined,
      matcher: isChanged('matcher') ? values.matcher : undefined,
      fields: Object.fromEntries(Object.entries(handlerOf(values)).filter(([name]) => isChanged(name))),
    };
  }
  const feedback = (values: Values) =>
    missingField(values) ? NOT_YET : verdictOn(draftEdit(session.inventory, requestOf(values)));
  const focus = REQUIRED_FIELDS.find((name) => name in hook.fields);
  const submit = (values: Values) => review(session, requestOf(values));
  session.open(new Form(session, { title: `Edit ${hook.id} in ${hook.scope} scope`, focus, fields, feedback, submit }));
}
