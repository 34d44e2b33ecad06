import type { Host } from '../base/host.ts';
import { shortPath } from '../base/paths.ts';
import type { Hook, Inventory, Scope, Source } from '../claude/model.ts';
import { childOf, type Document } from '../document/document.ts';
import type { Draft } from '../plan/draft.ts';

/** Error: cannot work as written, or breaks something else. Warning: works only sometimes. Hint: harmless. */
export const SEVERITIES = ['error', 'warning', 'hint'] as const;
export type Severity = (typeof SEVERITIES)[number];

export type Site = {
  readonly scope: Scope;
  readonly path: string;
  readonly document: Document | undefined;
  readonly line: number;
  readonly column: number;
};

/** What a rule found. */
export type Report = Site & {
  readonly severity: Severity;
  /** What is wrong and what will happen, in whole sentences. */
  readonly message: string;
  /** What to do about it. */
  readonly advice: string;
  readonly hooks: readonly Hook[];
  /** The fix, where there is one right answer. */
  readonly repair?: (draft: Draft) => void;
  /** Set on duplicates, which can be resolved by choosing one of `hooks` to keep. */
  readonly isChoice?: boolean;
};

export type Finding = Report & { readonly code: string };

export type Rule = {
  readonly code: string;
  /** For the rules page: the severities that it can report, what it finds, and what `--fix` does, if anything. */
  readonly severities: readonly Severity[];
  readonly summary: string;
  readonly fix?: string;
  check(inventory: Inventory): readonly Report[];
};

export function atOffset({ scope, path, document }: Pick<Source, 'scope' | 'path' | 'document'>, offset: number): Site {
  return { scope, path, document, ...(document?.positionAt(offset) ?? { line: 1, column: 1 }) };
}

/** The place of a hook's handler, or of one of its fields. */
export const atHook = (hook: Hook, field?: string): Site =>
  atOffset(hook, ((field && childOf(hook.node, field)) || hook.node).offset);

/** `file:line` */
export const placeOf = (host: Host, { path, line }: Pick<Site, 'path' | 'line'>): string =>
  `${shortPath(host, path)}:${line}`;
