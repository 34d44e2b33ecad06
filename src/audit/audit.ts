import type { Hook, Inventory } from '../claude/model.ts';
import { getOrCreate } from '../system/collections.ts';
import { findAcceptance } from './acceptance.ts';
import { canBeEdited } from './editable.ts';
import { type AcceptedFinding, type Finding, type Rule, SEVERITIES } from './finding.ts';
import { RULES } from './rules/index.ts';

type AuditResult = { readonly open: readonly Finding[]; readonly accepted: readonly AcceptedFinding[] };

const auditedInventories = new WeakMap<Inventory, AuditResult>();

/** The findings that nobody has accepted, the most severe first, then in file order. Each inventory is audited once. */
export function audit(inventory: Inventory): readonly Finding[] {
  const steps = auditInSteps(inventory);
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}

/** The findings that `audit` leaves out. They offer no repair, as they are to stay as they are. */
export function listAccepted(inventory: Inventory): readonly AcceptedFinding[] {
  audit(inventory);
  return auditedInventories.get(inventory)?.accepted ?? [];
}

export const listAllFindings = (inventory: Inventory): Finding[] => [...audit(inventory), ...listAccepted(inventory)];

/** A quicker `audit` for a caller that has no use for hints. Some may still be among the findings. */
export const auditWithoutHints = (inventory: Inventory): readonly Finding[] =>
  auditWithRules(inventory, ({ severities }) => severities.some((severity) => severity !== 'hint'));

/** The findings of just the rules that `isWanted` picks. */
export function auditWithRules(inventory: Inventory, isWanted: (rule: Rule) => boolean): readonly Finding[] {
  const findings = RULES.filter(isWanted).flatMap((rule) => applyRule(inventory, rule));
  return separateAccepted(inventory, finishAudit(inventory, findings)).open;
}

/** The findings about one hook, from the rules that `isWanted` picks. */
export function auditHook(inventory: Inventory, hook: Hook, isWanted = (_: Rule) => true): AuditResult {
  const findings = RULES.filter(isWanted).flatMap((rule) => applyRule(inventory, rule, hook));
  const own = findings.filter(({ hooks }) => hooks.includes(hook));
  return separateAccepted(inventory, finishAudit(inventory, own));
}

const applyRule = (inventory: Inventory, { code, warnsStrangers, check }: Rule, only?: Hook): Finding[] =>
  check(inventory, only).map((report) => ({ ...report, code, warnsStrangers }));

/** `audit`, pausing after each rule, for a caller that has frames to draw. */
export function* auditInSteps(inventory: Inventory): Generator<void, readonly Finding[]> {
  const findings: Finding[] = [];
  for (const rule of RULES) {
    const finished = auditedInventories.get(inventory);
    if (finished) return finished.open;
    for (const finding of applyRule(inventory, rule)) findings.push(finding);
    yield;
  }
  return getOrCreate(auditedInventories, inventory, () => separateAccepted(inventory, finishAudit(inventory, findings)))
    .open;
}

function separateAccepted(inventory: Inventory, findings: readonly Finding[]): AuditResult {
  const open: Finding[] = [];
  const accepted: AcceptedFinding[] = [];
  for (const finding of findings) {
    const reason = findAcceptance(inventory, finding)?.reason;
    if (reason === undefined) open.push(finding);
    else accepted.push({ ...finding, repair: undefined, reason });
  }
  return { open, accepted };
}

function finishAudit(inventory: Inventory, found: readonly Finding[]): Finding[] {
  const files = new Map(inventory.sources.map((source, index) => [source.path, index]));
  const stuck = new Set(inventory.sources.filter((source) => !canBeEdited(inventory, source)).map(({ path }) => path));
  const findings = found.map((finding) => (stuck.has(finding.path) ? { ...finding, repair: undefined } : finding));
  return findings.sort(
    (a, b) =>
      SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
      (files.get(a.path) ?? files.size) - (files.get(b.path) ?? files.size) ||
      a.line - b.line ||
      a.column - b.column,
  );
}
