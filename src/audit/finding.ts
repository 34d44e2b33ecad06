import type { Hook, Inventory, Scope, Source } from '../claude/model.ts';
import { type Document, getChild } from '../json/document.ts';
import type { Host } from '../system/host.ts';
import { shortPath } from '../system/paths.ts';
import { joinWords, truncate } from '../system/text.ts';
import type { NextStep } from './next-step.ts';
import type { Repair } from './repair.ts';

/** Error: cannot work as written, or breaks something else. Warning: works only sometimes. Hint: harmless. */
export const SEVERITIES = ['error', 'warning', 'hint'] as const;
export type Severity = (typeof SEVERITIES)[number];

export type FindingLocation = {
  readonly scope: Scope;
  readonly path: string;
  readonly document: Document | undefined;
  readonly line: number;
  readonly column: number;
};

/** What a rule found. */
export type RuleReport = FindingLocation & {
  readonly severity: Severity;
  /** What is wrong and what will happen, in whole sentences. */
  readonly message: string;
  /** What to do about it by hand. Empty if the steps say it all. */
  readonly advice: string;
  /** What hookrack can do about it. */
  readonly steps?: readonly NextStep[];
  readonly hooks: readonly Hook[];
  /** The fix, where there is one right answer. It is made only if the result does no harm. */
  readonly repair?: Repair;
  /** Tells apart the findings of one rule about the same hook or file, such as the name of a field. Acceptances store it. */
  readonly detail?: string;
  /** Set where Claude Code ignores something that was meant to limit the hook, or to turn it off. */
  readonly isUnrestricted?: boolean;
  /** Set on duplicates, which can be resolved by choosing one of `hooks` to keep. */
  readonly isChoice?: boolean;
  /** Set where the file goes out with the project, though its scope is not `project`. */
  readonly isCommitted?: boolean;
};

export type Finding = RuleReport & Pick<Rule, 'code' | 'warnsStrangers'>;

export type AcceptedFinding = Finding & { readonly reason: string };

export type Rule = {
  readonly code: string;
  /** For the rules page: the severities that it can report, what it finds, and what `--fix` does, if anything. */
  readonly severities: readonly Severity[];
  readonly summary: string;
  readonly fix?: string;
  /** Set if the fix must come before others in its file: it makes the text editable, or it moves hooks about. */
  readonly stage?: 'text' | 'structure';
  /** Set if it warns someone who has just cloned the repository, which therefore cannot accept the finding. */
  readonly warnsStrangers?: boolean;
  /** With `only`, it may leave out the reports that are not about that hook. */
  check(inventory: Inventory, only?: Hook): readonly RuleReport[];
};

export function atOffset(
  { scope, path, document }: Pick<Source, 'scope' | 'path' | 'document'>,
  offset: number,
): FindingLocation {
  return { scope, path, document, ...(document?.positionAt(offset) ?? { line: 1, column: 1 }) };
}

/** The place of a hook's handler, or of one of its fields. */
export const atHook = (hook: Hook, field?: string): FindingLocation =>
  atOffset(hook, ((field && getChild(hook.node, field)) || hook.node).offset);

/** `file:line` */
export const formatPlace = (host: Host, { path, line }: Pick<FindingLocation, 'path' | 'line'>): string =>
  `${shortPath(host, path)}:${line}`;

/** Names a finding in a way that survives edits elsewhere in its file. */
export const getFindingKey = ({ code, hooks, path }: Finding): string => `${code}:${hooks[0]?.id ?? path}`;

/** A value from a file, short enough to stand in a sentence. */
export const quoteBriefly = (text: string): string => `"${truncate(text, 60)}"`;

/** "a, b, c and 4 more" */
export const joinFirstFew = (items: readonly string[], limit = 4): string =>
  joinWords(items.length > limit + 1 ? [...items.slice(0, limit), `${items.length - limit} more`] : items);

/** `project` stands for all that is committed, the project's skills and agents too. */
const concernsScope = (finding: Finding, scope: string | undefined): boolean =>
  scope === undefined ||
  finding.scope === scope ||
  (scope === 'project' && !!finding.isCommitted) ||
  (!!finding.isChoice && finding.hooks.some((hook) => hook.scope === scope));

export type FindingFilter = { readonly ignore?: readonly string[]; readonly scope?: string };

export const isSelected = (finding: Finding, { ignore, scope }: FindingFilter): boolean =>
  !ignore?.includes(finding.code) && concernsScope(finding, scope);
