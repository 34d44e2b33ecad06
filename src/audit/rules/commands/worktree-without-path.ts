import { looksLikeJson, splitAtHoles, startsWithAnchor } from '../../../scripts/symbolic.ts';
import { type CommandHook, listAuditedHooks, listCommandHooks, reportOn } from '../../commands/command-hook.ts';
import { isFullySeen } from '../../commands/fact-queries.ts';
import { isInBackground } from '../../commands/failure-effects.ts';
import { getHookResponses } from '../../commands/responses.ts';
import type { Rule } from '../../finding.ts';

const EVENT = 'WorktreeCreate';

export const worktreeWithoutPath: Rule = {
  code: 'worktree-without-path',
  severities: ['error'],
  summary: 'No WorktreeCreate hook prints a path, so every `claude --worktree` fails',
  check(inventory) {
    const hooks = listAuditedHooks(inventory).filter(({ event }) => event === EVENT);
    if (hooks.length === 0) return [];
    const pathless = listCommandHooks(inventory).filter(
      (command) => command.hook.event === EVENT && !mayPrintPath(command),
    );
    // One hook that gives a path is enough, and the others may then just watch.
    if (pathless.length < hooks.length) return [];
    return pathless.map(({ hook }) =>
      reportOn(inventory, hook, 'command', {
        severity: 'error',
        message: `A WorktreeCreate hook replaces git's creation of the worktree, but this one ${isInBackground(hook) ? 'runs in the background' : 'prints no path'}, so every \`claude --worktree\` fails.`,
        advice:
          'Create the folder and print its path as the last line, without "async". To only watch, use SessionStart.',
      }),
    );
  },
};

function mayPrintPath({ hook, processes }: CommandHook): boolean {
  if (isInBackground(hook)) return false;
  return (
    !isFullySeen(processes) || getHookResponses(processes).stdout.some(({ output }) => output.texts.some(mayEndInPath))
  );
}

/** Claude Code takes the last line for the path, even if that is JSON or a sentence. */
function mayEndInPath(text: string): boolean {
  const lastLine = text.trim().split('\n').at(-1) ?? '';
  const [start = ''] = splitAtHoles(lastLine);
  const isSentence = /^[^/\\]*\s/.test(start) && !startsWithAnchor(start);
  return lastLine !== '' && !looksLikeJson(lastLine) && !isSentence;
}
