// One server on loopback: the Messages API with a scripted model, an MCP server, and the address of http markers.
import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { API, MCP_SERVER, PORT, withCopy } from '../markers.mjs';

/** With these, Claude Code runs one session against the stand-in. */
export const SESSION_ARGUMENTS = [
  ...['-p', 'Begin.', '--permission-mode', 'manual'],
  `--allowedTools=Bash,PowerShell,Monitor,Edit,Write,Read,NotebookEdit,Agent,Skill,mcp__${MCP_SERVER}`,
  `--mcp-config=${JSON.stringify({ mcpServers: { [MCP_SERVER]: { type: 'http', url: `${API}/mcp` } } })}`,
];
export const SESSION_VARIABLES = {
  ANTHROPIC_BASE_URL: API,
  ANTHROPIC_API_KEY: 'only-for-the-stand-in',
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1',
};

const say = (words) => ({ type: 'text', text: words });
// A resumed session must not meet an id again.
let uses = Date.now();
const use = (name, input) => ({ type: 'tool_use', id: `toolu_${uses++}`, name, input });

/** Makes the calls in turn. An Agent call holds the calls that its subagent makes. */
function scriptedModel(calls, marks) {
  const queues = new Map();
  const main = [...calls];
  return ({ messages = [], tools = [] }) => {
    // A hook's context may follow the user's message, in one of its own.
    const latest = messages.slice(messages.findLastIndex(({ role }) => role === 'user'));
    const marker = /MARK:([\w.+-]+)/.exec(JSON.stringify(latest))?.[1];
    const isAgentHook = tools.some(({ name }) => name === 'StructuredOutput');
    if (marker) marks.push(marker);
    if (isAgentHook) return marker ? use('StructuredOutput', { ok: true }) : say('Done.');
    if (marker || tools.length === 0) return say('{"ok":true}');
    const opening = JSON.stringify(messages[0]);
    const next = ([...queues].find(([prompt]) => opening.includes(prompt))?.[1] ?? main).shift();
    if (next?.name === 'Agent') queues.set(next.input.prompt, [...(next.calls ?? [])]);
    return next ? [next].flat().map(({ name, input }) => use(name, input)) : say('Done.');
  };
}

function sendMessage(response, request, blocks) {
  const stop_reason = blocks[0].type === 'tool_use' ? 'tool_use' : 'end_turn';
  const usage = { input_tokens: 1, output_tokens: 1 };
  const message = {
    id: `msg_${process.hrtime.bigint()}`,
    type: 'message',
    role: 'assistant',
    model: request.model,
    usage,
  };
  if (!request.stream) return sendJson(response, { ...message, content: blocks, stop_reason });
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  const emit = (type, data) => response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
  emit('message_start', { message: { ...message, content: [], stop_reason: null } });
  for (const [index, block] of blocks.entries()) {
    const isTool = block.type === 'tool_use';
    const delta = isTool
      ? { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }
      : { type: 'text_delta', text: block.text };
    emit('content_block_start', { index, content_block: isTool ? { ...block, input: {} } : say('') });
    emit('content_block_delta', { index, delta });
    emit('content_block_stop', { index });
  }
  emit('message_delta', { delta: { stop_reason }, usage });
  emit('message_stop');
  response.end();
}

const sendJson = (response, value) =>
  response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(value));

function answerMcp({ id, method, params }, marks) {
  if (method === 'tools/call' && params.name === 'mark') marks.push(params.arguments.name);
  const result = {
    initialize: {
      protocolVersion: params?.protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: 'stand-in', version: '1' },
    },
    'tools/list': {
      tools: ['mark', 'ping'].map((name) => ({ name, description: name, inputSchema: { type: 'object' } })),
    },
    'tools/call': { content: [say('{}')] },
  }[method];
  return { jsonrpc: '2.0', id, ...(result ? { result } : { error: { code: -32601, message: 'No such method' } }) };
}

/** Resolves to the list to which it adds each marker that reports. It waits `closingPauseMs` before it ends a turn. */
export async function startStandIn(calls, signal, closingPauseMs = 0) {
  const marks = [];
  const reply = scriptedModel(calls, marks);
  const server = http.createServer(async (request, response) => {
    const body = JSON.parse((await text(request).catch(() => '')) || '{}');
    const [route] = request.url.split('?');
    if (route === '/v1/messages') {
      const blocks = [reply(body)].flat();
      if (blocks[0].type === 'text') await sleep(closingPauseMs);
      return sendMessage(response, body, blocks);
    }
    if (route === '/mcp' && body.id === undefined)
      return response.writeHead(request.method === 'POST' ? 202 : 405).end();
    if (route === '/mcp') return sendJson(response, answerMcp(body, marks));
    if (route.startsWith('/mark/')) marks.push(withCopy(route.slice('/mark/'.length), request.headers['x-copy']));
    return sendJson(response, route.endsWith('count_tokens') ? { input_tokens: 1 } : {});
  });
  await once(server.listen({ port: PORT, host: '127.0.0.1', signal }), 'listening');
  return marks;
}
