// Transcripts with the lines and fields that Claude Code 2.1.358 writes, and the rows that time `runs` beside ccusage.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { dice } from '../conformance/random/dice.mjs';
import { hookrack } from './install.mjs';
import { machine } from './machine.mjs';

const MB = 1e6;
const SPAN_MS = 25 * 86_400_000;
const SOURCE =
  'export function add_item(list, item) {\n  console.log("adding", item.name);\n  return [...list, item];\n}\n';
const TEXT = SOURCE.repeat(3000);
const COMMANDS = ['npm test', 'git status', 'git push origin main', 'ls -la src', 'cd web && npm run build | tail -5'];
const TOOLS = ['Bash', 'Bash', 'Read', 'Read', 'Edit', 'Write', 'Grep'];
const USAGE = {
  input_tokens: 4,
  cache_creation_input_tokens: 900,
  cache_read_input_tokens: 50_000,
  output_tokens: 200,
  output_tokens_details: { thinking_tokens: 0 },
  server_tool_use: { web_search_requests: 0, web_fetch_requests: 0 },
  service_tier: 'standard',
  cache_creation: { ephemeral_1h_input_tokens: 0, ephemeral_5m_input_tokens: 900 },
  inference_geo: '',
  iterations: [],
  speed: 'standard',
  fallback_credit: null,
};
const PERMISSION = { decision: 'accept', source: 'config', reasonType: 'rule', ruleSource: 'cliArg' };

const script = (name) => `"$CLAUDE_PROJECT_DIR"/.claude/hooks/${name}.sh`;
const handler = (name, fields) => ({ type: 'command', command: script(name), ...fields });

/** With `rule`, each Bash command has to be parsed. */
const createFiles = (rule) => ({
  'project/.claude/settings.json': {
    hooks: {
      PreToolUse: [{ matcher: 'Bash', hooks: [handler('log'), handler('guard', { if: rule })] }],
      PostToolUse: [{ matcher: 'Edit|Write', hooks: [handler('format'), handler('lint')] }],
      Stop: [{ hooks: [handler('notify')] }],
    },
  },
  ...Object.fromEntries(
    ['log', 'guard', 'format', 'lint', 'notify'].map((name) => [
      `project/.claude/hooks/${name}.sh`,
      '#!/bin/sh\ncat\n',
    ]),
  ),
});

/** The lines of one session, without end. `clock` gives each line's time. */
function* generateSession(sessionId, cwd, { pick, chance }, clock) {
  let parentUuid = null;
  function chain(fields, later) {
    const uuid = randomUUID();
    const ending = { userType: 'external', entrypoint: 'cli', cwd, sessionId, version: '2.1.358', gitBranch: 'main' };
    const line = { parentUuid, isSidechain: false, ...fields, uuid, timestamp: clock(), ...later, ...ending };
    parentUuid = uuid;
    return line;
  }
  const text = (...sizes) => TEXT.slice(0, pick(sizes));
  const attach = (attachment) => chain({ attachment, type: 'attachment' });
  const promptId = randomUUID();
  const say = (content, later) => chain({ promptId, type: 'user', message: { role: 'user', content } }, later);
  function reply(block, stop_reason) {
    const model = 'claude-sonnet-4-5';
    const about = { id: `msg_${randomUUID()}`, type: 'message', role: 'assistant', model };
    const message = { ...about, usage: USAGE, content: [block], stop_reason, stop_details: null };
    const request = { apiBlockIndex: 0, requestRef: randomUUID(), requestedModel: model, promptCacheRequested: '5m' };
    const effort = { effort: 'medium', perTurnEffort: 'medium', madeBy: 'model' };
    return chain({ message, requestId: `req_${randomUUID()}`, ...request, type: 'assistant' }, effort);
  }

  function* call(name) {
    const id = `toolu_${randomUUID()}`;
    const file = { file_path: `${cwd}/src/list.ts`, content: name === 'Read' ? undefined : text(200, 800, 6000) };
    const input = name === 'Bash' ? { command: `${pick(COMMANDS)} ${chance(0.5) ? id.slice(-6) : ''}` } : file;
    const output = text(50, 50, 200, 200, 1000, 1000, 4000, chance(0.3) ? 40_000 : 8000);
    const isError = chance(0.05);
    yield { type: 'api-request', sessionId, timestamp: clock(), hashes: text(1200) };
    yield reply({ type: 'tool_use', id, name, input }, 'tool_use');
    if (chance(0.35)) yield { type: 'call-started', sessionId, timestamp: clock(), toolUseId: id, name, input };
    if (chance(0.25)) {
      yield { type: 'last-prompt', lastPrompt: text(50), leafUuid: parentUuid, sessionId };
      yield { type: 'api-request-route', provider: 'customEndpoint', credential: 'key', sessionId };
      yield { type: 'atis-latch', atis: '', sessionId };
    }
    const result = isError
      ? { type: 'tool_result', content: `Exit code 1\n${output}`, is_error: true, tool_use_id: id }
      : { tool_use_id: id, type: 'tool_result', content: output };
    const toolUseResult = { stdout: output, stderr: '', interrupted: false, isImage: false, noOutputExpected: false };
    const source = { sourceToolAssistantUUID: parentUuid, toolResultScreened: false };
    yield say([result], { toolUseResult, ...source, permissionDecision: PERMISSION });
    if (isError || (name !== 'Edit' && name !== 'Write')) return;
    const firing = { hookName: `PostToolUse:${name}`, toolUseID: id, hookEvent: 'PostToolUse' };
    const run = (type, hook, exitCode) => {
      const durationMs = 100 + (Number.parseInt(id.slice(-3), 16) % 900);
      return attach({ type, ...firing, stdout: 'done\n', stderr: '', exitCode, command: script(hook), durationMs });
    };
    yield run('hook_success', 'format', 0);
    if (chance(0.2)) yield run('hook_non_blocking_error', 'lint', 1);
  }

  yield say('Add a test for the list.');
  yield attach({ type: 'skill_listing', content: text(14_000) });
  yield attach({ type: 'prompt_snapshot', systemPrompt: [text(60_000)] });
  yield { type: 'api-request-shape', sessionId, tools: text(40_000) };
  for (;;) {
    do yield* call(pick(TOOLS));
    while (chance(0.9));
    yield reply({ type: 'text', text: text(100, 1000) }, 'end_turn');
    const hookInfos = [{ command: script('notify'), durationMs: pick([30, 35, 42, 60]) }];
    yield chain({ type: 'system', subtype: 'stop_hook_summary', hookCount: 1, hookInfos, hookErrors: [] });
    yield say(text(50, 400));
  }
}

const SESSION_SIZES = [0.15, 0.2, 0.3, 0.5, 1, 1.5];

/** Gives the machine's project this much history from the last 25 days. `sizes` are those of a session, in MB. */
export function addTranscripts(box, seed, totalBytes = 20 * MB, sizes = SESSION_SIZES) {
  const folder = box.at(`home/.claude/projects/${box.at('project').replace(/[^A-Za-z0-9]/g, '-')}`);
  fs.mkdirSync(folder, { recursive: true });
  const random = dice(seed, 0);
  const start = Date.now() - SPAN_MS;
  let written = 0;
  const now = () => new Date(start + (written / totalBytes) * (SPAN_MS - 60_000));
  while (written < totalBytes) {
    const id = randomUUID();
    const file = path.join(folder, `${id}.jsonl`);
    const descriptor = fs.openSync(file, 'w');
    const end = Math.min(totalBytes, written + random.pick(sizes) * MB);
    for (const line of generateSession(id, box.at('project'), random, () => now().toISOString())) {
      written += fs.writeSync(descriptor, `${JSON.stringify(line)}\n`);
      if (written >= end) break;
    }
    fs.closeSync(descriptor);
    fs.utimesSync(file, now(), now());
  }
  return box;
}

/** A target is a share of ccusage's time, a limit on memory, or a multiple of `node -e 0`. */
export function transcriptCases(seed, { usage, linters }) {
  const measureOn =
    (bytes, sizes, args, { isFirst, rule, ...extra } = {}) =>
    () => {
      const box = addTranscripts(machine(createFiles(rule)), seed, bytes, sizes);
      const forget = () => fs.rmSync(box.at('home/.cache/hookrack/runs'), { recursive: true, force: true });
      const argv = hookrack(...args);
      const options = { statuses: [0, 1] };
      return { box, argv, options, before: isFirst ? forget : undefined, hasMemory: true, ...extra };
    };
  const small = (args, extra) => measureOn(300 * MB, SESSION_SIZES, args, extra);
  const large = (sizes, extra) => measureOn(3000 * MB, sizes, ['runs'], { rounds: 3, ...extra });
  return [
    ['`runs`, 300 MB, first time', { ofPeer: 1.5 }, small(['runs'], { isFirst: true, peers: usage, rounds: 7 })],
    [
      '`runs`, 300 MB, first time, with an `if`',
      undefined,
      small(['runs'], { isFirst: true, rule: 'Bash(git push *)', rounds: 7 }),
    ],
    ['`runs`, 300 MB, again', { ofPeer: 0.5 }, small(['runs'], { peers: usage, rounds: 7 })],
    ['`audit`, beside 300 MB of transcripts', { ofPeer: 0.5 }, small(['audit'], { peers: { cclint: linters.cclint } })],
    ['`test --replay`, 400 commands of 300 MB', 60, small(['test', 'log.sh', '--replay', '--yes'], { rounds: 3 })],
    ['`runs`, 3 GB, again', { ofPeer: 0.1 }, large(SESSION_SIZES, { peers: usage })],
    ['`runs`, one file of 3 GB, first time', { megabytes: 200 }, large([3000], { isFirst: true, rounds: 1 })],
  ];
}
