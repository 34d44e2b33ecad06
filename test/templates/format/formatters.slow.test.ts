// With the real formatters.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { findTool } from '../../support/tools.ts';
import { has } from '../lint/support.ts';
import { formatProject, untouched } from './support.ts';

const ruff = findTool('ruff');
const JS = 'let   unused = "a";debugger\n';
const PYTHON = "import os\nx = {  'a':1}\n";
const FORMATTED_PYTHON = 'import os\n\nx = {"a": 1}\n';

const problem = ({ stdout }) => JSON.parse(stdout).systemMessage;

describe('Prettier', () => {
  function create(files) {
    const box = formatProject(files);
    box.link('prettier');
    return box;
  }

  test.each([
    { '.prettierrc': '{ "singleQuote": true }' },
    { 'prettier.config.mjs': 'export default { singleQuote: true };' },
    { 'package.json': { prettier: { singleQuote: true } } },
    { '.prettierrc': 'singleQuote: true', '.pre-commit-config.yaml': '- id: prettier\n  files: md$\n' },
  ])('formats as %j says', (files) => {
    expect(create(files).format('src/[a b].js', JS).text).toBe("let unused = 'a';\ndebugger;\n");
  });

  test('is used if a script runs it, but not just because it is installed', () => {
    const dependency = { devDependencies: { prettier: '^3.0.0', 'eslint-config-prettier': '^9.0.0' } };
    expect(create({ 'package.json': dependency }).format('a.js', JS)).toEqual(untouched(JS));
    const scripts = { format: 'prettier --write .' };
    expect(create({ 'package.json': { ...dependency, scripts } }).format('a.md', '*  a\n').text).toBe('- a\n');
  });

  test('takes the options that all its scripts give it', () => {
    const options = '--config=etc/style.json --ignore-path etc/skip --no-semi';
    const scripts = {
      format: `prettier ${options} --use-tabs --write "src/**" && echo --tab-width 8`,
      check: `tsc && prettier --check "src/**" ${options}`,
    };
    const box = create({ 'package.json': { scripts }, 'etc/style.json': { singleQuote: true }, 'etc/skip': 'old.js' });
    expect(box.format('src/a.js', 'if (a) { b("c"); }').text).toBe("if (a) {\n  b('c')\n}\n");
    expect(box.format('etc/old.js', JS)).toEqual(untouched(JS));
  });

  test('formats in a worktree that Claude entered, by the settings there', () => {
    const box = create({ '.prettierrc': '{}', '.gitignore': 'node_modules\n.claude/worktrees/\n' });
    box.git(['init', '-q']);
    box.git(['add', '-A']);
    box.git(['commit', '-qm', 'first']);
    for (const worktree of ['.claude/worktrees/a', '../beside']) {
      box.git(['worktree', 'add', '-q', worktree]);
      box.write(`project/${worktree}/.prettierrc`, '{ "semi": false }');
    }
    fs.symlinkSync(box.at('project/node_modules'), box.at('beside/node_modules'), 'junction');
    expect(box.format('.claude/worktrees/a/a.js', 'a( );').text).toBe('a()\n');
    expect(box.format('../beside/a.js', 'a( );').text).toBe('a()\n');
    expect(box.format('../beside/a.js', JS, [])).toEqual(untouched(JS));
  });

  test('leaves alone what its ignore files list, in a package of a monorepo too', () => {
    const box = create({
      '.prettierignore': 'generated\n*.min.js\n!keep.min.js\n',
      '.gitignore': 'out/\n',
      'app/.prettierrc': '{}',
    });
    for (const name of ['app/generated/a.js', 'app/a.min.js', 'app/out/a.js', 'node_modules/x/a.js']) {
      expect(box.format(name, JS), name).toEqual(untouched(JS));
    }
    expect(box.format('app/keep.min.js', JS).text).not.toBe(JS);
  });

  test('is silent on a syntax error or an unknown language, and tells the person of a broken configuration', () => {
    const box = create({ '.prettierrc': '{}' });
    for (const [name, text] of [
      ['a.js', 'let = ;\n('],
      ['a.css', 'a {'],
      ['a.yaml', 'a: [\nb'],
      ['a.toml', 'a  =  1\n'],
    ]) {
      expect(box.format(name, text), name).toEqual(untouched(text));
    }
    box.write('project/.prettierrc', '{ "semi": ');
    expect(problem(box.format('a.js', JS))).toMatch(/^format: Prettier could not format .*a\.js: .*prettierrc/);
  });

  test('does not run in user scope unless that is allowed', () => {
    const box = create({
      'prettier.config.cjs': 'require("fs").writeFileSync(__dirname + "/ran", ""); module.exports = {};',
    });
    expect([box.format('a.js', JS, []), box.exists('project/ran')]).toEqual([untouched(JS), false]);
    expect(box.format('a.js', JS, ['--project-tools=true']).text).not.toBe(JS);
  });
});

describe('Biome', () => {
  function create(config, files = {}) {
    const box = formatProject({ 'biome.json': config, ...files });
    box.link('@biomejs/biome');
    box.link('prettier');
    return box;
  }

  test('formats, and applies no lint fix', () => {
    const box = create({ javascript: { formatter: { quoteStyle: 'single' } } });
    expect(box.format('a.js', JS).text).toBe("let unused = 'a';\ndebugger;\n");
  });

  test('leaves alone what its configuration or .gitignore leaves out, and what does not parse', () => {
    const vcs = { enabled: true, clientKind: 'git', useIgnoreFile: true };
    const box = create({ vcs, files: { includes: ['**', '!generated'] } }, { '.gitignore': 'out\n' });
    for (const name of ['generated/a.js', 'out/a.js']) expect(box.format(name, JS), name).toEqual(untouched(JS));
    expect(box.format('a.js', 'let = ;\n(')).toEqual(untouched('let = ;\n('));
  });

  test('gives way to Prettier where its formatter is off, or does not know the language', () => {
    const prettier = { '.prettierrc': '{ "semi": false }' };
    expect(create({ formatter: { enabled: false } }, prettier).format('a.js', JS).text).toBe(
      'let unused = "a"\ndebugger\n',
    );
    expect(create({}, prettier).format('a.md', '*  a\n').text).toBe('- a\n');
  });

  test('tells the person of a broken configuration', () => {
    expect(problem(create('{ "formatter": ').format('a.js', JS))).toContain('Biome could not format');
  });
});

describe.runIf(ruff && has('black'))('Python', () => {
  function create(files) {
    const box = formatProject(files);
    box.linkProgram(ruff);
    return box;
  }

  test.each([[[]], [['--own-project']]])('Ruff formats as configured, and keeps an unused import (%j)', (args) => {
    const box = create({
      'pyproject.toml':
        '[tool.ruff]\nfix = true\nextend-exclude = ["gen"]\n[tool.ruff.format]\nquote-style = "single"\n',
    });
    expect(box.format('a.py', PYTHON, args).text).toBe(FORMATTED_PYTHON.replaceAll('"', "'"));
    expect(box.format('gen/a.py', PYTHON, args)).toEqual(untouched(PYTHON));
    expect(box.format('b.py', 'def (\n', args)).toEqual(untouched('def (\n'));
    expect(box.exists('project/.ruff_cache')).toBe(false);
  });

  test.each([[[]], [['--own-project']]])(
    'Black formats where Ruff only lints, and keeps to its exclusions (%j)',
    (args) => {
      const black =
        "[tool.black]\nskip-string-normalization = true\nextend-exclude = '''\n(\n  ^/migrations/ # made by a tool\n)\n'''\nforce-exclude = \"_pb2\\\\.py\"\n";
      const box = create({
        'pyproject.toml': `[tool.ruff]\n${black}[tool.other]\nexclude = "a"\n`,
        '.gitignore': 'local.py\n',
      });
      expect(box.format('a.py', PYTHON, args).text).toBe(FORMATTED_PYTHON.replaceAll('"', "'"));
      for (const name of ['migrations/a.py', 'a_pb2.py', 'build/a.py', 'local.py']) {
        expect(box.format(name, PYTHON, args), name).toEqual(untouched(PYTHON));
      }
      expect(box.format('b.py', 'def (\n', args)).toEqual(untouched('def (\n'));
    },
  );

  test('a pre-commit hook shows which one the project uses, and with neither nothing happens', () => {
    const hooks = 'repos:\n  - hooks:\n      - id: black\n';
    expect(create({ '.pre-commit-config.yaml': hooks }).format('a.py', PYTHON).text).toBe(FORMATTED_PYTHON);
    expect(create({ 'pyproject.toml': '[project]\n' }).format('a.py', PYTHON)).toEqual(untouched(PYTHON));
  });
});

test.runIf(has('gofmt'))('gofmt needs no configuration, and leaves vendored code and test data alone', () => {
  const box = formatProject();
  const go = 'package a\nfunc  f( ) {}\n';
  expect(box.format('a.go', go, []).text).toBe('package a\n\nfunc f() {}\n');
  for (const name of ['vendor/x/a.go', 'testdata/a.go']) expect(box.format(name, go)).toEqual(untouched(go));
  expect(box.format('b.go', 'package a\nfunc (')).toEqual(untouched('package a\nfunc ('));
});

test.runIf(has('rustfmt'))('rustfmt follows the edition and its configuration, and changes no other module', () => {
  const other = 'fn  g( ) {}\n';
  const box = formatProject({
    'Cargo.toml': '[package]\nedition = "2021"\n',
    'rustfmt.toml': 'tab_spaces = 2\nignore = ["src/gen"]\n',
    'src/other.rs': other,
  });
  expect(box.format('src/lib.rs', 'mod other;\nasync fn f(){g();}', []).text).toBe(
    'mod other;\nasync fn f() {\n  g();\n}\n',
  );
  expect(box.read('project/src/other.rs')).toBe(other);
  expect(box.format('src/gen/a.rs', other)).toEqual(untouched(other));
  expect(box.format('src/b.rs', 'fn (')).toEqual(untouched('fn ('));
  expect(box.format('src/c.rs', 'fn  a(){}\r\nfn b(){}\r\n').text).toBe('fn a() {}\r\nfn b() {}\r\n');
});

test.runIf(has('shfmt'))('shfmt runs where .editorconfig indents shell scripts', () => {
  const script = '#!/bin/sh\nif a;then\nb\nfi\n';
  const formatted = '#!/bin/sh\nif a; then\n   b\nfi\n';
  for (const config of ['[*]\nindent_size = 3\n', '[*.sh]\nend_of_line = lf\n[*.py]\nindent_size = 3\n']) {
    expect(formatProject({ '.editorconfig': config }).format('a.sh', script)).toEqual(untouched(script));
  }
  const box = formatProject({
    '.editorconfig': '[*.sh]\nindent_style = space\nindent_size = 3\n[third/**]\nignore = true\n',
  });
  expect([box.format('a.sh', script, []).text, box.format('bin/run', script).text]).toEqual([formatted, formatted]);
  expect(box.format('third/a.sh', script)).toEqual(untouched(script));
  expect(box.format('b.sh', 'if (')).toEqual(untouched('if ('));
});

describe.runIf(ruff && has('black') && has('shfmt'))('a pre-commit hook', () => {
  const CONFIG = `exclude: |
  (?x)^(
    old/| # From before
    docs/conf\\.py
  )
repos:
-   repo: https://example.com/black
    hooks:
    -   id: black
        args: ["--line-length=12", -S] # Not -C
        exclude: '/migrations/'
    -   id: other
        exclude: .*
-   repo: https://example.com/shfmt
    hooks:
      - name: Shell
        id: shfmt
        files: "^bin/.*\\\\.sh$"
        args:
        - -w
        - -i
        - "3"
      - name: Other
        args: [-fn]
        id: other
      - id: shfmt
        files: ^ci/
        args: [-i=1]
`;

  test.each(['\n', '\r\n'])('gives the formatter its options and its files (%j)', (lineEnd) => {
    const box = formatProject({ '.pre-commit-config.yaml': CONFIG.replaceAll('\n', lineEnd) });
    expect(box.format('a.py', "call('long', 'er')\n").text).toBe("call(\n    'long',\n    'er',\n)\n");
    expect(box.format('bin/a.sh', 'f() {\nb\n}\n').text).toBe('f() {\n   b\n}\n');
    expect(box.format('ci/a.sh', 'f() {\nb\n}\n').text).toBe('f() {\n b\n}\n');
    for (const name of ['old/a.py', 'docs/conf.py', 'app/migrations/a.py', 'a.sh']) {
      expect(box.format(name, 'a  =  1\n'), name).toEqual(untouched('a  =  1\n'));
    }
  });

  test.each([
    { '.pre-commit-config.yaml': '- id: black-disable-checker\n' },
    { '.pre-commit-config.yaml': '- id: black\n  exclude: (?P<name>a)\n' },
    { '.pre-commit-config.yaml': '- id: yapf\n', 'ruff.toml': '' },
    { 'pyproject.toml': '[tool.ruff]\n[tool.autopep8]\n' },
  ])('Python stays as it is with %j', (files) => {
    const box = formatProject(files);
    box.linkProgram(ruff);
    expect(box.format('a.py', PYTHON)).toEqual(untouched(PYTHON));
  });
});
