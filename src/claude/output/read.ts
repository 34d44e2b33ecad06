import type { JsonObject } from '../../system/json.ts';
import { type OutputIssue, validateOutput } from './fields.ts';

export type ParsedOutput =
  | { readonly kind: 'text'; readonly text: string; readonly hasStrayJson: boolean }
  | { readonly kind: 'json'; readonly value: JsonObject }
  | { readonly kind: 'rejected'; readonly issue: OutputIssue };

/** Stdout is taken for JSON only if it starts and ends with a brace. */
export function readOutput(event: string, stdout: string): ParsedOutput {
  const text = stdout.trim();
  if (!text.startsWith('{') || !text.endsWith('}')) {
    return {
      kind: 'text',
      text,
      hasStrayJson: /"(decision|hookSpecificOutput|continue|systemMessage|terminalSequence)"\s*:/.test(text),
    };
  }
  let value: JsonObject;
  try {
    value = JSON.parse(text);
  } catch {
    return { kind: 'rejected', issue: { kind: 'syntax' } };
  }
  const issue = validateOutput(event, value);
  return issue ? { kind: 'rejected', issue } : { kind: 'json', value };
}
