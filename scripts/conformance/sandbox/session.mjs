// Runs inside the sandbox: one `claude -p` session against the stand-in. Prints what fired.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { text } from 'node:stream/consumers';
import { tally } from '../markers.mjs';
import { SESSION_ARGUMENTS, SESSION_VARIABLES, startStandIn } from './stand-in.mjs';

const {
  claude,
  directory,
  env,
  calls,
  args: extraArgs = [],
  allowsNoTool,
  closingPauseMs,
} = JSON.parse(process.argv[2]);

fs.mkdirSync('/tmp/bin');
fs.writeFileSync('/tmp/marks', '');
fs.writeFileSync('/tmp/bin/mark', '#!/bin/sh\necho "$1" >> /tmp/marks\ncat > /dev/null\n', { mode: 0o755 });
// Enough of PowerShell to run a marker, which starts its last argument.
fs.writeFileSync('/tmp/bin/pwsh', '#!/bin/sh\nfor last; do :; done\nexec sh -c "${last%%;*}"\n', { mode: 0o755 });

// Hooks may start Claude Code again, but only two deep.
const nested = `#!/bin/sh\n[ "$NESTING" = xx ] || NESTING=x$NESTING exec '${claude}' "$@"\n`;
fs.writeFileSync('/tmp/bin/claude', nested, { mode: 0o755 });
fs.symlinkSync(process.execPath, '/tmp/bin/node');

const marks = await startStandIn(calls, undefined, closingPauseMs);
const args = SESSION_ARGUMENTS.filter((argument) => !(allowsNoTool && argument.startsWith('--allowedTools')));
const child = spawn(claude, [...args, ...extraArgs], {
  cwd: directory,
  stdio: ['ignore', 'ignore', 'pipe'],
  timeout: 120_000,
  env: {
    HOME: process.env.HOME,
    PATH: '/tmp/bin:/usr/bin:/bin',
    LANG: 'C.UTF-8',
    ...SESSION_VARIABLES,
    ...env,
  },
});
const [stderr, [exitCode]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
const fired = tally([...marks, ...fs.readFileSync('/tmp/marks', 'utf8').split('\n').filter(Boolean)]);
// Leaving the process namespace ends whatever the session left running.
process.stdout.write(JSON.stringify({ fired, exitCode, stderr }), () => process.exit(0));
