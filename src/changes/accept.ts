import {
  type AcceptanceFile,
  canAccept,
  createAcceptance,
  findAcceptance,
  findAcceptanceFile,
} from '../audit/acceptance.ts';
import { listAccepted, listAllFindings } from '../audit/audit.ts';
import type { Finding } from '../audit/finding.ts';
import { type Acceptance, HOOKRACK_FILE_VERSION } from '../audit/hookrack-file.ts';
import { nameHook } from '../catalogue/name.ts';
import type { Inventory } from '../claude/model.ts';
import type { Editor } from '../json/editor.ts';
import type { JsonItem } from '../json/item.ts';
import { groupBy } from '../system/collections.ts';
import { Failure } from '../system/failure.ts';
import { isIgnored, isTracked } from '../system/git.ts';
import { canonical } from '../system/json.ts';
import { shortPath } from '../system/paths.ts';
import { Draft } from './plan/draft.ts';
import { openJson } from './plan/json-file.ts';
import type { Plan } from './plan/plan.ts';
import { selectFindings } from './select-findings.ts';

export type AcceptRequest = {
  readonly action: 'accept';
  readonly key: string;
  readonly reason?: string;
  /** Take the acceptance back. */
  readonly revoke?: boolean;
};

export function planAccept(inventory: Inventory, { key, reason = '', revoke }: AcceptRequest): Plan {
  if (!revoke && reason.trim() === '')
    throw new Failure('usage', 'Give a reason why the finding is fine, for whoever reads it later.');
  const findings = selectFindings(inventory, revoke ? listAccepted(inventory) : listAllFindings(inventory), key);
  const draft = new Draft(inventory);
  for (const [path, own] of groupBy(findings, (finding) => findAcceptanceFile(inventory, finding).path)) {
    const file = findAcceptanceFile(inventory, own[0] as Finding);
    const editor = openAcceptances(inventory, file);
    const list = editor.root.get('accepted') ?? editor.root.insert([], { key: 'accepted' });
    if (revoke) for (const finding of own) findEntry(inventory, list, finding)?.remove();
    else for (const finding of own) record(inventory, file, list, finding, reason.trim());

    if (isEmptyHookrackFile(editor)) draft.write(path, undefined, 'acceptances');
    else draft.writeText(path, editor.text(), 'acceptances');
    if (!revoke) draft.note({ kind: 'accepted', path, reach: getReach(inventory, file) });
  }
  return draft.finish(`${revoke ? 'Stop accepting' : 'Accept'} ${nameFinding(inventory, findings[0] as Finding)}`);
}

/** Whether it holds nothing but its version and an empty list. */
export const isEmptyHookrackFile = ({ root }: Editor): boolean =>
  root.children.every((item) => item.key === 'version' || (item.key === 'accepted' && item.children.length === 0));

function openAcceptances({ host, files }: Inventory, { path, document, problem }: AcceptanceFile): Editor {
  if (problem)
    throw new Failure('hookrack-file', `${shortPath(host, path)} was left alone, because ${problem.clause}.`);
  const editor = openJson(path, files.read(path), document);
  if (!editor.root.get('version')) editor.root.set('version', HOOKRACK_FILE_VERSION);
  return editor;
}

function record(inventory: Inventory, file: AcceptanceFile, list: JsonItem, finding: Finding, reason: string): void {
  if (!canAccept(file, finding)) {
    const why = `${finding.code} warns whoever clones this repository, so the repository cannot accept it.`;
    throw new Failure('cannot-accept', why, `To leave it out of one audit, add --ignore ${finding.code}.`);
  }
  const acceptance = createAcceptance(inventory, finding, reason);
  const existing = findEntry(inventory, list, finding) ?? findEqual(list, acceptance);
  if (existing) existing.set('reason', reason);
  else list.insert(acceptance);
}

function findEntry(inventory: Inventory, list: JsonItem, finding: Finding): JsonItem | undefined {
  const acceptance = findAcceptance(inventory, finding);
  return acceptance && findEqual(list, acceptance);
}

function findEqual(list: JsonItem, acceptance: Acceptance): JsonItem | undefined {
  const text = canonical(acceptance);
  return list.children.find((item) => canonical(item.value()) === text);
}

function getReach(inventory: Inventory, { path, isShared }: AcceptanceFile): 'personal' | 'shared' | 'ignored' {
  const { repository } = inventory;
  if (!isShared) return 'personal';
  const isLeftOut = repository && isIgnored(inventory, repository, path) && !isTracked(inventory, repository, path);
  return isLeftOut ? 'ignored' : 'shared';
}

function nameFinding(inventory: Inventory, { code, hooks: [hook], path }: Finding): string {
  return `${code} in ${hook ? nameHook(inventory, hook) : shortPath(inventory.host, path)}`;
}
