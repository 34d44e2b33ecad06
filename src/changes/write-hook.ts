import { auditHook } from '../audit/audit.ts';
import type { Finding } from '../audit/finding.ts';
import { FailureWithSteps } from '../audit/next-step.ts';
import { getShortName, nameHook, nameHooks, truncateName } from '../catalogue/name.ts';
import { getHookIdentity } from '../claude/ids.ts';
import type { Hook, Inventory, Source, WritableScope } from '../claude/model.ts';
import { redactValue } from '../json/mask.ts';
import { Failure } from '../system/failure.ts';
import { asText, canonical, isObject, type Json, type JsonObject } from '../system/json.ts';
import { MASK } from '../system/secrets/mask.ts';
import type { Loss } from './effects/losses.ts';
import { loadPlannedState } from './effects/transition.ts';
import { dropFieldsOfOtherTypes } from './handler-type.ts';
import { Draft } from './plan/draft.ts';
import type { Note } from './plan/note.ts';
import { OverridableFailure, type Plan } from './plan/plan.ts';
import { requireDestination } from './plan/targets.ts';
import { noteSharedScope, noteSwitches } from './scope-notes.ts';
import { findHook, resolveEventName } from './select.ts';
import { requireShareable } from './shareable.ts';
import { createStarter } from './starter/starter.ts';

export type AddRequest = {
  readonly action: 'add';
  readonly scope: WritableScope;
  readonly event: string;
  readonly matcher?: string;
  readonly handler: JsonObject;
  /** The name of a script to write, which is then the handler's command. */
  readonly new?: string;
  /** Write it although the audit finds an error, or it may hold a secret. */
  readonly force?: boolean;
};

export type EditRequest = {
  readonly action: 'edit';
  readonly id: string;
  readonly event?: string;
  /** Empty to remove it. */
  readonly matcher?: string;
  /** The fields to change; one that is undefined is removed. */
  readonly fields: JsonObject;
  readonly force?: boolean;
};

type Written = Pick<Hook, 'event' | 'matcher' | 'handler'>;
type Drafted = { readonly plan: Plan; readonly findings: Finding[] };

export function planAdd(inventory: Inventory, request: AddRequest): Plan {
  const { plan, findings } = draftAdd(inventory, request);
  return requireNoErrors(plan, findings, request.force);
}

/** The plan to add a hook, with what the audit would say about that hook, errors included. */
export function draftAdd(inventory: Inventory, request: AddRequest): Drafted {
  const { scope, force } = request;
  const event = resolveEventName(request.event);
  const starter = request.new === undefined ? undefined : createStarter(inventory, request.new, request);
  const handler = starter ? { type: 'command', command: starter.command, ...request.handler } : request.handler;
  const written = { event, matcher: (starter ?? request).matcher || undefined, handler };
  const source = requireDestination(inventory, scope);
  if (scope === 'project') requireShareable(inventory, handler, { force });
  const draft = new Draft(inventory);
  const existing = findWritten(inventory, source, written);
  if (starter) {
    draft.write(starter.path, starter.state);
    draft.note({ kind: 'starter-written', path: starter.path, name: request.new ?? '' });
  }
  if (existing) draft.note({ kind: 'already-there', hook: existing });
  else {
    draft.addHook(source, event, { matcher: written.matcher }, handler);
    noteSharedScope(draft, source);
    noteSwitches(draft, source);
  }
  const { plan, findings } = inspectWrittenHook(inventory, draft.finish(''), source, written);
  const name = truncateName(plan.written?.name ?? '');
  return {
    plan: { ...plan, title: `Add the ${event} hook ${name} in ${scope} scope` },
    findings: existing ? [] : findings,
  };
}

export function planEdit(inventory: Inventory, request: EditRequest): Plan {
  const hook = findHook(inventory, request.id);
  const { plan, findings } = draftEdit(inventory, request);
  if (findings.length === 0) return plan;
  // A fault that was there before is no reason to refuse another change.
  const codes = new Set(findings.map(({ code }) => code));
  const { open, accepted } = auditHook(inventory, hook, ({ code }) => codes.has(code));
  const oldMessages = new Set([...open, ...accepted].map((finding) => finding.message));
  const newFindings = findings.filter((finding) => !oldMessages.has(finding.message));
  return requireNoErrors(plan, newFindings, request.force);
}

/** The plan to edit a hook, with what the audit would say about it afterwards, errors included. */
export function draftEdit(inventory: Inventory, request: EditRequest): Drafted {
  const hook = findHook(inventory, request.id);
  const { source } = hook;
  const draft = new Draft(inventory);
  const item = draft.handlerItem(hook);
  if (!item || !isObject(hook.handler) || !(hook.group || hook.status === 'disabled')) {
    throw new FailureWithSteps(
      'bad-shape',
      `${nameHook(inventory, hook)} is not a handler inside a group, so it cannot be edited here.`,
      { kind: 'fix', label: 'Repair it first' },
    );
  }
  const event = request.event === undefined ? hook.event : resolveEventName(request.event);
  const matcher = request.matcher === undefined ? hook.matcher : request.matcher || undefined;
  for (const [field, value] of Object.entries(dropFieldsOfOtherTypes(hook.fields, request.fields))) {
    if (value === undefined || canonical(value) !== canonical(hook.fields[field])) item.set(field, value);
  }
  const handler = item.value() as JsonObject;
  requireNoMask(hook.fields, request.fields);
  if (source.scope === 'project') requireShareable(inventory, handler, { before: hook.fields, force: request.force });
  if (hook.status === 'disabled' && event !== hook.event) item.parent?.set('event', event);
  if (hook.status !== 'disabled' && event !== hook.event) {
    draft.addHook(source, event, { matcher }, handler);
    draft.removeHook(hook);
  } else if (request.matcher !== undefined && matcher !== hook.matcher)
    draft.setMatcher(hook, request.matcher || undefined);
  noteSharedScope(draft, source);
  const plan = draft.finish(`Edit ${nameHooks(inventory, [hook])}`);
  return inspectWrittenHook(inventory, plan, source, { event, matcher, handler });
}

/** Text that was copied from hookrack's output has a mask where the secret was. Writing it would lose the secret. */
function requireNoMask(before: JsonObject, changes: JsonObject): void {
  const countMasks = (value: Json | undefined) => asText(value).split(MASK).length - 1;
  for (const [field, value] of Object.entries(changes)) {
    const old = { [field]: before[field] };
    const hidesSecret = countMasks(redactValue(old)) > countMasks(old);
    if (hidesSecret && countMasks(value) > countMasks(old)) {
      throw new Failure(
        'masked-value',
        `The new "${field}" has ${MASK} in place of a secret, so nothing was written.`,
        '--show-secrets prints the real value.',
      );
    }
  }
}

/** Whether a loss is just what the edit says, such as less time from a new `timeout`. */
export function isAskedByEdit(inventory: Inventory, { id, matcher, fields }: EditRequest, loss: Loss): boolean {
  const hook = findHook(inventory, id);
  if (loss.hook !== hook || loss.overriddenBy) return false;
  const isSet = (field: string) => field in fields && canonical(fields[field]) !== canonical(hook.fields[field]);
  switch (loss.kind) {
    case 'background':
      return isSet('async') || isSet('asyncRewake');
    case 'less-time':
      return isSet('timeout');
    case 'fails-open':
      return isSet('onFailure');
    case 'narrower':
      // A new matcher does not show which tools were dropped, so that loss is reported.
      return isSet('if') && (matcher ?? hook.matcher) === hook.matcher;
    default:
      return false;
  }
}

function findWritten(inventory: Inventory, source: Source, written: Written): Hook | undefined {
  const identity = getHookIdentity(written);
  return inventory.hooks.findLast(
    (hook) => hook.source.path === source.path && hook.event === written.event && getHookIdentity(hook) === identity,
  );
}

/** The hook as it will be: its id goes into the plan, and its findings come with that. */
function inspectWrittenHook(inventory: Inventory, plan: Plan, source: Source, written: Written): Drafted {
  const after = loadPlannedState(inventory, plan);
  const hook = findWritten(after, source, written);
  if (!hook) return { plan, findings: [] };
  const findings = auditHook(after, hook).open.filter((finding) => !FILE_LEVEL_CODES.has(finding.code));
  return { plan: { ...plan, written: { id: hook.id, name: getShortName(after, hook) } }, findings };
}

/** Findings that name a hook only because it is in a file that is off. */
const FILE_LEVEL_CODES = new Set(['hooks-switched-off']);

function requireNoErrors(plan: Plan, findings: readonly Finding[], force: boolean | undefined): Plan {
  const errors = findings.filter((finding) => finding.severity === 'error');
  const sentences = errors.flatMap(({ message, advice }) => (advice ? [message, advice] : message));
  if (errors.length > 0 && !force)
    throw new OverridableFailure('invalid-hook', `Nothing was written. ${sentences.join(' ')}`, {
      option: 'force',
      question: 'Write it in spite of that?',
    });
  return { ...plan, notes: [...plan.notes, ...findings.map((finding): Note => ({ kind: 'finding', finding }))] };
}
