import { expect, test } from 'vitest';
import { buildTemplateHooks } from '../../src/catalogue/handlers.ts';
import { resolveOptions } from '../../src/catalogue/options.ts';
import { TEMPLATES } from '../../src/catalogue/templates.ts';
import { getLaunch } from '../../src/claude/launch.ts';
import { PROJECT, sandbox } from '../support/sandbox.ts';
import { findTool } from '../support/tools.ts';

const LINUX = { platform: 'linux', home: '/home/a', directory: '/code/shop', env: {} };
const WINDOWS = { platform: 'win32', home: 'C:\\Users\\a', directory: 'D:\\shop', env: {} };

test.each(TEMPLATES)('$name commits the same handlers from any system', (template) => {
  const options = resolveOptions(template, { glob: '*.js', command: `a "b"`, events: 'stop,idle' });
  expect(buildTemplateHooks(WINDOWS, template, 'project', options)).toEqual(
    buildTemplateHooks(LINUX, template, 'project', options),
  );
});

test('a committed guard needs no shell for the PowerShell tool', () => {
  const box = sandbox();
  box.run(['install', 'block-force-push', '--yes']);
  const script = '${CLAUDE_PROJECT_DIR}/.claude/hooks/hookrack/block-force-push';
  expect(box.readJson(PROJECT).hooks.PreToolUse).toEqual([
    { matcher: 'Bash|Monitor', hooks: [{ type: 'command', command: `bash "${script}.sh"` }] },
    { matcher: 'PowerShell', hooks: [{ type: 'command', command: 'node', args: [`${script}.cjs`] }] },
  ]);
  expect(
    box.json(['test', 'block-force-push', '--yes', '--tool', 'PowerShell', '--command', 'git push -f']),
  ).toMatchObject({
    effect: 'blocks',
    notes: [],
  });
});

test('a personal install that moves to the project gets the handlers of a project install', () => {
  const [moved, fresh] = [sandbox(), sandbox()];
  moved.run(['install', 'block-force-push', 'lint', '-g', '--yes']);
  moved.run(['move', '--from', 'user', '--to', 'project', '--yes']);
  fresh.run(['install', 'block-force-push', 'lint', '--yes']);
  expect(moved.readJson(PROJECT)).toEqual(fresh.readJson(PROJECT));
});

test('a committed hook whose option has single quotes still looks for Node', () => {
  const box = sandbox();
  box.run(['install', 'check-on-stop', '--yes', '--set', "command=pytest -m 'not slow'"]);
  expect(box.readJson(PROJECT).hooks.Stop[0].hooks[0].command).toContain('command -v node');
});

const pwsh = findTool('pwsh');

test.for([
  ['sh', 'a {file} && b $c `d`, @e; #f'],
  ['sh', `a "b" 'c' \\d`],
  ['sh', "a 'b' $c"],
  ['sh', "a -m 'not slow' && b"],
  ['PowerShell', "a -m 'not slow' && b"],
  ['PowerShell', 'a {file} && b $c `d`, @e; #f'],
])('%s starts a committed hook with the option %j, its input and its exit code', ([shell, command], { skip }) => {
  skip(shell === 'PowerShell' && !pwsh);
  const box = sandbox({}, { prefix: "hook rack's é-" });
  box.run(['install', 'lint', '--yes', '--set', `command=${command}`]);
  const echo =
    'console.error(JSON.stringify([process.argv.slice(2), String(require("fs").readFileSync(0))])); process.exit(2)';
  box.write('project/.claude/hooks/hookrack/lint.cjs', echo);

  const [handler] = box.readJson(PROJECT).hooks.PostToolUse[0].hooks;
  const fields = shell === 'PowerShell' ? { ...handler, shell: 'powershell' } : handler;
  const { program, args, env } = getLaunch('PostToolUse', fields, { host: box.host() });
  const { status, stdout, stderr } = box.spawn(program === 'pwsh' ? pwsh : program, args, { env, input: 'input' });
  expect([status, stdout, JSON.parse(stderr)]).toEqual([2, '', [[`--command=${command}`, '--own-project'], 'input']]);
  expect(box.json(['templates', 'lint']).templates[0].installed[0].options.command).toBe(command);
});
