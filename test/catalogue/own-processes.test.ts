import { expect, test } from 'vitest';
import { listOwnProcesses } from '../../src/catalogue/installs.ts';
import { loadInventory } from '../../src/claude/inventory.ts';
import { sandbox } from '../support/sandbox.ts';

test("a template's scripts are followed only once they were edited", () => {
  const box = sandbox();
  box.run(['install', 'command-log', '-g', '--yes']);
  const listFiles = () => {
    const inventory = loadInventory(box.host());
    return listOwnProcesses(inventory, inventory.hooks[0]).flatMap(({ facts }) => facts.files.map(({ path }) => path));
  };
  expect(listFiles()).toEqual([]);

  box.write('home/.claude/hooks/hookrack/command-log.cjs', "require('./mine.cjs');\n");
  box.write('home/.claude/hooks/hookrack/mine.cjs', '');
  expect(listFiles()).toContain(box.at('home/.claude/hooks/hookrack/mine.cjs'));
});
