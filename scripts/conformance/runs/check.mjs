// Compares `hookrack runs` with what the hooks of a history counted themselves.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { withLayout } from '../layout.mjs';
import { observe } from '../sandbox/observe.mjs';

const CLI = path.join(import.meta.dirname, '../../../dist/cli.cjs');
/** Claude Code ends its background hooks as it exits. The last one needs a moment to count itself. */
const CLOSING_PAUSE_MS = 200;
const ENDINGS = { failed: ['fail', 'invalid'], blocked: ['block', 'deny'], timedOut: ['hang'] };

/** A transcript shows every one of these events, so a hook must have run as often as it matched. */
const ALWAYS_TRACED = new Set([
  'UserPromptSubmit',
  'PreToolUse',
  'PostToolUse',
  'PostToolUseFailure',
  'SubagentStart',
  'SubagentStop',
  'Stop',
]);

const getName = ({ handler }) => /\bh\d+\b/.exec([handler.command, ...(handler.args ?? [])].join(' '))[0];

function countTruth(tally, name) {
  const endings = tally.filter((line) => line.startsWith(`${name} `)).map((line) => line.split(' ')[1]);
  const count = (names) => endings.filter((ending) => names.includes(ending)).length;
  const outcomes = Object.entries(ENDINGS).map(([figure, names]) => [figure, count(names)]);
  return { matched: endings.length, recorded: endings.length, timed: endings.length, ...Object.fromEntries(outcomes) };
}

/** The figures that must equal the truth. The others may be lower. */
function listExactFigures({ event, handler }, isLogged) {
  // Claude Code may exit before a hook in the background has been heard from.
  if (isLogged && handler.async) return ['matched', 'recorded'];
  if (isLogged)
    return ['matched', 'recorded', 'failed', 'blocked', 'timedOut', ...(event === 'SessionEnd' ? [] : ['timed'])];
  return ALWAYS_TRACED.has(event) ? ['matched'] : [];
}

function findContradictions(report, tally, isLogged) {
  const running = report.hooks.filter(({ status }) => status !== 'merged');
  const isOnPrompt = ({ event }) => event === 'UserPromptSubmit';
  const wasPromptBlocked = running.some((hook) => isOnPrompt(hook) && countTruth(tally, getName(hook)).blocked > 0);
  const problems = running.flatMap((hook) => {
    // A blocked prompt cancels a hook that hangs, before it can time out.
    const mayBeCancelled = isOnPrompt(hook) && wasPromptBlocked;
    const exact = listExactFigures(hook, isLogged).filter((figure) => !(mayBeCancelled && figure === 'timedOut'));
    return Object.entries(countTruth(tally, getName(hook)))
      .filter(([figure, truth]) => (exact.includes(figure) ? hook[figure] !== truth : hook[figure] > truth))
      .map(([figure, truth]) => `${getName(hook)} on ${hook.event}: ${figure} is ${hook[figure]}, but was ${truth}`);
  });

  // What is unattributed must fit into what is missing from that event's hooks.
  for (const { event } of report.unattributed) {
    const hooks = running.filter((hook) => hook.event === event);
    const reported = [...report.hooks, ...report.unattributed].filter((item) => item.event === event);
    for (const figure of ['recorded', ...Object.keys(ENDINGS)]) {
      const truth = hooks.reduce((sum, hook) => sum + countTruth(tally, getName(hook))[figure], 0);
      const total = reported.reduce((sum, item) => sum + item[figure], 0);
      if (total > truth) problems.push(`${event}: ${figure} is ${total} in all, but was ${truth}`);
    }
  }
  if (isLogged) problems.push(...report.unattributed.map(({ event }) => `a run on ${event} is unattributed`));
  return [...problems, ...report.gone.map(({ command }) => `${command} is said to be gone`)];
}

/** Resolves to { problems, hookRuns }. */
export const checkHistory = (claude, given) =>
  withLayout(given, async (layout) => {
    const { root, home, directory } = layout;
    const env = { HOME: home, USERPROFILE: home, HOOKRACK_MANAGED_DIR: path.join(root, 'managed') };
    let report;
    for (const launch of layout.launches) {
      await observe(claude, { ...layout, ...launch, launches: undefined, closingPauseMs: CLOSING_PAUSE_MS });
      // After every launch, so that the cache has to follow files that grow.
      report = JSON.parse(execFileSync(process.execPath, [CLI, 'runs', '--json'], { cwd: directory, env }));
    }
    const tally = fs.readFileSync(path.join(root, 'tally'), 'utf8').split('\n').filter(Boolean);
    const isLogged = layout.launches.every(({ args }) => args.includes('--debug'));
    return { problems: findContradictions(report, tally, isLogged), hookRuns: tally.length, isLogged };
  });
