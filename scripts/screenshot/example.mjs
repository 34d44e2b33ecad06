const hook = (command, matcher, fields) => ({ matcher, hooks: [{ type: 'command', command, ...fields }] });
const json = (hooks) => `${JSON.stringify({ hooks }, null, 2)}\n`;

export const PROJECT = 'code/shop';

/** Made-up settings and scripts, by their path in a home directory. */
export const FILES = {
  '.claude/settings.json': json({
    SessionStart: [hook('git status --short', 'startup')],
    Stop: [hook('$HOME/.claude/hooks/tidy.sh')],
  }),
  '.claude/hooks/tidy.sh': '#!/bin/sh\nfind . -name "*.orig" -delete\n',
  [`${PROJECT}/.claude/settings.json`]: json({
    PostToolUse: [hook('jq -r .tool_input.file_path | xargs npx prettier --write', 'Edit|Write')],
    Stop: [hook('~/.claude/hooks/tidy.sh')],
  }),
  [`${PROJECT}/.claude/settings.local.json`]: json({
    PreToolUse: [hook('"$CLAUDE_PROJECT_DIR"/scripts/check.sh', 'bash')],
  }),
  [`${PROJECT}/scripts/check.sh`]: '#!/bin/sh\ngrep -q "rm -rf" && exit 2\nexit 0\n',
};

/** Run in the project once the files are there. */
export const COMMANDS = [
  ['install', 'block-force-push', 'lint', '--scope', 'project', '--yes'],
  ['install', 'command-log', '--scope', 'user', '--yes'],
  ['disable', 'command-log', '--yes'],
];
