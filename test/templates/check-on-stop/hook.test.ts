import { once } from 'node:events';
import fs from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { CHECK_SCRIPT, createProject, driveCheck } from './support.ts';

const AGENT = { background_tasks: [{ id: 'a1', type: 'subagent', status: 'running' }] };
const TASK_REPORT = { prompt: '<task-notification>done</task-notification>', prompt_id: 'p2' };
const BLOCK = { decision: 'block', reason: expect.stringContaining('2 tests fail') };
const told = (pattern) => ({ systemMessage: expect.stringMatching(pattern) });
const isAlive = (pid) => fs.existsSync(`/proc/${pid}`) && !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));

/** A project in a turn that has changed a file. */
function afterEdit(options) {
  const project = createProject(options);
  expect(project.prompt()).toBeUndefined();
  project.edit();
  return project;
}

describe('a turn', () => {
  test('is sent back until the command passes', () => {
    const project = afterEdit();
    expect(project.stop()).toEqual(BLOCK);
    project.write('project/fixed', '');
    expect(project.stop({ stop_hook_active: true })).toBeUndefined();
    expect(project.stop()).toBeUndefined();
    expect(project.countRuns()).toBe(2);
  });

  test('ends after three retries, and the next prompt has three again', () => {
    const project = afterEdit();
    for (const retry of [1, 2, 3]) {
      expect(project.stop().reason).toContain(`retry ${retry} of 3`);
      project.edit();
    }
    expect(project.stop()).toEqual(told(/still fails after 3 retries \(exit code 1\)\.\n2 tests fail$/));
    project.prompt({ prompt_id: 'p2' });
    expect(project.stop()).toBeUndefined();
    project.edit();
    expect(project.stop().reason).toContain('retry 1 of 3');
  });

  test('is never sent back with retries=0', () => {
    expect(afterEdit({ args: ['--retries=0'] }).stop()).toEqual(told(/` fails \(exit code 1\)/));
  });

  test('ends, and says so, when Claude changes nothing after a failure', () => {
    const project = afterEdit({
      command: 'echo run >> "$HOME/runs"; date +%N > report.txt; echo 2 tests fail; exit 1',
    });
    expect(project.stop()).toEqual(BLOCK);
    expect(project.stop()).toEqual(told(/failed, and Claude stopped without changing a file/));
    expect(project.countRuns()).toBe(1);
  });

  test('is checked when its agents are done, with its count', () => {
    const project = afterEdit({ args: ['--retries=1'] });
    expect(project.stop()).toEqual(BLOCK);
    project.edit();
    expect(project.stop(AGENT)).toBeUndefined();
    project.prompt(TASK_REPORT);
    expect(project.stop()).toEqual(told(/still fails after 1 retry/));
    expect(project.countRuns()).toBe(2);
  });

  test('keeps its changes across an interruption, or a prompt typed meanwhile', () => {
    const project = afterEdit();
    project.prompt({ prompt_id: 'p2' });
    expect(project.stop()).toEqual(BLOCK);
  });

  test("is not checked for the person's own edits before it", () => {
    const project = createProject();
    for (const id of ['p1', 'p2']) {
      project.edit();
      project.prompt({ prompt_id: id });
      expect(project.stop()).toBeUndefined();
    }
    expect(project.countRuns()).toBe(0);
  });

  test('is checked if its start was not seen', () => {
    expect(createProject().stop()).toEqual(BLOCK);
  });

  test('has a count for each session and each install', () => {
    const project = afterEdit();
    expect(project.stop()).toEqual(BLOCK);
    expect(project.stop({ session_id: 's2' })).toEqual(BLOCK);
    expect(driveCheck(project, 'echo 2 tests fail; exit 3').stop()).toEqual(BLOCK);
  });
});

describe('what counts as a change', () => {
  const nestRepository = (project) => {
    project.write('project/lib/b.txt', 'b\n');
    project.git(['init', '-q'], { cwd: 'project/lib' });
    project.commit('project/lib');
  };
  const addSubmodule = (project) => {
    nestRepository(project);
    project.commit();
  };
  const editNested = (project) => project.write('project/lib/b.txt', 'c\n');
  const editAndCommit = (project) => {
    project.edit();
    project.commit();
  };
  const editAndRevert = (project) => {
    project.edit();
    project.write('project/a.txt', 'a\n');
  };
  const swap = (project, ...names) => {
    const texts = names.map((name) => project.read(`project/${name}`));
    for (const name of names) project.write(`project/${name}`, texts.pop());
  };
  const startWork = (project) => {
    project.edit();
    project.write('project/new.txt', 'new\n');
    fs.symlinkSync('a.txt', project.at('project/link'));
  };

  test.each([
    ['a new file with an odd name', 1, (project) => project.write('project/d/\t"é\n.txt', '')],
    ['a deleted file', 1, (project) => fs.rmSync(project.at('project/a.txt'))],
    ['a new mode', 1, (project) => fs.chmodSync(project.at('project/a.txt'), 0o755)],
    ['an edit that was committed', 1, editAndCommit],
    ['a second edit of a changed file', 1, (project) => project.edit(), startWork],
    ['an edit in a submodule', 1, editNested, addSubmodule],
    ['an edit in a nested repository', 1, editNested, nestRepository],
    ['a commit of earlier work', 0, (project) => project.commit(), startWork],
    ['an edit that was taken back', 0, editAndRevert],
    ['two files that swap their content', 1, (project) => swap(project, 'a.txt', 'new.txt'), startWork],
    ['an ignored file', 0, (project) => project.write('project/build/out.js', '')],
    ['a new approval', 0, (project) => project.write('project/.claude/settings.local.json', {})],
  ])('%s: %i runs', (_, runs, change, prepare = () => {}) => {
    const project = createProject();
    prepare(project);
    project.prompt();
    change(project);
    project.stop();
    expect(project.countRuns()).toBe(runs);
  });

  test('without git, a file but not a dependency', () => {
    const project = createProject({ hasGit: false });
    project.prompt();
    project.write('project/node_modules/a/index.js', '');
    expect(project.stop()).toBeUndefined();
    project.edit();
    expect(project.stop()).toEqual(BLOCK);
  });

  test("the repository's fsmonitor is not run, and nothing in .git is written", () => {
    const project = createProject();
    project.git(['config', 'core.fsmonitor', 'touch monitored']);
    project.edit();
    const before = project.snapshot();
    project.prompt();
    expect(project.snapshot()).toEqual(before);
  });
});

describe('the command', () => {
  test('gives Claude the end of both streams, in order and as plain text', () => {
    const command = String.raw`seq 100000; printf '\033[31mred\033[0m\n10%%\r100%%\n'; echo error >&2; echo last; exit 4`;
    const { reason } = afterEdit({ command }).stop();
    expect(reason).toMatch(/failed \(exit code 4\).*\n…\n99855\n.*\n100000\nred\n100%\nerror\nlast$/s);
  });

  test('cannot fill the answer with long lines', () => {
    const { reason } = afterEdit({ command: 'for i in $(seq 200); do printf "%09000d\\n" 1; done; exit 1' }).stop();
    expect(reason.length).toBeGreaterThan(7000);
    expect(reason.length).toBeLessThan(10_000);
  });

  test.each(['no-such-program', 'echo "npm error Missing script: test"; exit 1'])(
    'is reported to the person once if it is missing: %s',
    (command) => {
      const project = afterEdit({ command });
      expect(project.stop()).toEqual(told(/cannot run here/));
      project.edit();
      expect(project.stop()).toBeUndefined();
    },
  );

  const SLOW = 'sleep 60 & echo $! > "$HOME/pid"; wait';
  const onLinux = test.skipIf(process.platform !== 'linux');

  onLinux('is ended with its children when it takes too long', async () => {
    const project = afterEdit({ command: SLOW, args: ['--timeout=0.5'] });
    expect(project.stop()).toEqual(told(/stopped after 0.5 s/));
    await vi.waitFor(() => expect(isAlive(Number(project.read('home/pid')))).toBe(false));
  });

  onLinux('is ended with the hook', async () => {
    const project = afterEdit({ command: SLOW });
    const hook = project.startStop();
    await vi.waitFor(() => expect(project.read('home/pid')).toMatch(/\d\n/), 20_000);
    hook.kill();
    await once(hook, 'exit');
    await vi.waitFor(() => expect(isAlive(Number(project.read('home/pid')))).toBe(false));
  });

  test('fails, and is not missing, if a script of the project calls something that is', () => {
    const box = createProject({ command: 'sh ./test.sh', files: { 'project/test.sh': 'renamed_helper\n' } });
    expect(box.stop()).toMatchObject({ decision: 'block', reason: expect.stringContaining('renamed_helper') });
  });

  test('may leave a server that holds its output open', () => {
    const project = afterEdit({ command: 'sleep 60 & echo $! > "$HOME/pid"; echo 2 tests fail; exit 1' });
    expect(project.stop()).toEqual(BLOCK);
    expect(process.kill(Number(project.read('home/pid')))).toBe(true);
  });

  test("runs in the project's folder, or in the worktree that Claude moved to", () => {
    const project = afterEdit({ command: 'pwd; exit 1', files: { 'project/src/b.txt': '' } });
    expect(project.stop({ cwd: project.at('project/src') }).reason).toMatch(/\/project$/);
    project.git(['worktree', 'add', '-q', project.at('tree')]);
    expect(project.stop({ cwd: project.at('tree/src') }).reason).toMatch(/\/tree$/);
  });

  test('of a local install runs where it was installed, from any subdirectory', () => {
    const files = { 'project/src/b.txt': '', 'project/.claude/settings.local.json': '"check-on-stop.cjs"' };
    const project = createProject({ command: 'pwd; exit 1', args: ['--local'], files });
    const start = project.at('project/src');
    expect(project.stop({ cwd: start }, { CLAUDE_PROJECT_DIR: start }).reason).toMatch(/\/project$/);
  });
});

test('sees an edit of an uncommitted file that keeps its size and time, and takes a touch for no change', () => {
  const project = createProject({ files: { 'project/fixed': '' } });
  const file = project.at('project/new.txt');
  const countRunsAfter = (text) => {
    project.prompt();
    fs.writeFileSync(file, text);
    fs.utimesSync(file, 1e9, 1e9);
    project.stop();
    return project.countRuns();
  };
  expect(['a', 'b', 'b'].map(countRunsAfter)).toEqual([1, 2, 2]);
});

describe('its memory', () => {
  const TURNS = 'home/.local/state/hookrack/turns';

  test('opens version 1, and starts afresh from anything else', () => {
    const project = afterEdit();
    const file = `${TURNS}/s1/${fs.readdirSync(project.at(TURNS, 's1'))[0]}`;
    const baseline = '{"content":"0123456789abcdef","stats":"fedcba9876543210"}';
    project.write(file, `{"promptId":"p1","isTurnOpen":true,"retries":2,"baseline":${baseline},"version":1}`);
    expect(project.stop().reason).toContain('retry 3 of 3');
    for (const text of ['{"retr', '{"version":2,"retries":3}']) {
      project.write(file, text);
      expect(project.stop().reason).toContain('retry 1 of 3');
    }
  });

  test('loses sessions older than a week', () => {
    const project = createProject({ files: { [`${TURNS}/old/a.json`]: {}, [`${TURNS}/recent/a.json`]: {} } });
    fs.utimesSync(project.at(TURNS, 'old'), 0, 0);
    project.prompt();
    expect(fs.readdirSync(project.at(TURNS))).toEqual(['recent', 's1']);
  });

  test.each([
    ['cannot be written', { session_id: 's1' }, { [TURNS]: 'a file' }],
    ['has no session', { session_id: '../a' }, {}],
  ])('that %s is an error, and never a block', (_, fields, files) => {
    const input = JSON.stringify({ hook_event_name: 'Stop', ...fields });
    const result = createProject({ files }).spawn(process.execPath, [CHECK_SCRIPT, '--command=exit 1'], { input });
    expect(result).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('nothing was checked') });
  });
});

test('HOOKS_ENABLED=false switches it off', () => {
  expect(afterEdit().stop({}, { HOOKS_ENABLED: 'false' })).toBeUndefined();
});
