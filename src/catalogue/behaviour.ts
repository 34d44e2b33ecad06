// Summarises what a hand-written hook does, so that it can be compared with a template.
import { analyzeHook, getHookSummary } from '../claude/command.ts';
import { parseMatcher } from '../claude/matcher.ts';
import type { Hook, Inventory } from '../claude/model.ts';
import { listRefusals } from '../claude/refusals.ts';
import { isInstalled } from '../scripts/analysis/scripts.ts';
import { emptyFacts, type Reach, type ScriptFacts, type Start } from '../scripts/facts.ts';
import type { Process } from '../scripts/processes.ts';
import { findCode } from '../scripts/programs/interpreters.ts';
import { findRunner } from '../scripts/programs/runners.ts';
import { showSymbolic } from '../scripts/symbolic.ts';

/** `steers` is any answer but a refusal that changes what Claude Code does, such as an approval or added context. */
export type BehaviourEffect = 'writes' | 'connects' | 'refuses' | 'steers';

export type Behaviour = {
  readonly hook: Hook;
  /** The tools or notification types that its matcher names. Undefined if it matches all. */
  readonly subjects: readonly string[] | undefined;
  /** The facts of all its processes together. */
  readonly facts: ScriptFacts;
  /** The programs that do its work: no interpreters, text filters or programs that are not known. */
  readonly programs: readonly Start[];
  readonly effects: ReadonlySet<BehaviourEffect>;
  readonly refusals: readonly Reach[];
  /** Its code in languages that are not parsed, such as PowerShell. */
  readonly unparsed: readonly { readonly runner: string; readonly code: string }[];
  /** Whether anything else was not worked out: a program, a call, a package or a missing script. */
  readonly hasUnknowns: boolean;
};

/** Programs that only take text apart, or ask about the machine. */
const HELPERS = new Set(
  `awk base64 cat cut date egrep fgrep grep head hostname iconv id jq sed sleep sort tail tee tr tty uname uniq wc whoami
   chmod mkdir touch`.split(/\s+/),
);
const STEERING = /"(allow|approve|updatedInput|additionalContext|systemMessage|stopReason)"|"continue":\s*false/;

export function findBehaviour(inventory: Inventory, hook: Hook): Behaviour {
  const processes = analyzeHook(inventory, hook)?.processes ?? [];
  const facts = mergeFacts(processes);
  const refusals = listRefusals(facts);
  const unknownPrograms = new Set(facts.unknowns.map(({ kind, name }) => kind === 'program' && name));

  const effects = new Set<BehaviourEffect>();
  if (facts.files.some(({ access, path }) => access === 'write' && path !== '/dev/tty')) effects.add('writes');
  if (facts.connections.length > 0) effects.add('connects');
  if (refusals.length > 0) effects.add('refuses');
  if (facts.outputs.some(({ texts }) => texts.some((text) => STEERING.test(text)))) effects.add('steers');
  return {
    hook,
    subjects: listSubjects(hook),
    facts,
    programs: facts.starts.filter((start) => !isHelper(start) && !unknownPrograms.has(start.name)),
    effects,
    refusals,
    unparsed: findUnparsedCode(inventory, hook, processes),
    hasUnknowns: hasUnknowns(inventory, facts),
  };
}

/** Whether the hook fires for none but these subjects. One without a matcher picks by its input. */
export const firesOnlyFor = ({ subjects = [] }: Behaviour, names: readonly string[]): boolean =>
  subjects.every((subject) => names.includes(subject));

export const hasOnlyEffects = ({ effects }: Behaviour, ...allowed: readonly BehaviourEffect[]): boolean =>
  [...effects].every((effect) => allowed.includes(effect));

/** A program with its arguments, such as `ruff check …`. An ellipsis stands for what is known only at run time. */
export const toCommandLine = ({ name, args }: Start): string => showSymbolic([name, ...args].join(' '));

/** The words of a regular expression, in lower case. */
export const listWords = (pattern: string): string[] =>
  pattern
    .replace(/\[\^?(?:\[:\w+:\]|[^\]])*\]|\\[bBdDsSwW]|\{[\d,]+\}/g, ' ')
    .toLowerCase()
    .match(/[\p{L}\d]+/gu) ?? [];

function mergeFacts(processes: readonly Process[]): ScriptFacts {
  const kinds = Object.keys(emptyFacts()) as (keyof ScriptFacts)[];
  const lists = kinds.map((kind) => [kind, processes.flatMap(({ facts }): readonly unknown[] => facts[kind])]);
  return Object.fromEntries(lists);
}

function isHelper({ name, args, effect }: Start): boolean {
  const code = findCode(name, args)?.kind;
  const runsOwnCode = code === 'script' || code === 'inline' || code === 'stdin';
  const asksGit = name === 'git' && effect === 'reads' && (args[0] === 'rev-parse' || args[0] === 'branch');
  return HELPERS.has(name) || runsOwnCode || asksGit || findRunner(name, args) !== undefined;
}

/** `^(Edit|Write)$` names two tools. What is left of any other regex is no tool's name. */
function listSubjects({ event, matcher }: Hook): string[] | undefined {
  const parsed = parseMatcher(event, matcher);
  if (parsed.kind === 'all') return undefined;
  if (parsed.kind === 'names') return [...parsed.names];
  return String(matcher)
    .replace(/[\^$()]/g, '')
    .split('|');
}

function findUnparsedCode({ files }: Inventory, hook: Hook, processes: readonly Process[]): Behaviour['unparsed'] {
  const own = hook.fields.shell === 'powershell' ? [{ runner: 'powershell', code: getHookSummary(hook) }] : [];
  const programs = processes.flatMap(({ launch }) => (launch?.program.language === 'other' ? launch.program : []));
  const launched = programs.map(({ runner, script, inline, args }) => ({
    runner,
    // More code may follow in the arguments, as after a second `-e`.
    code: script ? (files.text(script) ?? '') : showSymbolic([inline?.code, ...args.flat()].join(' ')),
  }));
  return [...own, ...launched];
}

function hasUnknowns({ files }: Inventory, facts: ScriptFacts): boolean {
  const code = facts.files.filter(({ access }) => access === 'run' || access === 'load');
  const isStarted = (path: string) => facts.starts.some(({ name }) => path.replace(/\.exe$/, '').endsWith(name));
  return (
    facts.unknowns.some(({ kind }) => kind !== 'language') ||
    facts.loads.some(({ kind }) => kind !== 'standard' && kind !== 'file') ||
    code.some(({ path, isComputed }) => !isStarted(path) && (isComputed || isInstalled(path) || !files.kind(path)))
  );
}
