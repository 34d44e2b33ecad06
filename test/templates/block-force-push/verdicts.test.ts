import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { divergedClone } from './clone.ts';

const pwsh = spawnSync('sh', ['-c', 'command -v pwsh'], { encoding: 'utf8' }).stdout.trim();

function families(file) {
  const [, ...sections] = fs.readFileSync(new URL(file, import.meta.url), 'utf8').split(/^## /m);
  return sections.map((section) => {
    const [family, ...lines] = section.trim().split('\n');
    const cases = lines.map((line) => {
      const [, label, setUp, command] = /^(force|safe) (?:(.*) ⇒ )?(.*)$/.exec(line);
      return { line, forces: label === 'force', setUp, command: command.replaceAll('⏎', '\n') };
    });
    return [family, cases];
  });
}

const status = (forces) => (forces ? 2 : 0);

test.each(families('bash.txt'))('blocks exactly what makes real git rewrite a remote: %s', (_, cases) => {
  const clone = divergedClone();
  for (const { line, forces, setUp, command } of cases) {
    if (setUp) clone.spawn('sh', ['-ec', setUp]);
    const answer = clone.ask(command);
    expect.soft(answer.status, line).toBe(status(forces));
    if (!forces) expect.soft(clone.askNode(command).status, `without the front: ${line}`).toBe(0);
    expect.soft(answer.stderr, line).toMatch(forces ? /would force-push/ : /^$/);
    expect.soft(clone.reallyForces('bash', ['-c', command]), `label of ${line}`).toBe(forces);
  }
});

const [[, powerShellCases]] = families('powershell.txt');

test('reads the PowerShell tool as PowerShell', () => {
  const clone = divergedClone();
  for (const { line, forces, command } of powerShellCases) {
    expect.soft(clone.ask(command, { tool_name: 'PowerShell' }).status, line).toBe(status(forces));
  }
});

test.runIf(pwsh)('real PowerShell and git agree with those labels', { timeout: 300_000 }, () => {
  const clone = divergedClone();
  for (const { line, forces, command } of powerShellCases) {
    expect.soft(clone.reallyForces(pwsh, ['-NoProfile', '-Command', command]), line).toBe(forces);
  }
});
