import { expect, test } from 'vitest';
import { PROJECT, sandbox, settings } from '../support/sandbox.ts';

const start = (script) => `sh "\${CLAUDE_PLUGIN_ROOT}/${script}"`;
const FAULTY = settings(['PostToolUse', start('gone.sh'), 'write'], ['Stop', start('ok.sh')]);
const MANIFEST = { name: 'demo' };
const findings = (box, ...flags) =>
  box.json(['audit', ...flags]).findings.map((each) => `${each.severity} ${each.code}`);

test.each([
  ['with a manifest', '', { 'project/.claude-plugin/plugin.json': MANIFEST }],
  ['without one', '', {}],
  [
    'in a marketplace',
    'plugins/demo/',
    { 'project/.claude-plugin/marketplace.json': { plugins: [{ name: 'demo', source: './plugins/demo' }] } },
  ],
])("a plugin's own repository is audited: %s", (_, folder, files) => {
  const box = sandbox({ ...files, [`project/${folder}hooks/hooks.json`]: FAULTY, [`project/${folder}ok.sh`]: 'true' });
  expect(findings(box).sort()).toEqual(['error matcher-wrong-case', 'error script-missing']);
  expect(findings(box, '--scope', 'project')).toEqual(findings(box));
  const before = box.snapshot();
  box.run(['audit', '--fix', '--yes']);
  expect(box.snapshot()).toEqual(before);
});

test('its hooks do not count as running here, so the same hook in the settings is no duplicate', () => {
  const hook = settings(['Stop', 'true']);
  const box = sandbox({
    'project/.claude-plugin/plugin.json': MANIFEST,
    'project/hooks/hooks.json': hook,
    [PROJECT]: hook,
  });
  expect(findings(box)).toEqual([]);
  expect(box.json(['list']).hooks.map(({ scope, status }) => `${scope} ${status}`)).toEqual([
    'project active',
    'plugin conditional',
  ]);
});

test("another tool's hooks/hooks.json is not read", () => {
  const box = sandbox({ 'project/hooks/hooks.json': { hooks: { deploy: 'make' } } });
  expect(box.json(['list']).hooks).toEqual([]);
});
