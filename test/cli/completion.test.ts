import fs from 'node:fs';
import { expect, test } from 'vitest';
import { findProgram } from '../../src/base/find-program.ts';
import { CLI, sandbox, settings, USER } from '../support/sandbox.ts';
import { KEY, terminal } from '../support/terminal.ts';

const SHELLS = {
  bash: { args: ['--norc'], load: 'eval "$(hookrack completion bash)"' },
  zsh: { args: ['-f'], load: 'autoload -U compinit; compinit -u -D; eval "$(hookrack completion zsh)"' },
  fish: { args: ['--no-config'], load: 'hookrack completion fish | source' },
};

for (const [name, { args, load }] of Object.entries(SHELLS)) {
  const program = findProgram(name, process);

  test.skipIf(!program)(`${name} completes commands, flags, events, templates, options, ids and folders`, async () => {
    const box = sandbox({ [USER]: settings(['Stop', 'echo a']), 'project/packages/x': '' });
    fs.symlinkSync(CLI, box.at('bin/hookrack'));
    const [{ id }] = box.json(['list']).hooks;
    const shell = terminal(box, args, { program, columns: 140 });
    await shell.press(`${load}; echo rea''dy${KEY.enter}`, /^ready$/m);

    for (const [typed, completed] of [
      ['unins', 'uninstall'],
      ['move --ke', 'move --keep-command'],
      ['move --to us', 'move --to user'],
      ['list PreComp', 'list PreCompact'],
      ['install notify blo', 'install notify block-force-push'],
      ['install notify --set cha', 'install notify --set channel='],
      ['show ', `show ${id}`],
      ['list -C pack', 'list -C packages/'],
    ]) {
      expect(await shell.press(`${KEY.ctrl('u')}hookrack ${typed}${KEY.tab}`, `hookrack ${completed}`)).toContain(
        completed,
      );
    }
  });
}
