import fs from 'node:fs';
import { expect, test } from 'vitest';
import { audit } from '../../src/audit/audit.ts';
import { COMMAND_RULES } from '../../src/audit/rules/commands/index.ts';
import { planFix } from '../../src/changes/fix/fix.ts';
import { loadInventory } from '../../src/claude/inventory.ts';
import { LOCAL, MANAGED, PROJECT, sandbox, settings, USER } from '../support/sandbox.ts';
import { ANSWER_FIXTURES } from './fixtures/answers.ts';
import { DAMAGE_FIXTURES } from './fixtures/damage.ts';
import {
  BLOCKS,
  bash,
  exec,
  hook,
  isDash,
  NOTHING,
  node,
  python,
  SCRIPT,
  TOOLS,
  typescript,
  withFields,
  X,
} from './fixtures/hooks.ts';
import { READING_FIXTURES } from './fixtures/reading.ts';
import { testRules } from './rule-table.ts';

const withoutJq = { env: { PATH: '/nowhere' } };
const inGit = { setUp: (box) => box.git(['init', '-q']) };
const PRETTIER = '"$CLAUDE_PROJECT_DIR"/node_modules/.bin/prettier';
const lacksPipefail = isDash && !fs.readFileSync('/bin/sh').includes('pipefail');
const COMMAND = 'cmd=$(jq -r .tool_input.command)';
const LIBRARY = '. "$(dirname "$0")/lib.sh"';
const withLibrary = (text) => ({ files: { 'project/.claude/hooks/lib.sh': text } });
const GOES_ON = /carries on without it/;

/** The fixture's hook, registered for Stop and for another event. */
function shared(fixture, event = 'PostToolUse') {
  const [group] = fixture.files[PROJECT].hooks.PreToolUse;
  const files = { ...fixture.files, [PROJECT]: { hooks: { Stop: [group], [event]: [group] } } };
  return { ...fixture, name: `${fixture.name.replace(/PreToolUse$/, 'Stop')} and ${event}`, files };
}

const namedGuard = (runner, name, text) =>
  hook(`${runner} ~/${name}`, { name: `${name} ${text}`, files: { [`home/${name}`]: text } });

testRules(COMMAND_RULES, {
  ...READING_FIXTURES,
  ...ANSWER_FIXTURES,
  ...DAMAGE_FIXTURES,
  'script-missing': {
    fails: [
      hook('go run "$CLAUDE_PROJECT_DIR/gone.go"', { files: { 'bin/go': NOTHING }, says: GOES_ON }),
      hook(X, { says: GOES_ON }),
      hook('python3 "$CLAUDE_PROJECT_DIR"/gone.py', { says: BLOCKS }),
      hook('python3 gone.py', { says: BLOCKS, also: ['relative-path'] }),
      hook('python3 ~/gone.py', { event: 'Stop', says: GOES_ON }),
      hook('python3 ~/gone.py | cat', { says: /That part of the hook fails/ }),
      hook('cd "$CLAUDE_PROJECT_DIR" && uv run gone.py', { says: BLOCKS }),
      hook('cd "$CLAUDE_PROJECT_DIR" || exit 0; python3 gone.py', { says: BLOCKS }),
      hook('python2.1 ~/gone.py', { says: GOES_ON, also: ['program-missing'] }),
      hook('python3 ~/gone.py 2> /dev/null || uv run ~/gone.py', { says: BLOCKS }),
      hook('node C:/tools/done.js'),
      hook(withFields('& "$env:CLAUDE_PROJECT_DIR\\gone.ps1"', { shell: 'powershell' })),
      hook('python3 ~/gone.py || true', { severity: 'warning', says: /hides the failure/ }),
      hook(`${X}; exit 0`, { severity: 'warning' }),
      hook(PRETTIER, { files: { 'project/node_modules/a': '' }, says: /Install the project's dependencies/ }),
      hook('"$CLAUDE_PROJECT_DIR"/build/x.sh', inGit),
      hook('~/.venv/bin/x', { says: /hookrack remove/ }),
      hook('~/gone.sh', { file: MANAGED, says: /correct the path\.$/ }),
      hook('node ~/gone.js || exit 2', { says: BLOCKS }),
      hook(withFields('~/gone.sh', { onFailure: 'block' }), { says: BLOCKS }),
      hook(withFields('python3 ~/gone.py', { async: true }), { says: GOES_ON }),
      hook(exec('node', '${CLAUDE_PROJECT_DIR}/gone.js')),
      hook(`bash -c 'FOO=1 exec ~/gone.sh'`),
      hook(X, {
        name: 'a script that only the main checkout has',
        script: NOTHING,
        directory: 'tree',
        says: /only in the main checkout/,
        setUp(box) {
          box.git(['init', '-q']);
          box.git(['add', '.claude/settings.json']);
          box.git(['commit', '-qm', 'x']);
          box.git(['worktree', 'add', '../tree']);
        },
      }),
    ],
    passes: [
      hook('go run "$CLAUDE_PROJECT_DIR/a.go"', { files: { 'bin/go': NOTHING, 'project/a.go': 'package main' } }),
      hook('go run example.com/tool@v1 a.go', { files: { 'bin/go': NOTHING } }),
      hook(X, { script: NOTHING }),
      ...[
        `[ -f ${X} ] && ${X}`,
        `test -x ${X} || exit 0; ${X}`,
        `if [ -f ${X} ]; then sh ${X}; fi`,
        `[ -f ${X} ] && ${X} || true`,
        `${X} || ls`,
        'sh ~/first.sh || sh /etc/profile',
        '. ~/env.sh 2>/dev/null || true',
        `echo true > ~/made.sh && sh ~/made.sh`,
        `cp /etc/profile ~/made.sh; sh ~/made.sh`,
        '"$TOOLS/x.sh"',
        '~someone/x.sh',
        'sh ~/hooks/*.sh',
        'python3 -m gone',
        'if [ -f ~/a.sh ]; then S=~/a.sh; fi; sh "$S"',
        'npx highlight.js',
        'uv run --directory ~ x.py',
        'uv run https://example.com/x.py',
        'case $(uname) in Darwin) ~/mac.sh ;; esac',
      ].map((command) => hook(command)),
      hook('node ~/x', { files: { 'home/x.js': '' } }),
    ],
  },
  'dependencies-missing': {
    fails: [
      hook(PRETTIER, { says: /dependencies are not installed/ }),
      hook('"$CLAUDE_PROJECT_DIR"/.venv/bin/ruff format'),
      hook('node "$CLAUDE_PROJECT_DIR"/dist/x.js', {
        ...inGit,
        files: { 'project/.gitignore': 'dist/' },
        says: /not built/,
      }),
    ],
    passes: [hook(PRETTIER, { files: { 'project/node_modules/.bin/prettier': NOTHING } }), hook(`${PRETTIER} || true`)],
  },
  'program-missing': {
    fails: [
      hook('removed-tool hook', { severity: 'error', says: /removed-tool is not on PATH/ }),
      hook('cat | env A=1 removed-tool'),
      hook(`TOKEN= ghp_${'a1'.repeat(18)} ls`, { file: USER, says: /^(?!.*ghp_)/ }),
      hook('afplay x', { ...withoutJq, severity: 'warning' }),
      ...['echo hi', 'node ${CLAUDE_PROJECT_DIR}/a.js', '${CLAUDE_PROJECT_DIR}/a.sh now'].map((command) =>
        hook(exec(command), { says: /spaces included/ }),
      ),
      bash('command=$(jq -r .tool_input.command)', { ...withoutJq, says: /uses jq/ }),
      hook(X, { script: '#!/usr/bin/env no-such-language\n', says: /no-such-language/ }),
      hook('ls', {
        files: { [LOCAL]: { env: { PATH: '/opt/bin:$PATH' } } },
        says: /does not expand/,
      }),
    ],
    passes: [
      ...[
        'command -v gone >/dev/null && gone',
        'gone || true',
        'gone() { :; }; gone',
        'PATH=/opt/bin:$PATH gone',
        'env PATH=/opt/bin gone',
        'eval "$SETUP"; gone',
        'bash -lc gone',
        'ulimit -n; umask; wait',
        '$EDITOR',
      ].map((command) => hook(command)),
      hook(exec('${CLAUDE_PROJECT_DIR}/my -tools/a.sh'), { files: { 'project/my -tools/a.sh': NOTHING } }),
      hook('mine', {
        files: { 'project/tools/mine': NOTHING, [LOCAL]: { env: { PATH: 'tools:/bin' } } },
      }),
      bash('command -v jq || exit 0\njq .', withoutJq),
      bash('echo "no jq here" > ~/note', withoutJq),
    ],
  },
  'script-not-executable': {
    fails: [hook(X, { script: 'exit 0\n', severity: 'error', fixed: {} })],
    passes: [hook(`sh ${X}`, { script: 'exit 0\n' }), hook(`[ -x ${X} ] && ${X}`, { script: 'exit 0\n' })],
  },
  'script-crlf': {
    fails: [
      hook(X, { script: '#!/bin/sh\r\nexit 0\r\n', severity: 'error', fixed: { [SCRIPT]: NOTHING } }),
      hook(`bash ${X}`, { script: 'exit 0\r\n', fixed: { [SCRIPT]: 'exit 0\n' } }),
    ],
    passes: [python('#!/usr/bin/env python3\r\nprint()\r\n')],
  },
  'folder-missing': {
    fails: [hook('cat >> ~/logs/x.txt', { says: isDash ? BLOCKS : /does not exist/ })],
    passes: [hook('mkdir -p ~/logs && cat >> ~/logs/x.txt'), hook('cat >> ~/.claude/x.txt 2>/dev/null')],
  },
  'relative-path': {
    fails: [
      hook('bash .claude/hooks/x.sh a', { script: NOTHING, becomes: `bash ${X} a` }),
      hook('[ -f .claude/hooks/x.sh ] && ./.claude/hooks/x.sh', { script: NOTHING, becomes: `[ -f ${X} ] && ${X}` }),
      hook('cd .claude && hooks/x.sh', {
        script: NOTHING,
        becomes: 'cd "${CLAUDE_PROJECT_DIR}/.claude" && hooks/x.sh',
      }),
      hook(`bash -c '$PWD/.claude/hooks/x.sh'`, { script: NOTHING, becomes: `bash -c '${X}'` }),
      hook(exec('sh', '.claude/hooks/x.sh'), { script: NOTHING, becomes: exec('sh', X.slice(1, -1)) }),
      hook('bash -c "./.claude/hooks/x.sh $1"', { script: NOTHING }),
    ],
    passes: [
      hook('cd "$CLAUDE_PROJECT_DIR" && .claude/hooks/x.sh', { script: NOTHING }),
      hook('"$(git rev-parse --show-toplevel)"/.claude/hooks/x.sh', { script: NOTHING }),
      hook('.claude/hooks/x.sh', { event: 'Setup', script: NOTHING }),
    ],
  },
  'unquoted-path': {
    fails: [
      hook('$CLAUDE_PROJECT_DIR/.claude/hooks/x.sh', {
        script: NOTHING,
        severity: 'warning',
        becomes: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/x.sh',
      }),
      hook('cd ${CLAUDE_PROJECT_DIR} && ls ${CLAUDE_PROJECT_DIR:-.}/*.md', {
        becomes: 'cd "${CLAUDE_PROJECT_DIR}" && ls "${CLAUDE_PROJECT_DIR:-.}"/*.md',
      }),
      hook('python3 $CLAUDE_PROJECT_DIR/x.py', {
        file: 'my app/.claude/settings.json',
        directory: 'my app',
        files: { 'my app/x.py': '' },
        severity: 'error',
        says: BLOCKS,
        becomes: 'python3 "$CLAUDE_PROJECT_DIR"/x.py',
      }),
      hook('bash -c "$CLAUDE_PROJECT_DIR/.claude/hooks/x.sh a"', { script: NOTHING, says: /inner shell/ }),
      hook('sh $(git rev-parse --show-toplevel)/.claude/hooks/x.sh', {
        ...inGit,
        script: NOTHING,
        says: /Write "\$\(git rev-parse --show-toplevel\)"/,
        becomes: 'sh "$(git rev-parse --show-toplevel)/.claude/hooks/x.sh"',
      }),
      hook('sh ~/My Drive/x.sh now', { files: { 'home/My Drive/x.sh': '' }, becomes: 'sh "$HOME/My Drive/x.sh" now' }),
    ],
    passes: [
      'echo in $CLAUDE_PROJECT_DIR',
      'D=$CLAUDE_PROJECT_DIR; ls "$D"',
      'ls $HOME',
      'cat > $CLAUDE_PROJECT_DIR/x',
    ].map((command) => hook(command)),
  },
  'backslash-path': {
    fails: [
      hook('node C:\\tools\\done.js', {
        severity: 'error',
        withheld: 'wakes-faulty-hook',
      }),
      hook('sh "${CLAUDE_PROJECT_DIR}\\.claude\\hooks\\x.sh"', { script: NOTHING, becomes: `sh ${X}` }),
    ],
    passes: [hook('sh ~/a\\ b.sh', { files: { 'home/a b.sh': '' } }), hook('\\ls | grep a\\.b')],
  },
  'unexpanded-path': {
    fails: [
      hook(exec('sh', '$CLAUDE_PROJECT_DIR/.claude/hooks/x.sh'), {
        script: NOTHING,
        becomes: exec('sh', X.slice(1, -1)),
      }),
      hook(exec('python3', '~/x.py'), { says: BLOCKS }),
      hook(exec('~/x.sh'), { files: { 'home/x.sh': NOTHING }, severity: 'error' }),
      hook(exec('sh', '$HOME/x.sh'), { file: USER, files: { 'home/x.sh': NOTHING }, fixed: {} }),
      hook('sh "~/x.sh"', { files: { 'home/x.sh': NOTHING }, becomes: 'sh "$HOME/x.sh"' }),
      hook(withFields('& "$CLAUDE_PROJECT_DIR/x.ps1"', { shell: 'powershell' }), {
        becomes: withFields('& "${CLAUDE_PROJECT_DIR}/x.ps1"', { shell: 'powershell' }),
        files: { 'project/x.ps1': '' },
      }),
    ],
    passes: [
      hook(exec('sh', '-c', '$HOME/x.sh'), { files: { 'home/x.sh': NOTHING } }),
      hook(exec('ls', '~/x')),
      hook(`bash -c "'$HOME/x.sh'"`, { files: { 'home/x.sh': NOTHING } }),
    ],
  },
  'variable-never-set': {
    fails: [
      bash('id=${CLAUDE_SESSION_ID:-unknown}', { severity: 'hint', says: /always gets the default/ }),
      python('name = os.environ.get("CLAUDE_SESSION_ID", "default")', { severity: 'hint' }),
      node('const id = process.env.CLAUDE_SESSION_ID || "none";', { severity: 'hint' }),
      hook('ls "$CLAUDE_FILE_PATHS"', { severity: 'error', says: /\.tool_input\.file_path from/ }),
      hook('echo "$TOOL_INPUT_pattern"', { says: /\.tool_input\.pattern from/ }),
      bash('echo "$CLAUDE_TOOL_NAME"', { severity: 'warning', says: /\.tool_name/ }),
      hook('ls "$file_path"', { says: /\.tool_input\.file_path from/ }),
      bash('echo "$file_path"'),
      hook('if printf %s "$INPUT" | jq -r .tool_input.command | grep -q zap; then echo Refused >&2; exit 2; fi', {
        says: /INPUT=\$\(cat\)/,
      }),
      hook('sh "${CLAUDE_SKILL_DIR}/a.sh"', { says: /CLAUDE_PLUGIN_ROOT/ }),
      hook(`${X} "$MESSAGE"`, { event: 'Notification', script: NOTHING, says: /\.message from/ }),
      python('pass', { suffix: ' "$FILE"', says: /\.tool_input\.file_path from/ }),
      node('JSON.parse(process.env.HOOK_INPUT)'),
      node('const file = process.env.CLAUDE_FILE_PATH || ""'),
      python('os.environ.get("CLAUDE_TOOL_INPUT")'),
      python('os.environ.get("TOOL_INPUT")'),
      python('os.environ.get("CLAUDE_TOOL_INPUT", "{}")'),
      python('os.environ.get("CLAUDE_SESSION_ID", "")'),
      bash(`INPUT=$(cat)\npython3 -c 'import os; os.environ["INPUT"]'`, { says: /Export it/ }),
    ],
    passes: [
      hook('TOOL_NAME=$(jq -r .tool_name); echo "$TOOL_NAME"'),
      hook('file_path=$(jq -r .tool_input.file_path); ls "$file_path"'),
      hook('jq -r .tool_input.file_path | { read -r file_path; ls "$file_path"; }'),
      bash('INPUT=$(cat)\ntool_name=$(echo "$INPUT" | jq -r ".tool_name // empty")\nls "$tool_name"'),
      bash('INPUT=$(cat) python3 -c "import os; os.environ[\'INPUT\']"'),
      node('const text = process.env.HOOK_INPUT || fs.readFileSync(0)'),
      hook(`${X} "\${MESSAGE:-Done}"`, { event: 'Notification', script: NOTHING }),
      python('command()', { suffix: ' "$FILE"' }),
      hook('read -r TOOL_INPUT; echo "$TOOL_INPUT"'),
      hook(`echo '$TOOL_INPUT' "$CLAUDE_CODE_SESSION_ID" "$CLAUDE_MY_OWN" "$FILE"`),
      hook('echo "$CLAUDE_FILE"', { files: { [LOCAL]: { env: { CLAUDE_FILE: 'x' } } } }),
      bash('file=${CLAUDE_FILE_PATH:-$(jq -r .tool_input.file_path)}'),
      bash('. ~/input.sh\necho "$TOOL_NAME"'),
      bash(`${LIBRARY}\necho "$CLAUDE_FILE_PATH"`, withLibrary('CLAUDE_FILE_PATH=$(jq -r .tool_input.file_path)')),
      python('"""Does not read os.environ["CLAUDE_FILE_PATHS"]."""'),
      hook(`node -e 'delete process.env.CLAUDE_SESSION_ID'`),
      bash('if [ -n "$CLAUDE_SESSION_ID" ]; then id=$CLAUDE_SESSION_ID; else id=$PPID; fi'),
      python('root = os.environ.get("CLAUDE_WORKING_DIR") or os.getcwd()'),
      python('name = os.environ.get("CLAUDE_SESSION_ID", event["session_id"])'),
      bash(`export INPUT=$(cat)\npython3 -c 'import os; os.environ["INPUT"]'`),
    ],
  },
  'placeholder-never-filled': {
    fails: [
      hook('ls {{file_path}}', { says: /\.tool_input\.file_path from/ }),
      hook('echo "ran {{ tool.input.command }}"', { says: /\.tool_input\.command from/ }),
      hook(exec('ls', '${tool_input.file_path}')),
      hook(exec('ls', '$CLAUDE_FILE_PATHS')),
    ],
    passes: [
      hook(`ls '{{.Name}} {{title}}'`),
      hook(`sed 's/{{file_path}}/a/' ~/note`),
      hook(exec('ls', '${CLAUDE_PROJECT_DIR}')),
      hook(`${X} {{file}}`, { script: '#!/bin/sh\ncase $1 in "{{file}}") jq .tool_input > ~/a ;; esac\n' }),
    ],
  },
  'bad-substitution': {
    fails: [
      hook('echo "${tool_input.command}"', { says: isDash ? BLOCKS : /Bad substitution/ }),
      hook('ls "${tool_input.file_path}" || true', { says: isDash ? BLOCKS : /Bad substitution/ }),
      hook('echo ${tool_input.command} | cat', { says: /substitution"\. The event.*\.tool_input\.command from/ }),
      hook(`bash -c 'echo \${{ file_path }}'`),
      hook('node -e "console.log(${a.b})"', { says: /single quotes/ }),
      bash('file=${tool_input.file_path}'),
    ],
    passes: [
      hook(`node -e 'console.log(\`\${a.b}\`)'`),
      hook('echo "\\${a.b}" "${HOME%.*}" "${HOME}.bak"'),
      bash("cat <<'END'\n${a.b}\nEND"),
    ],
  },
  'plugin-variable': {
    fails: [hook('sh "${CLAUDE_PLUGIN_ROOT}/x.sh"', { severity: 'error' }), hook('sh "$CLAUDE_PLUGIN_ROOT/x.sh"')],
    passes: [hook('ls "${CLAUDE_PLUGIN_ROOT:-$HOME}"')],
  },
  'bash-syntax': {
    fails: [
      hook(`[[ -n 'a' ]]`, { becomes: `bash -c '[[ -n '\\''a'\\'' ]]'` }),
      hook('echo "a\\nb"; ls &>/dev/null'),
      hook('cat <<< a', { becomes: `bash -c 'cat <<< a'`, says: isDash ? BLOCKS : /teammates/ }),
      hook('set -euo pipefail; true', {
        becomes: `bash -c 'set -euo pipefail; true'`,
        says: lacksPipefail ? BLOCKS : /teammates/,
      }),
      hook(X, { script: '#!/bin/sh\nset -o pipefail\n', severity: lacksPipefail ? 'error' : 'warning' }),
      hook(X, { script: '#!/bin/sh\nlist=(a b)\n' }),
      hook(`sh ${X}`, { script: '#!/bin/bash\nfunction f { :; }\nf\n' }),
    ],
    passes: [
      hook(`bash -c '[[ -n a ]]'`),
      hook(`grep '[[:space:]]' && echo "\${A:-b}" $((1 == 1))`),
      bash('[[ -n a ]]'),
      hook('(set -o pipefail) 2>/dev/null && set -o pipefail; ls'),
      hook(`bash -c 'set -o pipefail; ls'`),
    ],
  },
  'shell-syntax-error': {
    fails: [hook('echo "a', { says: BLOCKS }), hook('if true; then echo'), hook(`bash -c 'echo "a'`)],
    passes: [
      hook('f() echo a'),
      hook('bash -c "echo $(echo \\")"'),
      hook(withFields('if ($a) { b }', { shell: 'powershell' })),
    ],
  },
  'guard-exits-1': {
    fails: [
      bash('if [ -e ~/frozen ]; then\n  echo -e "\\033[0;31mBlocked\\033[0m: a release is under way"\n  exit 1\nfi'),
      bash(
        'if [ "$(cat ~/phase)" = plan ]; then\n  echo "Phase 1: edit blocked"\n  echo "Missing: a plan"\n  exit 1\nfi',
      ),
      namedGuard(
        'sh',
        'branch-guard.sh',
        'if [ "$(git branch --show-current)" = main ]; then echo "Switch branches first"; exit 1; fi',
      ),
      namedGuard(
        'python3',
        'protect_main.py',
        'import sys\nif "main" in open("/etc/a").read(): sys.exit("Switch branches first")',
      ),
      namedGuard(
        'node',
        'guard.cjs',
        'if (new Date().getDay() === 5) { console.log("Wait, and use the time to read"); process.exit(1); }',
      ),
      hook('echo no >&2; exit 1'),
      node('if (/zap/.test(event.tool_input.command)) throw new Error("Blocked: zap");', { says: /an exception/ }),
      python('if "zap" in command(): raise RuntimeError("zap is not allowed")'),
      bash('if grep -q "rm -rf"; then\n  echo "Blocked" >&2\n  exit 1\nfi'),
      bash(`${COMMAND}\nif [[ $cmd == npm* ]]; then\n  echo "Use pnpm instead of npm" >&2\n  exit 1\nfi`),
      bash(`${COMMAND}\ncase "$cmd" in\n  ls*) exit 0 ;;\n  npm*) echo "Use pnpm" >&2; exit 1 ;;\nesac`),
      bash('command -v jq || exit 0\nif grep -q rm; then\n  echo "Too dangerous" >&2\n  exit 1\nfi'),
      hook('echo "BLOCKED: approval required" >&2; exit 1'),
      hook(`python3 -c "import sys; sys.exit(1 if 'echo' in d['tool_input']['command'] else 0)"`),
      hook(`node -e 'process.exit(d.tool_input.command.includes("rm") ? 1 : 0)'`),
      node('if (/rm -rf/.test(event.tool_input.command)) {\n  console.error("No");\n  process.exitCode = 1;\n}'),
      typescript(
        'if (bad(event.tool_input.command)) { console.error("Ask first"); process.exit(1); }\nfunction bad(c: string) { return c.includes("rm"); }',
      ),
      python(
        'def main():\n  if "rm" in command():\n    print("Too risky", file=sys.stderr)\n    return 1\n  return 0\nsys.exit(main())',
      ),
      python(
        'def risky(c): return any(p in c for p in ["rm", "dd"])\nfound = risky(command())\nsys.exit(1 if found else 0)',
      ),
      bash('main() {\n  if grep -q rm; then echo "No rm" >&2; return 1; fi\n}\nmain "$@"'),
      bash('set -e\ncheck() {\n  if grep -q rm; then echo "No rm" >&2; return 1; fi\n}\ncheck\nexit 0'),
      bash(
        `${COMMAND}\n[[ $cmd == *rm* ]] && exit 2\n[[ $cmd == *dd* ]] && { echo "BLOCKED: dd" >&2; exit 1; }\nexit 0`,
      ),
      python(
        'cmd = json.load(sys.stdin)["tool_input"]["command"]\nif "npm" in cmd:\n    print("Use pnpm")\n    sys.exit(1)',
      ),
      python('sys.exit(f"Blocked: {command}")'),
      python('print("access denied")\nsys.exit(1)'),
      hook('jq -r .tool_input.command | grep -vq zap', { says: /exit code to a test/ }),
      hook('! jq -r .tool_input.command | grep -q zap'),
      hook(`jq -e '.tool_input.command | test("zap") | not' > /dev/null`),
      bash('c=$(jq -r .tool_input.command)\n[[ $c != *zap* ]]'),
      bash('jq -r .tool_input.command | grep -q zap && { echo Blocked >&2; exit 3; }\nexit 0', { says: /exit 3/ }),
      bash("trap 'rc=$?; rm -f /tmp/x; exit $rc' EXIT\ngrep -q zap && { echo Blocked >&2; exit 1; }\nexit 0"),
      python('assert "zap" not in command(), "zap is not allowed"'),
      hook(`jq 'if (.tool_input.command | test("zap")) then error("Blocked") else empty end'`, { says: /exit 5/ }),
      hook('grep -vq zap || { echo Blocked >&2; false; }'),
      python('sys.exit("zap" in command())'),
    ],
    passes: [
      bash('if uname | grep -q BSD; then\n  echo "Skipped, so the call is not blocked"\n  exit 1\nfi'),
      namedGuard('sh', 'guard.sh', 'if uname | grep -q BSD; then echo "Unsupported system"; exit 1; fi'),
      namedGuard('sh', 'codeblock.sh', 'if uname | grep -q BSD; then echo "Not on this system"; exit 1; fi'),
      hook('echo no >&2; exit 1', { event: 'PostToolUse' }),
      hook(withFields('exit 1', { onFailure: 'block' })),
      hook('cd "$CLAUDE_PROJECT_DIR" || exit 1; ls'),
      bash('[ -n "$1" ] || exit 1'),
      node('if (!fs.existsSync("a")) throw new Error("Access denied");'),
      python('try:\n  if "zap" in command(): raise ValueError("Blocked")\nexcept ValueError: sys.exit(2)'),
      bash(`${COMMAND}\nif [ -z "$cmd" ]; then\n  echo "No command" >&2\n  exit 1\nfi`),
      bash(`${COMMAND}\nif [[ $cmd == npm* ]]; then\n  echo "Warning: npm is slow" >&2\n  exit 1\nfi`),
      bash(`${COMMAND}\nif [[ $cmd == npm* ]]; then\n  mkdir ~/a || exit 1\nfi`),
      bash(`${COMMAND}\nif uname | grep -q BSD; then\n  exit 1\nfi`),
      bash('if [ ! -d ~/a ]; then\n  echo "~/a is required to block commands" >&2\n  exit 1\nfi'),
      bash('grep -q a && echo blocked >&2 && exit 2\nexit 1'),
      bash(`${LIBRARY}\ngrep -q rm && deny "Blocked"\nexit 1`, withLibrary('deny() { exit 2; }')),
      bash('BLOCK=2\necho "protected" >&2\n[ -n "$MODE" ] || exit 1\nexit $BLOCK'),
      bash('if ! touch ~/log; then\n  echo "Permission denied" >&2\n  exit 1\nfi'),
      bash(`${COMMAND}\nif [[ $cmd == npm* ]]; then\n  echo "Prefer pnpm" >&2\n  exit 1 # non-blocking\nfi`),
      hook('[ -d ~/logs ] || exit 1; ls'),
      bash('safe() { grep -q rm && return 1; return 0; }\nsafe || { echo "No rm" >&2; exit 2; }'),
      hook(`${X} || exit 2`, { script: '#!/bin/sh\ngrep -q rm && { echo "Blocked" >&2; exit 1; }\nexit 0' }),
      python('if "rm" in command():\n  print(json.dumps({"decision": "block", "reason": "Blocked"}))\n  sys.exit(1)'),
      python('try:\n  if "a" in command(): hint()\nexcept OSError:\n  a()\n  b()\n  c()\n  sys.exit(1)'),
      python('a guard that blocks in a package', {
        files: {
          'project/x.py': 'import sys\nfrom kit.out import stop\nstop("Blocked")\nsys.exit(1)',
          'project/kit/out.py': 'import sys\ndef stop(reason): sys.exit(2)',
        },
      }),
      python('def main():\n    print("Blocked")\n    return 2\nif not ok: sys.exit(1)'),
      python('if bad:\n    print("denied", file=sys.stderr)\n    raise SystemExit(2)\nsys.exit(1)'),
      hook(`node "$CLAUDE_PROJECT_DIR/x.js"`, {
        files: { 'project/x.js': 'new Promise((resolve, reject) => read()).then(go, () => process.exit(1));' },
      }),
      hook('jq -r .tool_input.command | grep -vq zap || { echo No >&2; exit 2; }'),
      hook(withFields('! grep -q zap', { onFailure: 'block' })),
      hook(`${X} && touch /tmp/seen`, { script: '#!/bin/sh\ngrep -q zap\n' }),
      bash("trap '[ $? -eq 0 ] || exit 2' EXIT\ngrep -q zap && { echo Blocked >&2; exit 1; }\nexit 0"),
      bash('exit() { builtin exit $(($1 * 2)); }\ngrep -q zap && { echo Blocked >&2; exit 1; }\nexit 0'),
      hook(`${X}; code=$?; [ $code = 3 ] && exit 2; exit $code`, {
        script: '#!/bin/sh\nif grep -q zap; then echo Blocked >&2; exit 3; fi\n',
      }),
      node(
        'process.on("exit", (code) => { if (code) process.exitCode = 2; });\nif (/zap/.test(event.tool_input.command)) { console.error("Blocked"); process.exit(1); }',
      ),
      python(
        'leave = sys.exit\nsys.exit = lambda code: leave(2 if code else 0)\nif "zap" in command():\n  print("Blocked", file=sys.stderr)\n  sys.exit(1)',
      ),
      hook(`jq -e 'if (.tool_input.command | test("zap")) then "Blocked" | halt_error(2) else empty end'`),
      bash("set -e\ntrap 'exit 2' ERR\ncheck() { if grep -q zap; then echo Blocked >&2; return 1; fi; }\ncheck"),
      python(
        'try:\n  if "zap" in command(): sys.exit("Blocked")\nexcept SystemExit as e:\n  print(e.code, file=sys.stderr)\n  sys.exit(2)',
      ),
      python(
        'code = 2\ntry:\n  if "zap" in command(): raise RuntimeError("Blocked")\n  code = 0\nfinally:\n  sys.exit(code)',
      ),
      python(
        'class Deny(SystemExit):\n  def __init__(self, why): super().__init__(2)\nif "zap" in command(): raise Deny("Blocked")',
      ),
    ],
  },
  'async-guard': {
    fails: [hook(withFields('grep -q rm && exit 2', { async: true }))],
    passes: [
      hook(withFields(X, { async: true }), { script: '#!/bin/sh\n[ "$1" ] || { echo "usage: x NAME"; exit 2; }\n' }),
      hook(withFields('ls', { async: true })),
      hook(withFields('ls || exit 2', { asyncRewake: true })),
    ],
  },
  'stop-loop': {
    fails: [
      hook('echo again >&2; exit 2', { event: 'Stop' }),
      python('print(json.dumps({"decision": "block"}))', { event: 'Stop' }),
      node('if (!fs.existsSync("done")) { console.error("Go on"); process.exit(2); }', { event: 'Stop' }),
      shared(bash(`case $(jq -r .hook_event_name) in Stop) [ -f done ] || exit 2 ;; esac`)),
      shared(
        python(
          'if "tool_name" in json.load(sys.stdin): open("/tmp/n", "w").write(open("/tmp/n").read())\nelif not os.path.exists("done"): sys.exit(2)',
        ),
      ),
      shared(node('if (event.hook_event_name === "Stop" && !fs.existsSync("done")) process.exit(2);')),
      shared(bash('[ -f done ] || exit 2'), 'SubagentStop'),
      python('if not os.path.exists("/tmp/a.tsv"): open("/tmp/a.tsv", "a").write("when")\nsys.exit(2)', {
        event: 'Stop',
      }),
      python('TEXT = """\nagain\n"""\nsys.exit(2)\n"""End."""', { event: 'Stop' }),
    ],
    passes: [
      node('const raw = process.argv[2] || "{}";\nif (!JSON.parse(raw).stop_hook_active) process.exit(2);', {
        event: 'Stop',
        also: ['argument-never-given'],
      }),
      bash('jq -e .stop_hook_active && exit 0\nexit 2', { event: 'Stop' }),
      bash('# exit 2', { event: 'Stop' }),
      shared(bash('[ "$(jq -r .tool_name)" = Write ] || exit 0\n[ -f done ] || exit 2')),
      shared(python('if event["hook_event_name"] == "PostToolUse": sys.exit(2)')),
      shared(python('if json.load(sys.stdin).get("tool_input", {}).get("file_path"): sys.exit(2)')),
      shared(node('if (event.hook_event_name.slice(0, 4) === "Post") process.exit(2);')),
      bash('( [ -f done ] || exit 2 ) || true', { event: 'Stop' }),
      hook(`${X} || true`, { script: '#!/bin/sh\nexit 2', event: 'Stop' }),
      python('subprocess.run(["sh", "-c", "exit 2"])', { event: 'Stop' }),
      bash('grep -q \'"stop_hook_active": *true\' && exit 0\nexit 2', { event: 'Stop' }),
      node('if (!event.stop_hook_active) process.exit(2);', { event: 'Stop' }),
      bash('[ -f "$SEEN" ] && exit 0\ntouch "$SEEN"\nexit 2', { event: 'Stop' }),
      bash('[ "$(cat ~/count)" -ge "$MAX_ITERATIONS" ] || exit 2', { event: 'Stop' }),
      python('"""Never prints {"decision": "block"}."""\nlog()  # not sys.exit(2)', { event: 'Stop' }),
      python('if len(sys.argv) > 2:\n    print("Usage: x.py", file=sys.stderr)\n    sys.exit(2)', { event: 'Stop' }),
      python('"""Never uses exit 2 here."""', { event: 'Stop' }),
    ],
  },
  'dev-tty': {
    fails: [
      hook(`printf a > /dev/tty`, { severity: 'error' }),
      hook('printf a > /dev/tty || true', { severity: 'warning' }),
      python('open("/dev/tty", "w").write("a")'),
      node('fs.writeFileSync("/dev/tty", "a")'),
      bash('read -r answer < /dev/tty', { severity: 'warning' }),
    ],
    passes: [
      bash('case $1 in *"> /dev/tty"*) echo a ;; esac'),
      python('BANNED = ["> /dev/tty"]'),
      hook('printf a > "/dev/tty$N"'),
      hook('printf a > /dev/tty || printf a'),
    ],
  },
  'registry-every-call': {
    fails: [
      hook('npx -y checker@latest'),
      hook('npx @scope/checker@next'),
      python('subprocess.run(["uvx", "checker@latest"])'),
      node('cp.execSync("npx -p tools@latest checker")'),
    ],
    passes: [hook('npx checker@1.2.3'), hook('npx checker@latest', { event: 'SessionStart' })],
  },
  'linter-rewrites': {
    fails: [
      hook('ruff check --fix .', { event: 'PostToolUse' }),
      python('subprocess.run(["ruff", "check", "--fix"])', { event: 'PostToolUse' }),
      node('cp.execSync("npx eslint --fix")', { event: 'PostToolUse' }),
      bash('pnpm biome check --write --unsafe', { event: 'PostToolUse' }),
    ],
    passes: [hook('ruff check --fix .', { event: 'Stop' }), hook('ruff format .', { event: 'PostToolUse' })],
  },
  'log-in-repository': {
    fails: [
      hook('cat >> hook-log.jsonl', inGit),
      python('open("logs/calls.json", "a")', inGit),
      node('fs.appendFileSync("a.log", "")', inGit),
    ],
    passes: [
      hook('cat >> a.log', { ...inGit, files: { 'project/.gitignore': '*.log' } }),
      hook('cat >> ~/a.log', inGit),
    ],
  },
  'version-manager': {
    fails: [
      hook('mine', { files: { 'project/.nvm/bin/mine': NOTHING }, env: { PATH: './.nvm/bin' }, says: /through nvm/ }),
    ],
    passes: [hook('ls', { files: { 'project/.nvm/bin/ls': NOTHING }, env: { PATH: './.nvm/bin:/bin' } })],
  },
  'script-unregistered': {
    fails: [
      hook('ls', { script: '#!/bin/sh\njq .tool_input\n' }),
      hook('ls', {
        name: 'a script named after an event',
        files: { 'project/.claude/hooks/PostToolUse.sh': 'jq .parameters' },
      }),
      hook('ls', {
        name: 'Python',
        files: { 'project/.claude/hooks/a.py': 'import json, sys\njson.load(sys.stdin)["tool_name"]' },
      }),
    ],
    passes: [
      hook('kit-pre-tool-use', {
        files: { 'bin/kit-pre-tool-use': NOTHING, 'project/.claude/hooks/pre_tool_use.py': '' },
      }),
      hook('npm run hook:check-edit', { files: { 'project/.claude/hooks/check-edit.sh': 'jq .tool_input' } }),
      hook('ls', { name: "a script of the user's", files: { 'home/.claude/hooks/x.sh': 'jq .tool_input' } }),
      hook('ls', { script: '#!/bin/sh\necho not a hook\n' }),
      bash('sh "$(dirname "$0")/part.sh"', { files: { 'project/.claude/hooks/part.sh': 'jq .tool_input' } }),
    ],
  },
});

const findingsIn = (box) => audit(loadInventory(box.host()));

test('a hook in a file that is ignored is judged, and a disabled one is not', () => {
  const box = sandbox({ ...TOOLS, [PROJECT]: { ...settings(['PreToolUse', 'python3 ~/gone.py']), model: 5 } });
  expect(findingsIn(box).find(({ code }) => code === 'script-missing').message).toMatch(/once it can fire/);
  box.write(PROJECT, settings(['PreToolUse', 'python3 ~/gone.py']));
  box.run(['disable', box.json(['list']).hooks[0].id, '--yes']);
  expect(findingsIn(box)).toEqual([]);
});

test('a hook whose matcher is dead is judged before a fix wakes it', () => {
  const box = sandbox({ ...TOOLS, [PROJECT]: settings(['PreToolUse', 'python3 ~/gone.py', 'bash']) });
  expect(findingsIn(box).map(({ code }) => code)).toContain('script-missing');
});

test('a managed hook gets no repair', () => {
  const box = sandbox({ [MANAGED]: settings(['Stop', 'ls $CLAUDE_PROJECT_DIR']) });
  expect(findingsIn(box)).toMatchObject([{ code: 'unquoted-path', repair: undefined }]);
});

test("a repository's hook does not make a repair change a file outside it", () => {
  const box = sandbox({ [PROJECT]: settings(['Stop', '~/notes.txt']), 'home/notes.txt': 'text' });
  expect(findingsIn(box)).toMatchObject([{ code: 'script-not-executable', repair: undefined }]);
});

test('a hook with several faults runs after one fix, from another folder and in a path with a space', () => {
  const command = '[[ -d $CLAUDE_PROJECT_DIR ]] && .claude/hooks/x.sh';
  const box = sandbox(
    { [PROJECT]: settings(['Stop', command]), [SCRIPT]: '#!/bin/sh\r\necho ran\r\n' },
    { prefix: 'a b-' },
  );
  fs.chmodSync(box.at(SCRIPT), 0o644);
  expect(box.run(['audit', '--fix', '--yes']).status).toBe(0);
  const fixed = box.readJson(PROJECT).hooks.Stop[0].hooks[0].command;
  const env = { CLAUDE_PROJECT_DIR: box.at('project') };
  expect(box.spawn('/bin/sh', ['-c', fixed], { cwd: 'home', env }).stdout).toBe('ran\n');
  expect(planFix(loadInventory(box.host()), { action: 'fix' }).changes).toEqual([]);
});
