import { TOOL_ALIASES } from './tools.ts';

/** A handler's `if`: one permission rule, or why it can never fire. */
export type IfRule = { readonly tool: string; readonly specifier?: string } | { readonly fault: string };

export function parseIfRule(text: string): IfRule {
  const [, name, specifier] = /^([\w-]+)(?:\((.*)\))?$/s.exec(text) ?? [];
  if (!name) return { fault: 'it is not one rule of the form Tool or Tool(pattern)' };
  const tool = TOOL_ALIASES.get(name) ?? name;
  return specifier && specifier !== '*' ? { tool, specifier } : { tool };
}
