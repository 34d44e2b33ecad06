import { loadInventory } from '../claude/inventory.ts';
import type { Hook, Inventory } from '../claude/model.ts';
import { Files } from '../system/files.ts';
import type { Host } from '../system/host.ts';
import type { Finding } from './finding.ts';
import { findAuditedFolders, withDirectory } from './projects.ts';
import { RepeatedHooks } from './repeated.ts';

/** `project` is the folder that a finding belongs to; one about the user's or managed settings has none. */
export type ProjectFinding = Finding & { readonly project?: string };
export type RecursiveAudit = { readonly projects: number; readonly findings: readonly ProjectFinding[] };

/** Audits every project below the start directory. Findings that the projects share come first, and once. */
export function auditRecursively(
  host: Host,
  audit: (inventory: Inventory) => readonly Finding[],
  onProgress: (doing: string) => void,
): RecursiveAudit {
  const files = new Files();
  const projects = findAuditedFolders(host, files, (found) => onProgress(`Looking for projects: ${found} so far`));
  const audited = new Set(projects);
  const findings = new Map<string, ProjectFinding>();
  const repeated = new RepeatedHooks();
  const isAuditedElsewhere = ({ source }: Hook) => source.role === 'parent' && audited.has(source.owner ?? '');
  for (const [index, project] of (projects.length > 0 ? projects : [host.directory]).entries()) {
    onProgress(`Auditing project ${index + 1} of ${projects.length}`);
    const inventory = loadInventory(withDirectory(host, project), files);
    repeated.add(inventory);
    const seen = new Map<string, number>();
    for (const finding of audit(inventory)) {
      if (finding.hooks.some(isAuditedElsewhere)) continue;
      const { code, path, line, column, hooks } = finding;
      const copies = finding.isChoice ? hooks.map((hook) => hook.id) : [];
      const place = [code, path, line, column, ...copies].join('\0');
      // One rule can find several things in one place.
      const ordinal = (seen.get(place) ?? 0) + 1;
      seen.set(place, ordinal);
      const key = `${place}\0${ordinal}`;
      if (!findings.has(key)) findings.set(key, isShared(inventory, finding) ? finding : { ...finding, project });
    }
  }
  const all: ProjectFinding[] = [...findings.values(), ...repeated.findings(host)];
  return { projects: projects.length, findings: all.sort((a, b) => Number(!!a.project) - Number(!!b.project)) };
}

/** Whether every project has this finding, as it is about the user's or managed settings alone. */
function isShared({ sources }: Inventory, { scope, path, hooks, isChoice, isCommitted }: Finding): boolean {
  const isInProjectFile = sources.some((source) => source.owner && source.path === path);
  if (scope === 'project' || scope === 'local' || isInProjectFile || isCommitted) return false;
  return !isChoice || hooks.every((hook) => !hook.source.owner);
}
