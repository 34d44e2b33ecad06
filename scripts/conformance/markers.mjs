// Handlers that report to the stand-in when they run. Copies of one marker merge or not as their type dictates;
// an http copy also sends its `x-copy` header, which shows which of the copies ran.
export const PORT = 8787;
export const API = `http://127.0.0.1:${PORT}`;
export const MCP_SERVER = 'stand-in';

export const command = (name, fields) => ({ type: 'command', command: `mark ${name}`, ...fields });
export const exec = (name, fields) => ({ type: 'command', command: 'mark', args: [name], ...fields });
export const http = (name, fields) => ({ type: 'http', url: `${API}/mark/${name}`, ...fields });
export const prompt = (name, fields) => ({ type: 'prompt', prompt: `MARK:${name}`, ...fields });
export const agent = (name, fields) => ({ type: 'agent', prompt: `MARK:${name}`, ...fields });
export const mcp = (name, fields) => ({
  type: 'mcp_tool',
  server: MCP_SERVER,
  tool: 'mark',
  input: { name },
  ...fields,
});

export const withCopy = (name, copy) => (copy ? `${name}#${copy}` : name);

/** The marker that a handler reports, if it reports one. */
export function markerOf({ type, command, args, url, headers, prompt, input }) {
  if (type === 'http') return withCopy(/\/mark\/([\w.+-]+)/.exec(url)?.[1], headers?.['x-copy']);
  if (type === 'mcp_tool') return input?.name;
  return /^(?:mark +|MARK:)([\w.+-]+)/.exec(type === 'command' ? [command, args ?? []].flat().join(' ') : prompt)?.[1];
}

/** Markers with their counts, as one line that is equal for equal counts: `a b*2`. */
export function tally(markers) {
  const counts = new Map();
  for (const marker of markers.toSorted()) counts.set(marker, (counts.get(marker) ?? 0) + 1);
  return [...counts].map(([marker, count]) => (count > 1 ? `${marker}*${count}` : marker)).join(' ');
}
