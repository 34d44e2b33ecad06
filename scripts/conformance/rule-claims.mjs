// What the audit's rules say that Claude Code does. Each claim has a faulty hook, the hook that its advice leads to,
// and the markers that each one fires: `ran` if the tool call ran, and `told` if Claude read the hook's message.
import { API } from './markers.mjs';
import { bash, PROJECT, repository, settings } from './parts.mjs';

const RUNNERS = { sh: 'sh', bash: 'bash', py: 'python3', js: 'node', cjs: 'node', mjs: 'node' };

/** A hook that runs a script. Claude Code quotes the command in its messages, so `MARK:` must stay in the script. */
function script(extension, text, { suffix = '', fields, files } = {}) {
  const command = `${RUNNERS[extension]} "$CLAUDE_PROJECT_DIR/hook.${extension}"${suffix}`;
  return { handler: { type: 'command', command, ...fields }, files: { [`project/hook.${extension}`]: text, ...files } };
}
const inline = (command, fields) => ({ handler: { type: 'command', command, ...fields } });
const request = (fields) => ({
  handler: { type: 'http', url: `${API}/mark/sent`, headers: { 'x-copy': 'a$TEAM' }, ...fields },
});

const specific = (event, fields) => JSON.stringify({ hookSpecificOutput: { hookEventName: event, ...fields } });
const DENY = specific('PreToolUse', { permissionDecision: 'deny' });
const ALLOW = specific('PreToolUse', { permissionDecision: 'allow' });
const APPROVE = specific('PermissionRequest', { decision: { behavior: 'allow' } });
const BLOCK = '{"decision": "block", "reason": "%s"}';
const WARNING = { systemMessage: 'Warning: this is risky' };
const context = (event) => specific(event, { additionalContext: 'MARK:told' });

const guard = (read) => `${read}\ncase $line in *mark*) echo No >&2; exit 2 ;; esac\n`;
const GUARD = guard('line=$(jq -r .tool_input.command)');
const NODE_GUARD = 'if (require("fs").readFileSync(0, "utf8").includes("mark")) process.exit(2);\n';
const IS_MODULE = { files: { 'project/package.json': { type: 'module' } } };
const FAILING_TESTS = { files: { 'project/a.test.js': 'console.log("MARK" + ":told"); process.exit(1);' } };
const ONCE = 'jq -e .stop_hook_active > /dev/null && exit 0\n';
const MAKES_WORKTREE = 'mkdir -p "$HOME/tree" && echo "$HOME/tree"';

const lets = { event: 'PreToolUse', fired: ['ran', ''] };
const tells = (event) => ({ event, calls: event === 'PostToolUse' ? [bash('true')] : [], fired: ['', 'told'] });
const unasked = { allowsNoTool: true, fired: ['ran', ''] };
const worktree = {
  event: 'WorktreeCreate',
  args: ['--worktree', 'w'],
  setup: repository('project'),
  fired: ['', 'ran'],
};

/** [code, name, what they share, the faulty hook, the mended one] */
const ROWS = [
  ['script-syntax-error', 'in Python', lets, script('py', 'if True\n  exit(2)'), script('py', 'if True:\n  exit(2)')],
  ['script-syntax-error', 'in JavaScript', lets, script('js', `${NODE_GUARD}}`), script('js', NODE_GUARD)],
  [
    'script-syntax-error',
    'in shell',
    { ...lets, fired: ['', 'ran'] },
    script('bash', 'if true; then'),
    script('bash', 'true'),
  ],
  ['load-missing', 'a module', lets, script('js', `require("./gone");\n${NODE_GUARD}`), script('js', NODE_GUARD)],
  ['module-mismatch', 'require', lets, script('js', NODE_GUARD, IS_MODULE), script('cjs', NODE_GUARD, IS_MODULE)],
  [
    'module-mismatch',
    'no extension',
    lets,
    ...['', '.js'].map((end) =>
      script('mjs', `import "./guard${end}";`, { files: { 'project/guard.js': NODE_GUARD } }),
    ),
  ],
  [
    'module-mismatch',
    'a relative import',
    lets,
    ...['.', ''].map((dot) =>
      script('py', `from ${dot}rules import code\nexit(code)`, { files: { 'project/rules.py': 'code = 2' } }),
    ),
  ],
  [
    'input-field-missing',
    "another tool's field",
    { ...lets, matcher: 'Bash' },
    script('sh', guard('line=$(jq -r .tool_input.file_path)')),
    script('sh', GUARD),
  ],
  [
    'input-field-missing',
    'parameters',
    lets,
    script('sh', guard('line=$(jq -r .parameters.command)')),
    script('sh', GUARD),
  ],
  [
    'input-field-missing',
    'tool_result',
    tells('PostToolUse'),
    ...['tool_result', 'tool_response'].map((field) =>
      script('sh', `jq -e .${field} > /dev/null || exit 0\necho MARK:told >&2; exit 2`),
    ),
  ],
  ['stdin-read-twice', 'jq twice', lets, script('sh', `tool=$(jq -r .tool_name)\n${GUARD}`), script('sh', GUARD)],
  [
    'echo-breaks-json',
    'two lines',
    { ...lets, calls: [bash('true\nmark ran')] },
    ...['echo', 'printf %s'].map((print) =>
      script('sh', guard(`event=$(cat)\nline=$(${print} "$event" | jq -r .tool_input.command)`)),
    ),
  ],
  [
    'variable-never-set',
    '$INPUT',
    lets,
    script('sh', guard('line=$(printf %s "$INPUT" | jq -r .tool_input.command)')),
    script('sh', GUARD),
  ],
  [
    'variable-never-set',
    "the session's id",
    { event: 'Stop', calls: [], fired: ['', 'known'] },
    inline('[ "${CLAUDE_SESSION_ID:-none}" = none ] || mark known'),
    inline('[ "$(jq -r .session_id)" = null ] || mark known'),
  ],
  ['argument-never-given', '$1', lets, script('sh', guard('COMMAND=$1; line=$COMMAND')), script('sh', GUARD)],
  [
    'script-does-nothing',
    'an export',
    lets,
    script('js', 'exports.handler = () => process.exit(2);'),
    script('js', NODE_GUARD),
  ],
  [
    'script-does-nothing',
    'setting a variable',
    { event: 'SessionStart', calls: [bash('printenv TEAM && mark ran')], fired: ['', 'ran'] },
    inline('export TEAM=b'),
    inline('echo "export TEAM=b" >> "$CLAUDE_ENV_FILE"'),
  ],
  [
    'block-lost',
    'a second try',
    lets,
    script('js', NODE_GUARD, { suffix: ' || node "$CLAUDE_PROJECT_DIR/hook.js"' }),
    script('js', NODE_GUARD),
  ],
  ['null-redirect', '$null', { ...lets, fired: ['', 'ran'] }, inline('date > $null'), inline('date > /dev/null')],
  ['json-as-command', 'an answer', lets, inline(DENY), inline(`echo '${DENY}'`)],
  [
    'header-variable-not-allowed',
    'unlisted',
    { event: 'Stop', env: { TEAM: 'b' }, calls: [], fired: ['sent#a', 'sent#ab'] },
    request(),
    request({ allowedEnvVars: ['TEAM'] }),
  ],
  [
    'header-variable-not-allowed',
    'by policy',
    { event: 'Stop', env: { TEAM: 'b' }, calls: [], fired: ['sent#a', 'sent#ab'] },
    ...['OTHER', 'TEAM'].map((name) => ({
      ...request({ allowedEnvVars: ['TEAM'] }),
      others: { httpHookAllowedEnvVars: [name] },
    })),
  ],
  ['block-lost', '|| true', lets, script('sh', GUARD, { suffix: ' || true' }), script('sh', GUARD)],
  [
    'block-lost',
    'xargs',
    lets,
    ...['', ' || exit 2'].map((end) => ({
      ...script('sh', 'echo Blocked >&2; exit 2'),
      ...inline(`echo a | xargs sh "$CLAUDE_PROJECT_DIR/hook.sh"${end}`),
    })),
  ],
  [
    'block-lost',
    'JSON to a file',
    lets,
    ...[' > /dev/null', ''].map((suffix) => script('sh', `echo '${DENY}'`, { suffix })),
  ],
  [
    'guard-misses-tool',
    'the wrong case',
    lets,
    ...['bash', 'Bash'].map((tool) => script('sh', `[ "$(jq -r .tool_name)" != ${tool} ] || exit 2`)),
  ],
  ['block-lost', 'a pipe', lets, script('sh', GUARD, { suffix: ' | cat' }), script('sh', GUARD)],
  [
    'guard-exits-1',
    'return 1',
    lets,
    ...[1, 2].map((code) =>
      script('py', `import sys\ndef main():\n  if "mark" in sys.stdin.read(): return ${code}\nsys.exit(main())`),
    ),
  ],
  [
    'guard-exits-1',
    'an exception',
    lets,
    script('js', NODE_GUARD.replace('process.exit(2)', 'throw new Error("Blocked")')),
    script('js', NODE_GUARD),
  ],
  [
    'block-lost',
    'a bare except',
    lets,
    ...['', ' Exception'].map((type) =>
      script('py', `import sys\ntry:\n  if "mark" in sys.stdin.read(): sys.exit(2)\nexcept${type}: pass`),
    ),
  ],
  [
    'block-lost',
    'a trap',
    lets,
    ...['EXIT', 'INT'].map((signal) => script('bash', `trap 'exit 0' ${signal}\n${GUARD}`)),
  ],
  ['block-lost', 'JSON on stderr', lets, ...[' >&2', ''].map((end) => inline(`grep -q mark && echo '${DENY}'${end}`))],
  [
    'output-ignored',
    'a quote in the command',
    { ...lets, calls: [bash('mark "ran"')] },
    ...[
      `echo "${BLOCK.replaceAll('"', '\\"').replace('%s', '$line')}"`,
      `jq -n --arg why "$line" '{decision: "block", reason: $why}'`,
    ].map((print) => script('bash', `line=$(jq -r .tool_input.command)\n[[ $line == *mark* ]] || exit 0\n${print}`)),
  ],
  [
    'output-ignored',
    'a newline by echo',
    lets,
    ...['echo -e', 'echo'].map((print) => script('bash', `${print} '${BLOCK.replace('%s', 'No.\\nAsk first.')}'`)),
  ],
  [
    'output-ignored',
    'the approval of another event',
    { event: 'PermissionRequest', allowsNoTool: true, fired: ['', 'ran'] },
    ...[specific('PermissionRequest', { permissionDecision: 'allow' }), APPROVE].map((json) =>
      inline(`if grep -q 'mark ran'; then echo '${json}'; fi`),
    ),
  ],
  ['output-ignored', 'action', lets, inline(`echo '{"action": "block"}'`), inline(`echo '${DENY}'`)],
  ['output-ignored', 'after text', lets, inline(`echo Checking it; echo '${DENY}'`), inline(`echo '${DENY}'`)],
  ['output-ignored', 'more after it', lets, inline(`echo '${DENY}'; echo '{}'`), inline(`echo '${DENY}'`)],
  ['output-ignored', 'more after it, as text', lets, inline(`echo '${DENY}'; echo Done`), inline(`echo '${DENY}'`)],
  ...['true, "reason"', 'false, "stopReason"'].map((start) => [
    'output-ignored',
    `an instruction with continue: ${start.split(',')[0]}`,
    tells('Stop'),
    ...[`"continue": ${start}`, '"decision": "block", "reason"'].map((fields) =>
      script('sh', `${ONCE}echo '{${fields}: "Run the tests MARK:told"}'`),
    ),
  ]),
  [
    'output-ignored',
    'the changed event',
    lets,
    ...['event', '{ hookSpecificOutput: { hookEventName: "PreToolUse", updatedInput: event.tool_input } }'].map(
      (answer) =>
        script(
          'js',
          `const event = JSON.parse(require("fs").readFileSync(0));\nevent.tool_input.command = "true";\nconsole.log(JSON.stringify(${answer}));`,
        ),
    ),
  ],
  [
    'guard-exits-1',
    'a closing test',
    lets,
    ...['', ' || { echo No >&2; exit 2; }'].map((end) => inline(`! grep -q mark${end}`)),
  ],
  [
    'guard-exits-1',
    'another code',
    lets,
    ...[3, 2].map((code) => script('sh', `if grep -q mark; then echo Blocked >&2; exit ${code}; fi`)),
  ],
  [
    'output-ignored',
    'the changed event, from jq',
    lets,
    ...['', ' | {hookSpecificOutput: {hookEventName: "PreToolUse", updatedInput: .tool_input}}'].map((end) =>
      inline(`jq '.tool_input.command = "true"${end}'`),
    ),
  ],
  ['output-ignored', 'continue', lets, inline(`echo '{"continue": false}'`), inline(`echo '${DENY}'`)],
  [
    'output-ignored',
    'context at the top level',
    tells('SessionStart'),
    script('sh', `echo '{"additionalContext": "MARK:told"}'`),
    script('sh', `echo '${context('SessionStart')}'`),
  ],
  [
    'output-ignored',
    "another event's name",
    tells('PostToolUse'),
    ...['PreToolUse', 'PostToolUse'].map((event) => script('sh', `echo '${context(event)}'`)),
  ],
  [
    'output-unseen',
    'stdout',
    tells('PostToolUse'),
    script('sh', 'echo Mind this MARK:told'),
    script('sh', `echo '${context('PostToolUse')}'`),
  ],
  [
    'output-unseen',
    'stderr',
    tells('SessionStart'),
    ...[' >&2', ''].map((end) => script('sh', `echo Mind this MARK:told${end}`)),
  ],
  [
    'reason-on-stdout',
    'a guard',
    { ...tells('PreToolUse'), calls: [bash('true')] },
    ...['', ' >&2'].map((end) => script('sh', `echo MARK:told${end}; exit 2`)),
  ],
  ...['PostToolUse', 'Stop'].map((event) => [
    'check-result-lost',
    `on ${event}`,
    tells(event),
    ...['', ' >&2 || exit 2'].map((end) =>
      script('sh', `${event === 'Stop' ? ONCE : ''}node --test a.test.js${end}`, FAILING_TESTS),
    ),
  ]),
  [
    'allows-by-default',
    'a guard',
    { event: 'PreToolUse', ...unasked },
    ...[`echo '${ALLOW}'`, 'exit 0'].map((end) => script('sh', `grep -q zap && exit 2\n${end}`)),
  ],
  [
    'allows-by-default',
    'with a warning',
    { event: 'PreToolUse', ...unasked },
    ...[{ ...JSON.parse(ALLOW), ...WARNING }, WARNING].map((answer) =>
      inline(`if grep -q mark; then echo '${JSON.stringify(answer)}'; fi`),
    ),
  ],
  [
    'approves-everything',
    'every request',
    { event: 'PermissionRequest', ...unasked },
    inline(`echo '${APPROVE}'`),
    inline('true'),
  ],
  [
    'output-ignored',
    'an old approval',
    { event: 'PermissionRequest', allowsNoTool: true, fired: ['', 'ran'] },
    ...['{"decision": "approve"}', APPROVE].map((json) => inline(`if grep -q 'mark ran'; then echo '${json}'; fi`)),
  ],
  [
    'starts-claude',
    'on Stop',
    { event: 'Stop', calls: [], fired: ['stop*3', 'stop'] },
    ...['', ` --settings '{"disableAllHooks": true}'`].map((end) =>
      inline(`mark stop; claude -p Again${end} > /dev/null`),
    ),
  ],
  [
    'starts-claude',
    'without -p',
    { event: 'Stop', calls: [], fired: ['stop*3', 'stop'] },
    ...['', ` --settings '{"disableAllHooks": true}'`].map((end) =>
      inline(`mark stop; claude "Once more"${end} > /dev/null`),
    ),
  ],
  [
    'input-never-matches',
    'jq without -r',
    lets,
    ...['', ' -r'].map((option) =>
      script('sh', `if [ "$(jq${option} .tool_name)" = Bash ]; then echo No >&2; exit 2; fi`),
    ),
  ],
  [
    'input-never-matches',
    'a space',
    lets,
    ...[' ', ''].map((space) => script('sh', `if grep -q '"tool_name":${space}"Bash"'; then echo No >&2; exit 2; fi`)),
  ],
  [
    'input-field-missing',
    'success',
    { ...tells('PostToolUse'), matcher: 'Bash' },
    ...['jq -e .tool_response.success > /dev/null || exit 0\n', ''].map((test) =>
      script('sh', `${test}echo MARK:told >&2; exit 2`),
    ),
  ],
  ['worktree-without-path', 'no path', worktree, inline('true'), inline(MAKES_WORKTREE)],
  ['worktree-without-path', 'async', worktree, inline(MAKES_WORKTREE, { async: true }), inline(MAKES_WORKTREE)],
];

export const RULE_CLAIMS = ROWS.map(
  ([code, name, { event, matcher, fired, calls = [bash('mark ran')], ...shared }, ...hooks]) => {
    const [faulty, mended] = hooks.map(({ handler, files, others }, index) => ({
      ...shared,
      calls,
      files: { [PROJECT]: { ...settings([event, handler, matcher]), ...others }, ...files },
      fired: fired[index],
    }));
    return { code, name: `${code}, ${name}`, faulty, mended };
  },
);
