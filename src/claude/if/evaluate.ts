import type { JsonObject } from '../../base/json.ts';
import { parseIfRule } from '../if-rule.ts';

export type ToolCall = {
  readonly tool: string;
  readonly input: JsonObject;
  readonly cwd: string;
  readonly projectDirectory: string;
  readonly home: string;
};
export type IfVerdict = { readonly verdict: 'yes' | 'no' | 'maybe'; readonly reason: string };

export function evaluateIf(text: string, call: ToolCall): IfVerdict {
  const rule = parseIfRule(text);
  if ('fault' in rule) return { verdict: 'no', reason: rule.fault };
  if (rule.tool !== call.tool) return { verdict: 'no', reason: `the rule is for ${rule.tool}, not ${call.tool}` };
  if (rule.specifier === undefined) return { verdict: 'yes', reason: `the rule covers every ${rule.tool} call` };
  return { verdict: 'maybe', reason: 'it depends on the input of the call' };
}
