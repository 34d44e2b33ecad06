import { FILE_TOOLS, RETIRED_TOOLS, SHELL_TOOLS, TOOL_ALIASES, TOOLS } from './tools.ts';

/** A handler's `if`: one permission rule, or a clause saying why it can never fire. */
export type IfRule = { readonly tool: string; readonly specifier?: string } | { readonly fault: string };

export const SEARCH_TOOLS: readonly string[] = ['Glob', 'Grep'];

/** The built-in tools seen to ignore a pattern, though permission rules accept one for them. */
const PATTERNLESS = ['Agent', 'Skill', 'WebFetch', 'WebSearch', 'TaskCreate'];

/** Whether we know how a pattern is compared with this tool's input. */
export const takesPattern = (tool: string): boolean =>
  [SHELL_TOOLS, FILE_TOOLS, SEARCH_TOOLS].some((tools) => tools.includes(tool));

/** The tools whose calls a rule is tried on. */
export const toolsOfRule = (tool: string): string[] => (tool === 'Bash' ? [tool, 'Monitor'] : [tool]);

function nameFault(name: string): string | undefined {
  if (/[|,]/.test(name)) return 'it names several tools, and an "if" holds one rule';
  if (name.includes('*') && !name.includes(' ')) return 'the name of the tool cannot hold a wildcard';
  if (!/^[\w-]+$/.test(name)) return 'it is not of the form Tool or Tool(pattern)';
  if (/^mcp__(?!.+__.)/.test(name)) return 'it names an MCP server, and an "if" needs one of its tools';
  if (RETIRED_TOOLS.has(name)) return `the ${name} tool no longer exists`;
  const meant = TOOLS.find((tool) => tool !== name && tool.toLowerCase() === name.toLowerCase());
  return meant && `the tool is spelled ${meant}`;
}

/** An empty `if` is the same as none, so do not pass one. */
export function parseIfRule(text: string): IfRule {
  const open = text.indexOf('(');
  const name = open < 0 ? text : text.slice(0, open);
  const fault = nameFault(name);
  if (fault) return { fault };
  const tool = TOOL_ALIASES.get(name) ?? name;
  if (open < 0) return { tool };

  const inside = text.slice(open + 1);
  if (!inside.replace(/\\./gs, '_').endsWith(')')) return { fault: 'it does not end with a closing parenthesis' };
  const specifier = inside.slice(0, -1).replace(/\\([()\\])/g, '$1');
  if (specifier === '' || specifier === '*') return { tool };
  if (PATTERNLESS.includes(tool) || tool.startsWith('mcp__'))
    return { fault: `a pattern never matches a call of ${tool}` };
  return { tool, specifier };
}
