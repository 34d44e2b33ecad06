// Finds the part of a hook's JSON output that Claude Code ignores, if that defeats the hook's purpose.
import { findEvent } from '../../claude/events.ts';
import type { Remark } from '../../claude/outcome.ts';
import { AFTER_TOOL_EVENTS, OUTPUT_IGNORED, STOP_EVENTS, TAKES_DECISION } from '../../claude/output/event-groups.ts';
import { EVENT_SPECIFIC_FIELDS } from '../../claude/output/fields.ts';
import { isObject, type Json, type JsonObject } from '../../system/json.ts';
import type { JsonSample } from './json-samples.ts';
import { interpretSample } from './responses.ts';

/** What the author wanted of the lost part. A `note` may be for Claude, or a line for the author's own debugging. */
export type OutputIntent = 'refuse' | 'ask' | 'approve' | 'inform' | 'note' | 'other';
export type IgnoredJson = { readonly remark: Remark; readonly intent: OutputIntent };

const REFUSING_VALUE = /^(block(ed)?|den(y|ied)|reject(ed)?|refused?|abort)$/i;
const REFUSING_FLAGS = new Set(['block', 'blocked', 'deny', 'denied', 'abort', 'cancel']);
const ALLOWING_FLAGS = new Set(['allow', 'allowed', 'approve', 'approved', 'proceed', 'permit', 'continue', 'ok']);
const MESSAGE_FIELDS = new Set(
  `additionalContext additional_context context message feedback warning userMessage user_message systemPrompt
   system_message instructions reminder contextInjection prompt modifiedPrompt outputToUser messages output`.split(
    /\s+/,
  ),
);
const NOTE_FIELDS = new Set(['message', 'messages', 'output']);
/** Fields that do no good in the right place either. */
const IDLE_FIELDS = new Set(['hookEventName', 'suppressOutput', 'reason', 'permissionDecisionReason', 'stopReason']);

function isRefusing(field: string, value: Json | undefined): boolean {
  if (typeof value === 'string') return REFUSING_VALUE.test(value);
  if (isObject(value)) return Object.entries(value).some(([key, inner]) => isRefusing(key, inner));
  return value === true ? REFUSING_FLAGS.has(field) : value === false && ALLOWING_FLAGS.has(field);
}

function getField(output: JsonObject, field: string): Json | undefined {
  const specific = isObject(output.hookSpecificOutput) ? output.hookSpecificOutput : {};
  return output[field] ?? specific[field];
}

export function findIgnoredJson(event: string, sample: JsonSample): IgnoredJson | undefined {
  const { effect, remarks } = interpretSample(event, sample);
  const output = sample.value ?? {};
  const failure = remarks.find(({ kind }) => kind === 'invalid-json' || kind === 'call-still-runs');
  if (failure) return { remark: failure, intent: guessIntent(event, output) };
  if (sample.isOpen) return undefined;

  const has = (...kinds: Remark['kind'][]) => remarks.some(({ kind }) => kinds.includes(kind));
  const isStopped = effect === 'blocks' || effect === 'stops' || has('feedback');
  const isHeard = isStopped || has('context', 'shown', 'asked', 'over-cap');
  const ignored = remarks.filter((remark) => remark.kind === 'ignored-field');
  const refusal = ignored.find(({ field }) => isRefusing(field, getField(output, field)));
  if (refusal && !isStopped) return { remark: refusal, intent: 'refuse' };

  const isLostApproval = (field: string) =>
    field === 'decision'
      ? output.decision === 'approve'
      : event === 'PermissionRequest' &&
        effect !== 'allows' &&
        field === 'permissionDecision' &&
        getField(output, field) === 'allow';
  const approval = ignored.find(({ field }) => isLostApproval(field));
  if (approval) return { remark: approval, intent: 'approve' };

  for (const remark of ignored) {
    const { field, because } = remark;
    const value = getField(output, field);
    const asksForDefault = field === 'continue' || value === 'allow' || value === 'approve';
    if (!value || IDLE_FIELDS.has(field) || asksForDefault) continue;
    const isMessage = MESSAGE_FIELDS.has(field) || field === 'systemMessage';
    const reachesSameReader = has(field === 'systemMessage' ? 'shown' : 'context');
    const isDeliveredOtherwise = isHeard && (because === 'unknown' || reachesSameReader);
    if (isMessage && isDeliveredOtherwise) continue;
    if (isMessage) return { remark, intent: NOTE_FIELDS.has(field) ? 'note' : 'inform' };
    if (because !== 'unknown' && !isStopped) return { remark, intent: 'other' };
  }
  return undefined;
}

function guessIntent(event: string, output: JsonObject): OutputIntent {
  if (isRefusing('', output)) return 'refuse';
  if (event === 'PermissionRequest' && getField(output, 'decision') === 'allow') return 'approve';
  const asks = getField(output, 'decision') === 'ask' || getField(output, 'permissionDecision') === 'ask';
  if (asks && event === 'PreToolUse') return 'ask';
  const hasMessage = [...MESSAGE_FIELDS].some((field) => getField(output, field));
  return hasMessage ? 'inform' : 'other';
}

/** The JSON that does on this event what the author wanted. */
export function adviseJson(event: string, intent: OutputIntent): string {
  const specific = (fields: string) => `Print {"hookSpecificOutput": {"hookEventName": "${event}", ${fields}}}.`;
  const fields = EVENT_SPECIFIC_FIELDS.get(event) ?? {};
  if (intent === 'refuse') {
    if (fields.permissionDecision) return specific('"permissionDecision": "deny", "permissionDecisionReason": "..."');
    if (fields.decision) return specific('"decision": {"behavior": "deny", "message": "..."}');
    if (TAKES_DECISION.has(event) || AFTER_TOOL_EVENTS.has(event))
      return 'Print {"decision": "block", "reason": "..."}.';
    return findEvent(event)?.blocks ? 'Exit 2, with the reason on stderr.' : `A ${event} hook cannot block.`;
  }
  if (intent === 'ask') return specific('"permissionDecision": "ask", "permissionDecisionReason": "..."');
  if (intent === 'approve') return specific('"decision": {"behavior": "allow"}');
  if (intent === 'other') return 'Correct it. A hook that has no objection need not print anything.';
  if (STOP_EVENTS.has(event))
    return 'Print {"systemMessage": "..."} to tell the person, or {"decision": "block", "reason": "..."} to have Claude go on.';
  if (fields.additionalContext && !OUTPUT_IGNORED.has(event)) return specific('"additionalContext": "..."');
  if (event.endsWith('Compact'))
    return 'To tell Claude something after a compaction, print it from a SessionStart hook with the matcher "compact".';
  return `Nothing that a ${event} hook prints reaches Claude.`;
}
