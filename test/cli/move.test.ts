import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { addGitBash, skipWithoutSymlinks, withSlashes } from '../support/platform.ts';
import { LOCAL, MANAGED, PROJECT, sandbox, settings, USER } from '../support/sandbox.ts';

const HOOKS = 'project/.claude/hooks';
const HERE = '"$CLAUDE_PROJECT_DIR"/.claude/hooks';
const SAY = '#!/bin/sh\necho ran\n';
const RUNNERS = { py: 'python3', js: 'node', mjs: 'node', ts: 'node', rb: 'ruby', php: 'php', sh: 'bash' };
const IMPORTS = {
  py: 'import json, os, sys\nfrom pathlib import Path\ndata = json.load(sys.stdin)\n',
  js: "const fs = require('fs');\nconst path = require('path');\nconst input = JSON.parse(fs.readFileSync(0));\n",
};
const runLine = (name) => `${RUNNERS[name.split('.').at(-1)]} ${HERE}/${name}`;
const withImports = (name, text) => (IMPORTS[name.split('.').at(-1)] ?? '') + text;
const idsOf = (box, options) => box.json(['list'], options).hooks.map(({ id }) => id);
const moveAll = (box, from, to, ...flags) => box.run(['move', '--from', from, '--to', to, '--yes', ...flags]);

/** What the active hooks print when they are run as Claude Code would run them in `cwd`. */
function fire(box, cwd) {
  fs.mkdirSync(box.at(cwd), { recursive: true });
  const options = { cwd, env: { CLAUDE_PROJECT_DIR: box.at(cwd) }, input: '{}' };
  const active = box.json(['list'], { cwd }).hooks.filter(({ status }) => status === 'active');
  const results = active.map(({ handler: { command, args } }) =>
    args
      ? box.spawn(
          command.replace('${CLAUDE_PROJECT_DIR}', box.at(cwd)),
          args.map((arg) => arg.replace('${CLAUDE_PROJECT_DIR}', box.at(cwd))),
          options,
        )
      : box.spawn('/bin/sh', ['-c', command], options),
  );
  return results.map(({ stdout, stderr }) => stdout + stderr).join('');
}

describe('a project hook that moves to user scope runs once, everywhere', () => {
  test.each([
    ['a quoted variable', `${HERE}/a.sh`, { 'a.sh': SAY }],
    ['a relative path', 'sh .claude/hooks/a.sh', { 'a.sh': SAY }],
    ['a default value', '"${CLAUDE_PROJECT_DIR:-.}/.claude/hooks/a.sh"', { 'a.sh': SAY }],
    ['a cd to the project', 'cd "$CLAUDE_PROJECT_DIR" && ./.claude/hooks/a.sh', { 'a.sh': SAY }],
    ['a cd to the hooks', `cd ${HERE} && ./a.sh`, { 'a.sh': SAY }],
    ['a test before it', `[ -x ${HERE}/a.sh ] && ${HERE}/a.sh || true`, { 'a.sh': SAY }],
    ['a nested shell', `bash -c '${HERE}/a.sh'`, { 'a.sh': SAY }],
    ['an escaped nested shell', 'bash -c "\\"$CLAUDE_PROJECT_DIR/.claude/hooks/a.sh\\""', { 'a.sh': SAY }],
    ['the repository root', '"$(git rev-parse --show-toplevel)/.claude/hooks/a.sh"', { 'a.sh': SAY }],
    ['a name with a space', `${HERE}/"my hook.sh"`, { 'my hook.sh': SAY }],
    [
      'exec form',
      { type: 'command', command: 'sh', args: ['${CLAUDE_PROJECT_DIR}/.claude/hooks/a.sh'] },
      { 'a.sh': SAY },
    ],
    ['a file beside it', `${HERE}/a.sh`, { 'a.sh': '#!/bin/sh\ncat "${0%/*}/word.txt"\n', 'word.txt': 'ran\n' }],
    [
      'a sourced library',
      `${HERE}/a.sh`,
      { 'a.sh': '#!/bin/sh\nD=$(dirname "$0")\n. "$D/lib/b.sh"\n', 'lib/b.sh': 'echo ran' },
    ],
    ['a script that names the project', `${HERE}/a.sh`, { 'a.sh': `#!/bin/sh\n${HERE}/b.sh\n`, 'b.sh': SAY }],
    ['a variable for the folder', `${HERE}/a.sh`, { 'a.sh': `#!/bin/sh\nH=${HERE}\n"$H/b.sh"\n`, 'b.sh': SAY }],
    [
      'a folder of checks',
      `${HERE}/a.sh`,
      { 'a.sh': '#!/bin/sh\nfor f in "$(dirname "$0")"/checks/*.sh; do sh "$f"; done\n', 'checks/b.sh': SAY },
    ],
    [
      'a required module',
      `node ${HERE}/a.js`,
      { 'a.js': "require('./lib')", 'lib/index.js': "require('../b')", 'b.js': "console.log('ran')" },
    ],
    [
      'a Python import',
      `python3 -B ${HERE}/a.py`,
      { 'a.py': 'from utils.say import x\n', 'utils/say.py': 'import b\nx=1', 'b.py': "print('ran')" },
    ],
    [
      'a path built in JavaScript',
      `node ${HERE}/a.js`,
      {
        'a.js': "require(require('path').join(process.env.CLAUDE_PROJECT_DIR, '.claude', 'hooks', 'b.js'))",
        'b.js': "console.log('ran')",
      },
    ],
    [
      'a library folder above it',
      `python3 -B ${HERE}/a.py`,
      {
        'a.py':
          "import sys\nfrom pathlib import Path\nsys.path.insert(0, str(Path(__file__).parent.parent / 'lib'))\nimport b",
        '../lib/b.py': "print('ran')",
      },
    ],
    [
      'a file found through variables',
      `python3 -B ${HERE}/a.py`,
      {
        'a.py':
          "import os\nHERE = os.path.dirname(os.path.abspath(__file__))\nUP = os.path.dirname(HERE)\nprint(open(os.path.join(UP, 'word.txt')).read())",
        '../word.txt': 'ran',
      },
    ],
    [
      'a module above it',
      `node ${HERE}/a.js`,
      { 'a.js': "require(require('path').join(__dirname, '..', 'lib', 'b.js'))", '../lib/b.js': "console.log('ran')" },
    ],
    [
      'a module chosen as it runs',
      `node ${HERE}/a.js b`,
      { 'a.js': 'require(`./${process.argv[2]}.js`)', 'b.js': "console.log('ran')" },
    ],
    [
      'an import after try',
      `python3 -B ${HERE}/a.py`,
      { 'a.py': 'try: import b\nfinally: pass', 'b.py': "print('ran')" },
    ],
    ['a module path', `PYTHONPATH=${HERE} python3 -B -m a`, { 'a.py': "print('ran')" }],
    ['a folder given to a program', `find ${HERE} -name '*.sh' -exec sh {} +`, { 'a.sh': SAY }],
    [
      'a path built in Python',
      `python3 -B ${HERE}/a.py`,
      {
        'a.py':
          'import os\nos.execv("/bin/sh", ["sh", os.path.join(os.environ["CLAUDE_PROJECT_DIR"], ".claude/hooks/b.sh")])',
        'b.sh': SAY,
      },
    ],
    [
      'a glob below the project',
      `${HERE}/a.sh`,
      { 'a.sh': `#!/bin/sh\nfor f in ${HERE}/checks/*.sh; do . "$f"; done\n`, 'checks/b.sh': SAY },
    ],
    [
      'a folder that can be overridden',
      `${HERE}/a.sh`,
      { 'a.sh': '#!/bin/sh\nD="${HOOKS:-$CLAUDE_PROJECT_DIR/.claude/hooks}"\n. "$D/b.sh"\n', 'b.sh': SAY },
    ],
    ['a command that can be overridden', '"${CHECK:-$CLAUDE_PROJECT_DIR/.claude/hooks/a.sh}"', { 'a.sh': SAY }],
    ['a twin with another extension', `${HERE}/a.sh`, { 'a.sh': '#!/bin/sh\ncat "${0%.sh}.ps1"\n', 'a.ps1': 'ran\n' }],
    [
      'a library that uses its caller’s folder',
      `${HERE}/a.sh`,
      {
        'a.sh': '#!/bin/sh\nD=$(dirname "$0")\n. "$D/lib/b.sh"\n',
        'lib/b.sh': 'cat "$D/word.txt"',
        'word.txt': 'ran\n',
      },
    ],
    [
      'a file opened above it',
      `python3 -B ${HERE}/a.py`,
      {
        'a.py':
          "from pathlib import Path\nprint(open(Path(__file__).resolve().parent.parent / 'word.txt', 'r').read())",
        '../word.txt': 'ran',
      },
    ],
    ['a sound', 'cat "$CLAUDE_PROJECT_DIR"/.claude/sounds/done.wav', { '../sounds/done.wav': 'ran\n' }],
    [
      'a package loaded by name',
      `python3 -B ${HERE}/a.py b`,
      {
        'a.py': 'import importlib, sys\nimportlib.import_module(f"checks.{sys.argv[1]}")',
        'checks/b.py': "print('ran')",
      },
    ],
    [
      'relative imports in a package',
      `python3 -B ${HERE}/a.py`,
      {
        'a.py': 'from utils import (\n  x,  # one\n  y as z,\n)',
        'utils/__init__.py': '',
        'utils/x.py': 'from .deep import b',
        'utils/y.py': '',
        'utils/deep/b.py': 'from ..c import *',
        'utils/c.py': "print('ran')",
      },
    ],
  ])('with %s', (_, handler, scripts) => {
    const files = Object.fromEntries(Object.entries(scripts).map(([name, text]) => [`${HOOKS}/${name}`, text]));
    const box = sandbox(
      { [PROJECT]: settings(['Stop', handler]), ...files, 'elsewhere/x': '' },
      { prefix: 'hookrack é ' },
    );
    box.git(['init']);
    const before = box.snapshot();
    expect(fire(box, 'project')).toBe('ran\n');

    expect(moveAll(box, 'project', 'user')).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/other projects gain.*Teammates lose/),
    });
    expect([fire(box, 'project'), fire(box, 'elsewhere')]).toEqual(['ran\n', 'ran\n']);
    expect(box.readJson(PROJECT)).toEqual({});
    expect(box.exists(HOOKS)).toBe(false);

    box.run(['undo', '--yes']);
    expect(box.snapshot()).toEqual(before);
  });
});

describe('a hook that depends on the project stays', () => {
  const script = (text) => [`${HERE}/a.sh`, { [`${HOOKS}/a.sh`]: `#!/bin/sh\n${text}\n` }];
  const code = (name, text) => [runLine(name), { [`${HOOKS}/${name}`]: withImports(name, text) }];

  test.each([
    ['./tools/check.sh', { 'project/tools/check.sh': SAY }, /own tools\/check\.sh/],
    ['./scripts/test.sh', { 'project/scripts/test.sh': '#!/bin/sh\nmake test\n' }, /own `make test`/],
    ['git add -A && git commit -m checkpoint', {}, /change every other repository/],
    ['[ -f PLAN.md ] || exit 2', {}, /own PLAN\.md/],
    [...script('if [ -f .env ]; then . ./.env; fi'), /whatever another repository has at \.env/],
    [...script('date >> "$(jq -r .tool_input.file_path).bak"'), /leave files/],
    ['npm run lint', {}, /npm run lint.*lint template/],
    ['cat "$CLAUDE_PROJECT_DIR/NOTES.md"', {}, /own NOTES\.md/],
    ['jq -r .tool_input.command >> "$CLAUDE_PROJECT_DIR"/.claude/log.txt', {}, /leave files.*under \$HOME/],
    ['date | tee -a turns.log', {}, /leave files/],
    [`${HERE}/gone.sh`, {}, /does not exist/],
    [...script('"$CLAUDE_PROJECT_DIR"/scripts/check.sh'), /runs the project's own scripts.*a\.sh:2/s],
    [...script('L="$CLAUDE_PROJECT_DIR/.claude/logs"\nmkdir -p "$L"'), /leave files/],
    [...script('cd "$(dirname "$0")/../.." && ls'), /own place/],
    [...code('a.py', "d = Path.cwd() / 'logs'\nd.mkdir()\n"), /leave files/],
    [...code('a.py', 'root = Path(__file__).parent.parent.parent\n'), /own place/],
    [...code('a.py', 'HERE = Path(__file__).resolve().parent\nROOT = HERE.parent.parent\n'), /own place/],
    [...code('a.mjs', "const root = new URL('../..', import.meta.url);"), /own place/],
    [...code('a.js', "const root = path.resolve(__dirname, '../..');"), /own place/],
    [...code('a.py', "s = Path(__file__).parents[1] / 'settings.json'"), /settings\.json from its own place/],
    [...code('a.py', "d = Path('logs')\n(d / 'stop.json').write_text('x')\n"), /leave files/],
    [...code('a.py', 'ROOT = (\n  Path(__file__)\n  .parent.parent.parent\n)'), /own place/],
    [...code('a.rb', "ROOT = File.expand_path('../..', __dir__)"), /does not parse/],
    [...code('a.php', "require dirname(__DIR__, 2) . '/vendor/autoload.php';"), /does not parse/],
    [...code('a.ts', 'const root = `${import.meta.dir}/../..`;'), /own place/],
    [
      ...code('a.py', 'root = os.getenv("CLAUDE_PROJECT_DIR", ".")\nopen(os.path.join(root, "x.log"), "a")'),
      /writes x\.log/,
    ],
    [...code('a.py', 'LOG = "x.log"\nopen(LOG, "a")'), /writes x\.log/],
    [...code('a.js', "fs.writeFileSync(path.join(input.cwd, 'x.log'), 'one')"), /writes x\.log in/],
    [
      ...code(
        'a.js',
        "const f = path.join(process.cwd(), 'x.log');\nconst save = (p) => fs.writeFileSync(p, '');\nif (!fs.existsSync(f)) save(f);",
      ),
      /writes x\.log in/,
    ],
    [...code('a.rb', "File.write('x.log', '')"), /does not parse/],
    [...script('date >> "${LOG:-$CLAUDE_PROJECT_DIR/x.log}"'), /writes x\.log/],
    [...script('C=$(jq -r .cwd)\ndate >> "$C/x.log"'), /writes x\.log/],
    [...script('[ -f ./scripts/check.sh ] || exit 2\n./scripts/check.sh'), /scripts\/check\.sh/],
    ['[ -x ./local.sh ] && ./local.sh', {}, /whatever another repository has at local\.sh/],
    [`${HERE}/.venv/bin/tool`, { [`${HOOKS}/.venv/bin/tool`]: SAY }, /installed environment/],
    ['$TOOL done', { [LOCAL]: { env: { TOOL: 'echo' } } }, /needs \$TOOL/],
  ])('%s', (command, files, reason) => {
    const box = sandbox({
      [PROJECT]: settings(['Stop', command], ['Stop', 'echo portable']),
      'project/scripts/check.sh': SAY,
      ...files,
    });
    const [id] = idsOf(box);
    const before = box.snapshot();
    expect(box.run(['move', id, '--to', 'user', '--yes'])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(reason),
    });
    expect(box.snapshot()).toEqual(before);

    expect(moveAll(box, 'project', 'user')).toMatchObject({ status: 1, stdout: expect.stringMatching(reason) });
    expect(box.readJson(USER)).toEqual(settings(['Stop', 'echo portable']));
    expect(moveAll(box, 'project', 'user', '--keep-command').status).toBe(0);
    expect(box.readJson(USER)).toEqual(settings(['Stop', 'echo portable'], ['Stop', command]));
  });

  test.each([
    'notify-send "$(basename "$CLAUDE_PROJECT_DIR")" done 2>/dev/null',
    'jq -r .tool_input.file_path | xargs npx prettier --write',
    'date >> ~/turns.log',
    'cd "$CLAUDE_PROJECT_DIR" && git status --short',
    "grep -q '.env' && echo 'see scripts/check.sh'",
  ])('but %s does not depend on it', (command) => {
    const box = sandbox({
      [PROJECT]: settings(['Stop', command]),
      'project/.env': '',
      'project/scripts/check.sh': SAY,
    });
    addGitBash(box, 'jq');
    expect(moveAll(box, 'project', 'user').status).toBe(0);
    expect(box.readJson(USER)).toEqual(settings(['Stop', command]));
  });
});

describe('a portable script takes only what it uses', () => {
  const UNRELATED = {
    [`${HOOKS}/build.sh`]: '#!/bin/sh\nmake\n',
    [`${HOOKS}/lib/build.sh`]: 'make',
    [`${HOOKS}/lib/say.sh`]: '',
    [`${HOOKS}/utils/say.py`]: '',
    [`${HOOKS}/utils/logs.py`]: 'Path("logs").mkdir()',
    [`${HOOKS}/state/session.json`]: 'private',
    'project/.env': '',
    'project/package.json': {},
  };

  test.each([
    ['a.py', 'from utils.say import x', ['utils', 'utils/say.py']],
    ['a.py', '"""Usage: python3 .claude/hooks/a.py, after build.sh"""\nprint("see build.sh")'],
    ['a.py', 'data.get("utils")'],
    ['a.py', 'PROTECTED = [\n  ".env",\n  ".claude/hooks/a.py",\n]'],
    ['a.py', 'STATE = Path(__file__).parent / "state"\nSTATE.mkdir(exist_ok=True)'],
    ['a.py', 'ROOT = Path(os.environ.get("CLAUDE_PROJECT_DIR", Path(__file__).parents[2]))'],
    ['a.py', 'entry = {"cwd": data.get("cwd"), "n": 1}\nopen(Path.home() / "x.log", "a")'],
    ['a.js', "/*\n * path.join(__dirname, '../..')\n */\nfs.existsSync(path.join(process.cwd(), 'package.json'))"],
    ['a.sh', 'LIB="$(dirname "$0")/lib"\n. "$LIB/say.sh"', ['lib', 'lib/say.sh']],
    ['a.sh', 'echo "now run build.sh" >&2'],
    ['a.sh', 'PROTECTED=(".env" ".claude/hooks/")\n[[ $1 == .claude/hooks/a.sh ]]'],
    ['a.sh', 'if [ -f "$CLAUDE_PROJECT_DIR/.env" ]; then grep -c = "$CLAUDE_PROJECT_DIR/.env"; fi'],
    ['a.sh', 'D=$(dirname "$0")\n[ -f "$D/local.sh" ] && . "$D/local.sh"\nexit 0'],
    ['a.sh', 'if [ -f go.mod ]; then go vet ./...; fi'],
    ['a.sh', 'cd "${CLAUDE_PROJECT_DIR:-$(cd "$(dirname "$0")/../.." && pwd)}"'],
  ])('%s with %j', (name, body, companions = []) => {
    const text = withImports(name, body);
    const box = sandbox({ ...UNRELATED, [PROJECT]: settings(['Stop', runLine(name)]), [`${HOOKS}/${name}`]: text });
    expect(moveAll(box, 'project', 'user').status).toBe(0);
    expect(fs.readdirSync(box.at('home/.claude/hooks'), { recursive: true }).map(withSlashes).sort()).toEqual([
      name,
      ...companions,
    ]);
    expect(box.read(`home/.claude/hooks/${name}`)).toBe(text);
  });
});

describe('a script that depends on where it lies stays', () => {
  const MODULAR = { type: 'module' };

  test('a link whose target has modules beside it', () => {
    skipWithoutSymlinks();
    const box = sandbox({
      [PROJECT]: settings(['Stop', `python3 ${HERE}/a.py`]),
      'project/tools/a.py': 'import b',
      'project/tools/b.py': '',
    });
    fs.mkdirSync(box.at(HOOKS));
    fs.symlinkSync('../../tools/a.py', box.at(HOOKS, 'a.py'));
    expect(moveAll(box, 'project', 'user')).toMatchObject({ status: 1, stdout: expect.stringContaining('tools/b.py') });
  });

  test('CommonJS on its way into a project of ES modules', () => {
    const box = sandbox({
      [USER]: settings(['Stop', 'node ~/.claude/hooks/a.js']),
      'home/.claude/hooks/a.js': "require('fs')",
      'project/package.json': MODULAR,
    });
    expect(moveAll(box, 'user', 'project')).toMatchObject({ status: 1, stdout: expect.stringContaining('.cjs') });
  });

  test('an ES module whose package.json would break a script at the destination', () => {
    const box = sandbox({
      [PROJECT]: settings(['Stop', `node ${HERE}/a.js`]),
      [`${HOOKS}/a.js`]: "import 'fs'",
      [`${HOOKS}/package.json`]: MODULAR,
      'home/.claude/hooks/old.js': "require('fs')",
    });
    expect(moveAll(box, 'project', 'user')).toMatchObject({ status: 1, stdout: expect.stringContaining('old.js') });
  });
});

describe('hooks in a workspace folder above the repository', () => {
  const workspace = () => {
    const box = sandbox({
      [PROJECT]: settings(['Notification', `${HERE}/notify.sh`], ['Stop', `${HERE}/notify.sh`]),
      [`${HOOKS}/notify.sh`]:
        '#!/bin/bash\nDIR="$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)"\ncat "$DIR/notify.ps1"\n',
      [`${HOOKS}/notify.ps1`]: 'ran\n',
      'project/repo/x': '',
    });
    box.git(['init'], { cwd: 'project/repo' });
    return box;
  };
  const inRepo = { cwd: 'project/repo' };

  test('are shown with the reason, and named by a bulk move that finds nothing', () => {
    const box = workspace();
    const inactive = { scope: 'project', status: 'inactive', reason: expect.stringContaining('parent folder') };
    expect(box.json(['list'], inRepo).hooks).toMatchObject([inactive, inactive]);
    expect(box.run(['move', '--from', 'project', '--to', 'user', '--yes'], inRepo).stdout).toContain(
      idsOf(box, inRepo).join(' '),
    );
  });

  test.each(['together', 'one at a time'])('move %s', (way) => {
    const box = workspace();
    const ids = idsOf(box, inRepo);
    for (const chosen of way === 'together' ? [ids] : ids.map((id) => [id])) {
      expect(box.exists(`${HOOKS}/notify.ps1`)).toBe(true);
      expect(box.run(['move', ...chosen, '--to', 'user', '--yes'], inRepo).status).toBe(0);
    }
    expect([fire(box, 'project/repo'), fire(box, 'project')]).toEqual(['ran\nran\n', 'ran\nran\n']);
    expect(box.exists(HOOKS)).toBe(false);
  });
});

describe('the original script', () => {
  test.each([
    ['a local hook', { [LOCAL]: settings(['SessionEnd', 'sh .claude/hooks/a.sh']) }],
    ['the status line', { [LOCAL]: { statusLine: { type: 'command', command: '.claude/hooks/a.sh' } } }],
    ['package.json', { 'project/package.json': { scripts: { a: 'sh .claude/hooks/a.sh' } } }],
    [
      'a nested project',
      { 'project/packages/web/.claude/settings.json': settings(['Stop', '../../.claude/hooks/a.sh']) },
    ],
    ['another script', { [`${HOOKS}/b.sh`]: '"$(dirname "$0")"/a.sh' }],
  ])('stays while %s names it', (_, files) => {
    const box = sandbox({ [PROJECT]: settings(['Stop', `${HERE}/a.sh`]), [`${HOOKS}/a.sh`]: SAY, ...files });
    moveAll(box, 'project', 'user');
    expect([box.read(`${HOOKS}/a.sh`), box.read('home/.claude/hooks/a.sh')]).toEqual([SAY, SAY]);
  });

  test('stays while a module deep in a package imports it', () => {
    const box = sandbox({
      [PROJECT]: settings(['Stop', `python3 ${HERE}/a.py`]),
      [`${HOOKS}/a.py`]: 'import utils.say',
      [`${HOOKS}/utils/say.py`]: '',
      [`${HOOKS}/utils/llm/ask.py`]: 'from .. import say',
    });
    moveAll(box, 'project', 'user');
    expect([box.exists(`${HOOKS}/a.py`), box.exists(`${HOOKS}/utils/say.py`)]).toEqual([false, true]);
  });

  test('goes although a worktree has its own copy', () => {
    const box = sandbox({ [PROJECT]: settings(['Stop', `${HERE}/a.sh`]), [`${HOOKS}/a.sh`]: SAY });
    for (const args of ['init', 'add -A', 'commit -m a', 'worktree add .claude/worktrees/w']) box.git(args.split(' '));
    moveAll(box, 'project', 'user');
    expect(box.exists(HOOKS)).toBe(false);
  });

  test('never overwrites a different file', () => {
    const box = sandbox({
      [PROJECT]: settings(['Stop', `${HERE}/a.sh`]),
      [`${HOOKS}/a.sh`]: SAY,
      'home/.claude/hooks/a.sh': 'mine',
    });
    const before = box.snapshot();
    expect(moveAll(box, 'project', 'user', '--keep-command')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('different file'),
    });
    expect(box.snapshot()).toEqual(before);
  });
});

describe('copies of a moving hook', () => {
  const scripts = { [`${HOOKS}/a.sh`]: SAY, 'home/.claude/hooks/a.sh': SAY };

  test('one at the destination that covers it leaves only the source to remove', () => {
    const box = sandbox({
      ...scripts,
      [PROJECT]: settings(['PreToolUse', `${HERE}/a.sh`, 'Bash']),
      [USER]: settings(['PreToolUse', '~/.claude/hooks/a.sh']),
    });
    const user = box.read(USER);
    moveAll(box, 'project', 'user');
    expect([box.read(USER), box.readJson(PROJECT)]).toEqual([user, {}]);
  });

  test('a narrower one at the destination lends its spelling, so that both run as one', () => {
    const box = sandbox({
      ...scripts,
      [PROJECT]: settings(['PreToolUse', `${HERE}/a.sh`]),
      [USER]: settings(['PreToolUse', '~/.claude/hooks/a.sh', 'Bash']),
    });
    moveAll(box, 'project', 'user');
    expect(box.json(['list']).hooks.map(({ status }) => status)).toEqual(['merged', 'active']);
  });

  test('an identical local one goes too, or it would run twice', () => {
    const box = sandbox({
      ...scripts,
      [PROJECT]: settings(['Stop', `${HERE}/a.sh`]),
      [LOCAL]: settings(['Stop', `${HERE}/a.sh`]),
    });
    expect(moveAll(box, 'local', 'user').status).toBe(1);
    expect(moveAll(box, 'project', 'user').status).toBe(0);
    expect(fire(box, 'project')).toBe('ran\n');
  });

  test('copy leaves the source, and warns that it runs twice', () => {
    const box = sandbox({ [PROJECT]: settings(['Stop', `${HERE}/a.sh`]), [`${HOOKS}/a.sh`]: SAY });
    expect(box.run(['copy', ...idsOf(box), '--to', 'user', '--yes']).stdout).toContain('runs twice');
    expect(fire(box, 'project')).toBe('ran\nran\n');
  });
});

describe('other directions', () => {
  test('toward project, the script comes into the repository', () => {
    const box = sandbox({
      [USER]: settings(['Stop', '~/.claude/hooks/a.sh']),
      'home/.claude/hooks/a.sh': '#!/bin/sh\n~/.claude/hooks/b.sh\n',
      'home/.claude/hooks/b.sh': SAY,
    });
    moveAll(box, 'user', 'project');
    fs.rmSync(box.at('home/.claude'), { recursive: true });
    expect(fire(box, 'project')).toBe('ran\n');
  });

  test.each([
    ['/home/someone/bin/x', /personal path/],
    ['~/bin/x.sh', /personal path/],
    ['curl -H "Authorization: Bearer abc123def456" http://localhost', /secret/],
    [{ type: 'http', url: 'http://localhost', headers: { 'X-Api-Key': 'hunter2' } }, /secret/],
  ])('toward project, %j stops the plan', (handler, reason) => {
    const box = sandbox({ [USER]: settings(['Stop', handler]), 'home/bin/x.sh': SAY });
    expect(box.run(['move', ...idsOf(box), '--to', 'project', '--yes'])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(reason),
    });
    expect(box.exists(PROJECT)).toBe(false);
  });

  test.each([
    ['. "$(dirname "$0")/.env"', 'hooks/.env', /\.env, which may hold secrets/],
    ['tail -1 "$(dirname "$0")/../history.jsonl"', 'history.jsonl', /history\.jsonl from its own place/],
    ['cat "$(dirname "$0")/../notes.txt"', 'notes.txt', /your own ~\/\.claude\/notes\.txt/],
    ['cat "$(dirname "$0")/../../notes"', '../notes', /own place/],
  ])('toward project, a script with %s stops the plan', (line, file, reason) => {
    const box = sandbox({
      [USER]: settings(['Stop', '~/.claude/hooks/a.sh']),
      'home/.claude/hooks/a.sh': `#!/bin/sh\n${line}\n`,
      [`home/.claude/${file}`]: 'private',
    });
    expect(moveAll(box, 'user', 'project')).toMatchObject({ status: 1, stdout: expect.stringMatching(reason) });
    expect(box.exists('project/.claude')).toBe(false);
  });

  test('toward project, a path on another machine is no personal path', () => {
    const box = sandbox({ [USER]: settings(['Stop', 'ssh build /home/deploy/bin/x']) });
    expect(moveAll(box, 'user', 'project').status).toBe(0);
  });

  test('toward local, a script that finds the project from its own place stays in it', () => {
    const script = '#!/bin/sh\ncd "$(dirname "$0")/../.." && pwd\n';
    const box = sandbox({ [PROJECT]: settings(['Stop', `${HERE}/a.sh`]), [`${HOOKS}/a.sh`]: script });
    expect(moveAll(box, 'project', 'local').status).toBe(0);
    expect(fire(box, 'project')).toBe(`${box.at('project')}\n`);
  });

  test('toward local, it also works from a subdirectory and stays out of git', () => {
    const box = sandbox({ [PROJECT]: settings(['Stop', `${HERE}/a.sh`]), [`${HOOKS}/a.sh`]: SAY });
    box.git(['init']);
    moveAll(box, 'project', 'local');
    expect([fire(box, 'project'), fire(box, 'project/src')]).toEqual(['ran\n', 'ran\n']);
    expect(box.git(['status', '--porcelain', '-uall']).stdout).toBe('?? .claude/settings.json\n');
  });

  test('other handler types, unknown events and unknown fields move as they are, in their groups', () => {
    const handlers = [
      { type: 'http', url: 'http://localhost', headers: { A: 'x' } },
      { type: 'prompt', prompt: 'ok?', mine: 1 },
    ];
    const hooks = { Stop: [{ description: 'mine', hooks: handlers }], Future: [{ hooks: [{ type: 'new' }] }] };
    const box = sandbox({ [PROJECT]: { hooks } });
    moveAll(box, 'project', 'user');
    expect(box.readJson(USER)).toEqual({ hooks });
  });

  test('a template is installed anew at each stop, and leaves nothing behind', () => {
    const box = sandbox();
    const before = box.snapshot();
    box.run(['install', 'lint', '--scope', 'project', '--set', 'glob=*.php', '--yes']);
    for (const to of ['local', 'user', 'project', 'user']) {
      expect(box.run(['move', 'lint', '--to', to, '--yes']).status).toBe(0);
      expect(box.json(['templates', 'lint']).templates[0].installed).toMatchObject([
        { scope: to, state: 'current', options: { glob: '*.php' } },
      ]);
    }
    expect(box.read(USER)).not.toContain('--own-project');
    box.run(['uninstall', 'lint', '--yes']);
    expect(box.snapshot()).toEqual(before);
  });

  test('half of an Edit and Write pair offers the other', () => {
    const half = (tool) => ['PostToolUse', { type: 'command', command: 'echo php', if: `${tool}(*.php)` }, tool];
    const box = sandbox({ [PROJECT]: settings(half('Edit'), half('Write')) });
    const [edit, write] = idsOf(box);
    expect(box.run(['move', edit, '--to', 'user', '--dry-run']).stdout).toMatch(new RegExp(`${write}.*--with-pair`));
    box.run(['move', edit, '--to', 'user', '--with-pair', '--yes']);
    expect(box.readJson(USER)).toEqual(settings(half('Edit'), half('Write')));
  });

  test('a read-only scope refuses, and says who controls it', () => {
    const box = sandbox({ [MANAGED]: settings(['Stop', 'echo policy']) });
    for (const args of [['move', '--to', 'user'], ['disable'], ['remove'], ['edit', '--timeout', '5']]) {
      expect(box.run([...args, ...idsOf(box), '--yes'])).toMatchObject({
        status: 2,
        stderr: expect.stringMatching(/administrator.*managed-settings/),
      });
    }
  });
});

describe('the plan', () => {
  test('gives once the reason that many hooks share, with each hook and its line', () => {
    const box = sandbox({
      [PROJECT]: settings(['Stop', runLine('a.sh')], ['SessionEnd', runLine('a.sh')], ['Stop', runLine('b.sh')]),
      [`${HOOKS}/a.sh`]: 'date >> log.txt\n',
      [`${HOOKS}/b.sh`]: 'echo\ndate >> log.txt\n',
    });
    const { stdout } = moveAll(box, 'project', 'user');
    expect(
      withSlashes(stdout)
        .replace(/\b[\da-f]{6}\b/g, 'ID')
        .split('\n')
        .slice(0, 4),
    ).toEqual([
      expect.stringMatching(/^! Each of 3 hooks stays\. It writes log\.txt in the project/),
      '  .claude/hooks/a.sh:1  ID, ID',
      '  .claude/hooks/b.sh:2  ID',
      '  │ date >> log.txt',
    ]);
  });

  test('says that nobody gains a hook that the destination has already', () => {
    const box = sandbox({ [USER]: settings(['Stop', 'echo hi']), [PROJECT]: settings(['Stop', 'echo hi']) });
    const { notes } = box.json(['move', '--from', 'project', '--to', 'user', '--dry-run']);
    expect(notes.at(-1)).toBe('Teammates lose it once the change is committed.');
  });

  test('shows a handler that goes from brace to brace', () => {
    const hooks = ['echo a', 'echo b', 'echo c'].map((command) => ({ type: 'command', command }));
    const box = sandbox({ [PROJECT]: { hooks: { Stop: [{ hooks }] } } });
    const { changes } = box.json(['move', 'echo b', '--to', 'user', '--dry-run']);
    const removed = changes
      .at(-1)
      .diff.match(/^- .*/gm)
      .map((line) => line.slice(1).trim());
    expect(removed).toEqual(['{', '"type": "command",', '"command": "echo b"', '},']);
  });
});
