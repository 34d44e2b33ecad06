import { SHELL_TOOLS } from '../../src/claude/tools.ts';
import type { Template } from '../template.ts';

const NAMES_FORCE_PUSH = /force[-_ ]?push|\bpush\b.{0,80}?(--force|[\s(|*+]-f\b)/i;
const NAMES_OTHER_DANGERS = /\brm\b.{0,20}-\w*r|reset.{0,12}--hard|\bclean\b.{0,12}-\w*f|drop.{1,5}table|--no-verify/i;

export const blockForcePush: Template = {
  name: 'block-force-push',
  summary: 'Stop Claude from force-pushing, however the command is spelled',
  suggestedScope: 'project',
  options: {
    'allow-lease': {
      description: 'Let a push through if it forces only with --force-with-lease',
      default: 'false',
      kind: 'boolean',
    },
  },
  // No `if` rule: Claude Code's filter misses real force pushes.
  registrations: () => [{ event: 'PreToolUse', matcher: SHELL_TOOLS.join('|') }],
  // A guard that also stops other things does more than this one, so replacing it would remove a safety catch.
  resembles: (event, text) => event === 'PreToolUse' && NAMES_FORCE_PUSH.test(text) && !NAMES_OTHER_DANGERS.test(text),
  // Given a deleted script, bash exits 127; dash exits 2, which would block every command.
  frontCommand: (front, args) => `bash ${front} ${args}`.trimEnd(),
};
