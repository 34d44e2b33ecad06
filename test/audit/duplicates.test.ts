import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { LOCAL, MANAGED, PROJECT, sandbox, settings, USER } from '../support/sandbox.ts';

const SCRIPT = '#!/bin/sh\necho ping\n';
const run = (command, fields) => ({ type: 'command', command, ...fields });
const post = (value) => ({ type: 'http', url: 'http://localhost', headers: { A: value } });
const ask = (model) => ({ type: 'prompt', prompt: 'ok?', model });
const duplicatesIn = (box) => box.json(['audit']).findings.filter(({ code }) => code.startsWith('duplicate-'));
const verdicts = (box) => duplicatesIn(box).map(({ code, severity }) => `${code.slice(10)} ${severity}`);
const remaining = (box) =>
  box
    .json(['list'])
    .hooks.map(({ scope, matcher, handler }) => [scope, matcher, handler.command].filter(Boolean).join(' '));

describe('finding duplicates', () => {
  test.each([
    '$HOME/ping.sh',
    '"${HOME}"/ping.sh',
    'bash ~/ping.sh',
    '/usr/bin/env sh "$HOME/ping.sh" ',
    "sh -c '~/ping.sh'",
    '~/link.sh',
    '"$CLAUDE_PROJECT_DIR"/.claude/hooks/ping.sh',
    'ABSOLUTE',
    'EXEC',
  ])('%s runs besides ~/ping.sh', (spelling) => {
    const box = sandbox({
      'home/ping.sh': SCRIPT,
      'project/.claude/hooks/ping.sh': SCRIPT,
      [USER]: settings(['Stop', '~/ping.sh']),
    });
    fs.symlinkSync('ping.sh', box.at('home/link.sh'));
    const special = { ABSOLUTE: box.at('home/ping.sh'), EXEC: run('sh', { args: [box.at('home/ping.sh')] }) };
    box.write(PROJECT, settings(['Stop', special[spelling] ?? spelling]));
    expect(duplicatesIn(box)).toMatchObject([
      {
        code: 'duplicate-runs-twice',
        fixable: false,
        message: expect.stringMatching(/twice.*~\/.claude\/settings.json:6.* .claude\/settings.json:6/),
      },
    ]);
  });

  test.each([
    ['other arguments', ['echo a'], ['echo b'], []],
    ['a pattern that is quoted once', ['ls *.js'], ['ls "*.js"'], []],
    ['other redirections', ['echo a > /dev/null'], ['echo a 2> /dev/null'], []],
    ['other options for the interpreter', ['node --env-file=a.env ~/x.js'], ['node --env-file=b.env ~/x.js'], []],
    ['a preloaded module', ['node -r ~/a.js ~/x.js'], ['node ~/x.js'], []],
    ['another runner', ['uv run ~/x.py'], ['python3 -u ~/x.py'], ['runs-twice warning']],
    ['other headers', [post('old')], [post('new')], ['overrides warning']],
    ['another model', [ask('haiku')], [ask('opus')], ['overrides warning']],
    ['disjoint matchers', ['echo a', 'Edit|MultiEdit'], ['echo a', 'Write|MultiEdit'], []],
    ['an Edit and Write pair', [run('echo a', { if: 'Edit(*.php)' })], [run('echo a', { if: 'Write(*.php)' })], []],
    ['disjoint rules', [run('echo a', { if: 'Bash(git *)' })], [run('echo a', { if: 'Bash(npm *)' })], []],
    ['other MCP servers', ['echo a', 'mcp__a__.*'], ['echo a', 'mcp__b__.*'], []],
    ['identical text', ['echo a', 'Bash'], ['echo a', 'Bash|Edit'], ['redundant warning']],
    ['overlapping regexes', ['echo a', 'mcp__.*'], ['echo a', 'mcp__b__.*'], ['redundant warning']],
    ['extra spaces', ['echo a'], ['echo  a'], ['runs-twice warning']],
    ['a rule and none', [run('echo a', { if: 'Bash(git *)' })], ['echo a', 'Bash'], ['runs-twice warning']],
    [
      'nested rules',
      [run('echo a', { if: 'Bash(git *)' })],
      [run('echo a', { if: 'Bash(git push:*)' })],
      ['runs-twice warning'],
    ],
    ['another timeout', ['echo a'], [run('echo a', { timeout: 5 })], ['overrides warning']],
    ['a guard made async', ['exit 2'], [run('exit 2', { async: true })], ['overrides error']],
    ['a guard that loses onFailure', [run('exit 2', { onFailure: 'block' })], ['exit 2'], ['overrides error']],
    ['a guard that gains onFailure', ['exit 2'], [run('exit 2', { onFailure: 'block' })], ['overrides warning']],
  ])('%s', (_, first, second, expected) => {
    const box = sandbox({ [USER]: settings(['PreToolUse', ...first]), [PROJECT]: settings(['PreToolUse', ...second]) });
    expect(verdicts(box)).toEqual(expected);
  });

  test('two copies of a wrapper differ if what they call differs', () => {
    const wrapper = '#!/bin/sh\nsh "$(dirname "$0")/job.sh"\n';
    const box = sandbox({
      'home/a/run.sh': wrapper,
      'home/a/job.sh': 'echo a',
      'home/b/run.sh': wrapper,
      'home/b/job.sh': 'echo b',
    });
    box.write(USER, settings(['Stop', '~/a/run.sh'], ['Stop', '~/b/run.sh']));
    expect(verdicts(box)).toEqual([]);
  });

  test('a template in user and project scope runs twice', () => {
    const box = sandbox();
    for (const scope of ['user', 'project']) box.run(['install', 'lint', '--scope', scope, '--yes']);
    expect(verdicts(box)).toEqual(['runs-twice warning']);
  });

  test('thousands of copies are one finding', () => {
    const box = sandbox({ [USER]: settings(...Array.from({ length: 3000 }, () => ['Stop', 'echo a'])) });
    expect(duplicatesIn(box).map(({ hooks }) => hooks.length)).toEqual([3000]);
    box.run(['audit', '--fix', '--yes']);
    expect(remaining(box)).toEqual(['user echo a']);
  });
});

describe('fixing duplicates', () => {
  const hook = (command, matcher) => settings(['PreToolUse', command, matcher]);

  test.each([
    ['the user copy covers a local one', { [USER]: hook('echo a'), [LOCAL]: hook('echo  a', 'Bash') }, ['user echo a']],
    ['a managed copy covers the user one', { [USER]: hook('echo a'), [MANAGED]: hook('echo a') }, ['managed echo a']],
    [
      'the wider matcher stays',
      { [USER]: settings(['PreToolUse', 'echo a', 'Bash|Edit'], ['PreToolUse', 'echo a', 'Bash']) },
      ['user Bash|Edit echo a'],
    ],
    [
      'the spelling that works stays',
      { 'home/x.sh': 'echo', [USER]: settings(['Stop', 'sh ~/x.sh'], ['Stop', '~/x.sh']) },
      ['user sh ~/x.sh'],
    ],
    [
      'bash stays, and not sh',
      { 'home/x.sh': '#!/bin/bash\n[[ a ]]', [USER]: settings(['Stop', 'bash ~/x.sh'], ['Stop', 'sh ~/x.sh']) },
      ['user bash ~/x.sh'],
    ],
    [
      'the interpreter in the first line is the one that is named',
      { 'home/x.js': '#!/usr/bin/env node\n', [USER]: settings(['Stop', 'node ~/x.js'], ['Stop', '~/x.js']) },
      ['user ~/x.js'],
    ],
  ])('%s', (_, files, expected) => {
    const box = sandbox(files);
    expect(box.run(['audit', '--fix', '--yes']).status).toBe(0);
    expect(remaining(box)).toEqual(expected);
  });

  test.each([
    ['user and project', { [USER]: hook('echo a'), [PROJECT]: hook('echo a') }],
    ['project and local', { [PROJECT]: hook('echo a'), [LOCAL]: hook('echo a') }],
    ['a local copy that matches more', { [USER]: hook('echo a', 'Bash'), [LOCAL]: hook('echo a') }],
    ['a local copy that sets the timeout', { [USER]: hook('echo a'), [LOCAL]: hook(run('echo a', { timeout: 5 })) }],
    ['a local copy with other headers', { [USER]: hook(post('old')), [LOCAL]: hook(post('new')) }],
    ['a copy in a login shell', { [USER]: settings(['Stop', "bash -lc 'ls'"], ['Stop', 'ls']) }],
    ['a copy in another shell', { [USER]: settings(['Stop', "bash -c 'echo {1..2}'"], ['Stop', 'echo {1..2}']) }],
    [
      'copies of a script that works on its own folder',
      {
        'home/a/x.sh': '#!/bin/sh\ncd "$(dirname "$0")" && ls',
        'home/b/x.sh': '#!/bin/sh\ncd "$(dirname "$0")" && ls',
        [USER]: settings(['Stop', '~/a/x.sh'], ['Stop', '~/b/x.sh']),
      },
    ],
    ...['python', '~/venv/bin/python3', 'uv run'].map((other) => [
      `python3 beside ${other}`,
      {
        'home/x.py': '#!/usr/bin/env python3\n',
        [USER]: settings(['Stop', `${other} ~/x.py`], ['Stop', 'python3 ~/x.py']),
      },
    ]),
  ])('--yes alone leaves %s', (_, files) => {
    const box = sandbox(files);
    const before = box.snapshot();
    expect(box.run(['audit', '--fix', '--yes']).status).toBe(1);
    expect(box.snapshot()).toEqual(before);
  });

  test('--yes alone leaves two links to a script that goes by the name it is called', () => {
    const box = sandbox({
      'home/x.sh': '#!/bin/sh\nbasename "$0"',
      [USER]: settings(['Stop', '~/a'], ['Stop', '~/b']),
    });
    for (const name of ['a', 'b']) fs.symlinkSync('x.sh', box.at('home', name));
    box.run(['audit', '--fix', '--yes']);
    expect(remaining(box)).toEqual(['user ~/a', 'user ~/b']);
  });

  test.each([
    ['quotes', '$CLAUDE_PROJECT_DIR/guard.sh', 'Bash'],
    ['a matcher', '"$CLAUDE_PROJECT_DIR"/guard.sh', 'bash'],
  ])('a fix of %s does not let an async copy disarm a guard', (_, command, matcher) => {
    const box = sandbox({
      'project/guard.sh': '#!/bin/sh\nexit 2\n',
      [PROJECT]: hook('"$CLAUDE_PROJECT_DIR"/guard.sh', 'Bash'),
      [LOCAL]: settings(['PreToolUse', run(command, { async: true }), matcher], ['PostToolUse', 'ls', 'edit']),
    });
    expect(box.run(['audit', '--fix', '--yes']).stdout).toMatch(
      /Not fixed: .* the hook at .claude\/settings.json:\d+ would run in the background/,
    );
    expect(remaining(box)).toEqual(expect.arrayContaining([`local ${matcher} ${command}`, 'local Edit ls']));
  });

  test('--keep chooses, and says who loses the hook', () => {
    const box = sandbox({ [USER]: hook('echo a'), [PROJECT]: hook('echo a') });
    expect(box.run(['audit', '--fix', '--keep', 'user', '--yes'])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('teammates lose'),
    });
    expect(remaining(box)).toEqual(['user echo a']);
  });
});

describe('copies of a script', () => {
  const RUNNERS = { sh: 'bash', py: 'python3', js: 'node', ts: 'node', rb: 'ruby' };
  /** `user` and `local` each give the text of `x.EXTENSION`, or that and other files beside it. */
  function twoCopies(extension, user, local) {
    const lay = (folder, files) =>
      Object.entries(typeof files === 'string' ? { [`x.${extension}`]: files } : files).map(([name, text]) => [
        `${folder}/.claude/hooks/${name}`,
        text,
      ]);
    const start = (folder) => settings(['Stop', `${RUNNERS[extension]} "${folder}/.claude/hooks/x.${extension}"`]);
    return sandbox({
      ...Object.fromEntries([...lay('home', user), ...lay('project', local)]),
      [USER]: start('$HOME'),
      [LOCAL]: start('$CLAUDE_PROJECT_DIR'),
    });
  }
  const codes = (box) =>
    box.json(['audit']).findings.flatMap(({ code }) => (/^(duplicate|copies)-/.test(code) ? code : []));
  const python = (library) => ({ 'x.py': 'import lib\nlib.run()\n', 'lib.py': library });
  const withData = (data) => ({ 'x.sh': 'grep -f "$(dirname "$0")/words.txt"', 'words.txt': data });
  const ruby = (library) => ({ 'x.rb': "require_relative 'lib'", 'lib.rb': library });

  test.each([
    ['sh', 'if true; then echo a; fi', '# old\nif true\nthen\n\techo  a # why\nfi\n'],
    ['sh', 'a="$(date\n)"; echo "${a:-b}"', '# old\na="$(\n  date # now\n)"\necho "${a:-b}"'],
    ['py', '', '# only a comment'],
    ['py', "print(f'{1}', ['a'])", 'print(\n    f"{1}",\n    [\n        "a",\n    ],\n)\n'],
    ['py', 'def f():\n  print( 1 )\nf()', '"""Old."""\n\ndef f():\n    # why\n    print(1)\n\n\nf()\n'],
    ['py', python('def run(): pass'), python('# old\ndef run(): pass')],
    ['js', "console.log('a')", '/* old */\nconsole.log(\n  "a",\n);\n'],
    ['ts', 'const a: number = 1', '// old\nconst a:number=1;'],
  ])('%s: %j is the same as %j, and --fix removes one', (extension, user, local) => {
    const box = twoCopies(extension, user, local);
    expect(codes(box)).toEqual(['duplicate-runs-twice']);
    box.run(['audit', '--fix', '--yes']);
    expect(box.json(['list']).hooks.map(({ scope }) => scope)).toEqual(['user']);
  });

  test.each([
    ['sh', 'echo "a # b"', 'echo "a # c"'],
    ['sh', 'cat <<E\n# a\nE\n', 'cat <<E\n# b\nE\n'],
    ['sh', 'a=$(date -u)', 'a=$(date)'],
    ['sh', 'a=1; a+=2', 'a=1; a=2'],
    ['sh', 'a=(1 2)', 'a=(1 3)'],
    ['sh', 'echo "${a:-b}"', 'echo "${a:-c}"'],
    ['sh', 'echo "$a"', 'echo $a'],
    ['sh', 'echo a >&2', 'echo a 2>&2'],
    ['sh', 'echo a b', 'echo a\nb'],
    ['sh', 'echo a\n', 'echo a\r\n'],
    ['sh', withData('a'), withData('b')],
    ['py', 'print((1,))', 'print((1))'],
    ['py', 'print(a[1,])', 'print(a[1])'],
    ['py', 'if x:\n  a()\n  b()', 'if x:\n  a()\nb()'],
    ['py', 'print(f"{1} a")', 'print(f"{1}  a")'],
    ['py', '# /// script\n# dependencies = ["a"]\n# ///\n1', '# /// script\n# dependencies = ["b"]\n# ///\n1'],
    ['py', python('def run(): print(1)'), python('def run(): print(2)')],
    ['js', 'console.log(1 - 2)', 'console.log(1 * 2)'],
    ['js', 'console.log(`a b`)', 'console.log(`a  b`)'],
    ['rb', ruby('puts 1'), ruby('puts 2')],
  ])('%s: %j differs from %j', (extension, user, local) => {
    expect(codes(twoCopies(extension, user, local))).toEqual(['copies-differ']);
  });

  test('--fix leaves a copy that takes its packages from the project', () => {
    const box = twoCopies('js', "require('left-pad')", "require('left-pad') // old");
    box.run(['audit', '--fix', '--yes']);
    expect(box.json(['list']).hooks).toHaveLength(2);
  });

  test('show has the diff, without secrets', () => {
    const box = twoCopies('sh', 'echo same\necho old\n', `echo same\nexport API_TOKEN=ghp_${'a1B2'.repeat(9)}\n`);
    const { stdout } = box.run(['show', 'x.sh', '--scope', 'local']);
    expect(stdout).toMatch(/\n-echo old\n\+export API_TOKEN=/);
    expect(stdout).not.toContain('a1B2a1B2a1B2');
  });
});
