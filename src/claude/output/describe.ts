// The wording of what Claude Code makes of a hook's answer. `test` prints it, and audit rules quote it.
import { formatCount } from '../../system/text.ts';
import { findEvent } from '../events.ts';
import { REASON_GOES_TO_CLAUDE } from './event-groups.ts';
import type { IgnoredField, OutputIssue } from './fields.ts';
import { type HookOutcome, MAX_OUTPUT_CHARACTERS, type Remark } from './outcome.ts';

const BLOCK_CAUSES = {
  event: 'That',
  option: 'With "onFailure": "block", that',
  'no-git-bash': 'Without Git Bash, that',
};

const APPLIED_FIELDS: Readonly<Record<string, string>> = {
  updatedInput: "The tool's input is replaced.",
  updatedToolOutput: "Claude reads the hook's version of the tool's output.",
  updatedMCPToolOutput: "Claude reads the hook's version of an MCP tool's output.",
  initialUserMessage: "The session opens with the hook's message.",
  sessionTitle: 'The session gets a new title.',
  watchPaths: 'Claude Code watches the listed files.',
  reloadSkills: 'Skills are loaded again.',
  retry: 'Claude is told that it may try again.',
  displayContent: "You see the hook's text in place of Claude's.",
  worktreePath: 'Claude Code uses the worktree that the hook names.',
  terminalSequence: 'In an interactive session, Claude Code writes the sequence to your terminal.',
};

/** The sentences quote the hook's output, so they must be masked and escaped before they are shown. */
export function describeOutcome(event: string, { remarks }: HookOutcome): string[] {
  if (remarks.length === 0) return ['It has no objection.'];
  return remarks.map((remark) => describeRemark(event, remark));
}

const describeBlock = (event: string): string => findEvent(event)?.blocks ?? 'denies the permission';

/** Ends a sentence with the hook's own words, if it had any. */
const endWith = (lead: string, text: string | undefined): string => (text ? `${lead}: ${text}` : '.');

export function describeRemark(event: string, remark: Remark): string {
  switch (remark.kind) {
    case 'cannot-start':
      return `It could not start: ${remark.text}`;
    case 'cannot-send':
      return `The request failed: ${remark.text}`;
    case 'timed-out':
      return `It was stopped after ${remark.seconds} s.`;
    case 'killed':
      return 'It was ended by a signal.';
    case 'exit-code':
      return `It exited with ${remark.code}.`;
    case 'http-status':
      return `The server answered with status ${remark.code}. Only a 2xx status with a JSON body can decide anything.`;
    case 'body-not-json':
      return 'The response must be empty or a JSON object, and it is neither.';
    case 'invalid-json':
      return `This JSON is ignored, because ${describeOutputIssue(event, remark.issue)}.`;
    case 'taken-for-missing-script':
      return 'Claude Code takes this for a missing script, so exit 2 does not block.';
    case 'exit-2-ignored':
      if (event === 'PermissionRequest') return 'Exit 2 is ignored on PermissionRequest: deny with JSON instead.';
      return `Exit 2 blocks nothing on ${event}.`;
    case 'no-worktree-path':
      return 'It printed no path, which fails the creation.';

    case 'failure-blocks':
      return `${BLOCK_CAUSES[remark.cause]} ${describeBlock(event)}.`;
    case 'failure-reported':
      return 'The tool has already run, so nothing is blocked, but Claude reads that the hook failed.';
    case 'failure-ignored':
      return 'That stops nothing, and Claude is not told.';
    case 'exit-1-does-not-block':
      return 'Exit 1 does not block; only exit 2 does. Claude is not told.';

    case 'blocked': {
      if (!remark.text) return `It ${describeBlock(event)}, and gives no reason.`;
      const reader = REASON_GOES_TO_CLAUDE.has(event) ? 'Claude reads' : 'the reason is';
      return `It ${describeBlock(event)}, and ${reader}: ${remark.text}`;
    }
    case 'feedback':
      return `The tool has already run, so nothing is blocked${endWith(', but Claude reads', remark.text)}`;
    case 'asked':
      return `Claude Code asks you first${endWith('', remark.text)}`;
    case 'stopped':
      return `It stops Claude${endWith(', and you see', remark.text)}`;
    case 'call-still-runs':
      return 'The tool call still runs first: "continue": false does not block it. Deny it as well.';
    case 'approved':
      return 'It allows this without asking you, unless a deny rule applies.';
    case 'answered':
      return 'It answers the MCP server in your place.';
    case 'deferred':
      return 'It defers the call in a run with -p, and has no effect elsewhere.';
    case 'background':
      return 'It runs in the background, so it cannot block or decide anything.';

    case 'context':
      return `Claude reads: ${remark.text}`;
    case 'shown':
      return `You see: ${remark.text}`;
    case 'wakes':
      return `Exit 2 wakes Claude, which reads: ${remark.text}`;
    case 'worktree':
      return `Claude Code uses this worktree: ${remark.text}`;
    case 'applied-field':
      return APPLIED_FIELDS[remark.field] ?? `"${remark.field}" is applied.`;

    case 'over-cap':
      return `Its ${formatCount(remark.length)} characters pass Claude Code's cap of ${formatCount(MAX_OUTPUT_CHARACTERS)}. The text is saved to a file, and only its path and a 2 KB preview are passed on.`;
    case 'unseen':
      if (remark.stream === 'stdout') return `Nobody sees its stdout: Claude does not read plain output on ${event}.`;
      return 'Nobody sees its stderr: with exit 0 it does not reach Claude or you, only the debug log.';
    case 'reason-on-stdout':
      return 'Nobody sees its stdout: the reason must go to stderr.';
    case 'stray-json':
      return 'The JSON is ignored, because stdout holds other text too.';
    case 'ignored-field':
      return `"${remark.field}" is ignored${describeIgnoredField(event, remark)}.`;
  }
}

/** A clause to follow "because". */
function describeOutputIssue(event: string, issue: OutputIssue): string {
  switch (issue.kind) {
    case 'syntax':
      return 'it is not one valid object';
    case 'wrong-type':
      return `"${issue.field}" must be ${issue.expected}`;
    case 'takes-no-specific-output':
      return `${event} takes no "hookSpecificOutput"`;
    case 'wrong-event-name':
      return `"hookSpecificOutput" needs "hookEventName": "${event}"`;
  }
}

function describeIgnoredField(event: string, { because }: IgnoredField): string {
  switch (because) {
    case 'unknown':
      return `, because ${event} has no such field`;
    case 'belongs-in-specific-output':
      return ', because it belongs inside "hookSpecificOutput"';
    case 'belongs-at-top-level':
      return ', because it belongs at the top level';
    case 'not-on-this-event':
      return ` on ${event}`;
    case 'in-background':
      return ' in the background';
    case 'unsafe-sequence':
      return ', because it may hold only a bell and OSC 0, 1, 2, 9, 99 or 777';
  }
}
