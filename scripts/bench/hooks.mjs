import { machine } from './machine.mjs';

const GIT_AS_SOMEONE = ['git', '-c', 'user.name=bench', '-c', 'user.email=bench@example.invalid'];

/** The installed templates, started as Claude Code starts them. */
export function hookCases({ guards }) {
  const installed =
    (template, event, payloadOf, { statuses, peers, set = [], matcher, scope = 'user' } = {}) =>
    () => {
      // The stand-ins keep notifications off the desktop, and a formatter's own time out of the figure.
      const box = machine({
        'bin/notify-send': '#!/bin/sh\n',
        'bin/gofmt': '#!/bin/sh\necho "package a"\n',
        'project/a.go': 'package a\n',
        'project/data.json': { a: 1 },
      });
      box.json('install', template, '--scope', scope, '--yes', ...set.flatMap((option) => ['--set', option]));
      // A branch without a commit cannot be pushed.
      box.run([...GIT_AS_SOMEONE, 'commit', '--allow-empty', '-m', 'Start']);
      box.run(['git', 'remote', 'add', 'origin', box.at('remote.git')]);
      const { handler } = box.json('list', event).hooks.find((hook) => !matcher || hook.matcher === matcher);
      const args = handler.args?.map((arg) => arg.replace(/\$\{CLAUDE_PROJECT_DIR\}/, box.at('project')));
      const common = {
        session_id: 'bench',
        transcript_path: box.at('transcript.jsonl'),
        cwd: box.at('project'),
        hook_event_name: event,
      };
      return {
        box,
        argv: args ? [handler.command, ...args] : ['sh', '-c', handler.command],
        options: { statuses, input: JSON.stringify({ ...common, ...payloadOf(box) }) },
        peers,
        rounds: 25,
      };
    };
  const shell =
    (command, tool = 'Bash') =>
    () => ({ tool_name: tool, tool_input: { command } });
  const reply = () => ({ last_assistant_message: '**Done.** Fixed `cart.ts`.' });
  const write = (name) => (box) => ({ tool_name: 'Write', tool_input: { file_path: box.at('project', name) } });
  const guard = (template, command, target, statuses, set = []) => [
    [template, ...[...set, command].map((text) => `\`${text}\``)].join(', '),
    target,
    installed(template, 'PreToolUse', shell(command), { statuses, set, peers: guards, matcher: 'Bash|Monitor' }),
  ];
  // A committed guard has a handler without a shell for this tool.
  const powerShellGuard = (template) => [
    `${template}, the PowerShell tool`,
    1.5,
    installed(template, 'PreToolUse', shell('npm test', 'PowerShell'), { matcher: 'PowerShell', scope: 'project' }),
  ];

  return [
    // Together the two guards may cost an everyday command 0.5.
    ...['block-force-push', 'protect-files'].flatMap((template) => [
      guard(template, 'npm test', 0.25),
      guard(template, 'git commit -am "Fix it"', 0.25),
      guard(template, 'rm -rf dist && make > build.log', 0.25),
    ]),
    guard('block-force-push', 'npm test && git push', 1.5),
    guard('block-force-push', 'git push -f', 1.5, [2]),
    guard('block-force-push', 'git push -f', 1.5, [2], ['branches=main']),
    guard('protect-files', 'rm .env', 1.5, [2]),
    ...['block-force-push', 'protect-files'].map(powerShellGuard),
    ['protect-files, an edit', 1.5, installed('protect-files', 'PreToolUse', write('data.json'))],
    ['format, no formatter', 1.5, installed('format', 'PostToolUse', write('data.json'))],
    ['format, with a stand-in formatter', 1.5, installed('format', 'PostToolUse', write('a.go'))],
    ['notify', 1.4, installed('notify', 'Stop', reply, { set: ['channel=notify-send'] })],
    // The time includes one run of git, on a tree with files that are not committed.
    ['check-on-stop, nothing changed', 1.5, installed('check-on-stop', 'Stop', reply, { set: ['command=true'] })],
    ['lint, a JSON file', 1.4, installed('lint', 'PostToolUse', write('data.json'))],
    ['command-log', 1.4, installed('command-log', 'PostToolUse', shell('npm test'))],
  ];
}
