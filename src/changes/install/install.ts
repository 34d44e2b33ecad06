import { nativeShellTool, startFields } from '../../catalogue/handlers.ts';
import { listTemplateInstalls } from '../../catalogue/installs.ts';
import { parseAssignments, requireValidOptions, resolveOptions } from '../../catalogue/options.ts';
import { revealSecretOptions } from '../../catalogue/secret-options.ts';
import type { Template, TemplateOptions } from '../../catalogue/template.ts';
import { requireTemplate } from '../../catalogue/templates.ts';
import type { Inventory, WritableScope } from '../../claude/model.ts';
import { groupBy, unique } from '../../system/collections.ts';
import { Failure } from '../../system/failure.ts';
import { canonical } from '../../system/json.ts';
import { joinWords } from '../../system/text.ts';
import { withDuplicateNotes } from '../effects/notes.ts';
import { Draft } from '../plan/draft.ts';
import type { Plan } from '../plan/plan.ts';
import { requireDestination } from '../plan/targets.ts';
import { noteSharedScope, noteSwitches } from '../scope-notes.ts';
import { addTemplateNotes } from './note.ts';
import { putReceipt, type Receipt } from './receipts.ts';
import { registerHandlers } from './register.ts';
import { offerReplacement } from './replace.ts';
import { storeSecrets } from './secrets.ts';
import { type InstallTarget, writeTemplateFiles } from './template-files.ts';

export type InstallRequest = {
  readonly action: 'install';
  readonly templates: readonly string[];
  /** Without one, each template goes to its suggested scope. */
  readonly scope?: WritableScope;
  /** `KEY=VALUE` pairs. Options that are not named keep their installed value. */
  readonly set?: readonly string[];
  /** Remove the person's own hooks that do the same job. */
  readonly replace?: boolean;
  /** The ids of similar hooks to remove although hookrack cannot tell whether they do more. */
  readonly forced?: readonly string[];
  /** Overwrite a script that was edited, and commit an option that may be a secret. */
  readonly force?: boolean;
};

export function planInstall(inventory: Inventory, request: InstallRequest): Plan {
  const templates = unique(request.templates).map(requireTemplate);
  if (templates.length === 0) {
    throw new Failure('usage', 'Name a template to install. `hookrack templates` lists them.');
  }
  const given = parseAssignments(request.set ?? [], templates);
  const draft = new Draft(inventory);
  const targets = templates.map((template) => installTemplate(draft, template, given, request));
  const titles = [...groupBy(targets, ({ scope }) => scope)].map(
    ([scope, some]) => `${joinWords(some.map(({ template }) => template.name))} in ${scope} scope`,
  );
  return withDuplicateNotes(inventory, draft.finish(`Install ${joinWords(titles)}`));
}

function installTemplate(
  draft: Draft,
  template: Template,
  given: TemplateOptions,
  request: InstallRequest,
): InstallTarget {
  const { inventory } = draft;
  const { host } = inventory;
  const scope = request.scope ?? template.suggestedScope;
  const source = requireDestination(inventory, scope);
  const existing = listTemplateInstalls(inventory).find(
    (install) => install.template === template && install.source === source,
  );
  const chosen = resolveOptions(template, existing?.options ?? {}, given);
  const wanted = fillEmptyOptions(chosen, template.suggestOptions?.(source.owner ?? host.directory, scope) ?? {});
  const revealed = revealSecretOptions(inventory, template, wanted);
  requireValidOptions(template, revealed);
  const options = storeSecrets(draft, { template, scope, source, options: wanted }, existing?.options);
  const target = { template, scope, source, options };

  addTemplateNotes(draft, template, template.checkFiles?.(inventory, options, existing?.options));
  registerHandlers(draft, target, existing?.hooks ?? [], request.force);
  const receipt = writeTemplateFiles(draft, target, request.force);
  updateSettings(draft, target, receipt);
  offerReplacement(draft, target, request);

  // An edited script is the person's own code, which hookrack does not run unasked.
  const keepsEditedScript = draft.offers.some((offer) => offer.option === 'force');
  if (!keepsEditedScript) {
    draft.startChecks.push(startFields(host, template, scope, options, { matcher: nativeShellTool(host) }));
  }

  addTemplateNotes(draft, template, template.advice?.({ host, scope, options: revealed }));
  if (!existing) noteSharedScope(draft, source);
  noteSwitches(draft, source);
  return target;
}

const fillEmptyOptions = (options: TemplateOptions, suggested: TemplateOptions): TemplateOptions =>
  Object.fromEntries(Object.entries(options).map(([key, value]) => [key, value || (suggested[key] ?? '')]));

/** Adds the top-level settings that the template wants, and takes back those that its options now decline. */
function updateSettings(draft: Draft, { template, source, scope, options }: InstallTarget, receipt: Receipt): void {
  const { root } = draft.settings(source);
  const added = { ...receipt.added };
  const wanted = template.settings?.({ host: draft.inventory.host, scope, options }) ?? {};
  for (const [key, value] of Object.entries(wanted)) {
    if (root.get(key)) continue;
    root.set(key, value);
    added[key] = value;
    draft.note({ kind: 'setting-added', key, value });
  }
  for (const key of template.declinedSettings?.(options) ?? []) {
    const isAsAdded = key in added && canonical(root.get(key)?.value()) === canonical(added[key]);
    if (isAsAdded) root.set(key, undefined);
    delete added[key];
  }
  if (canonical(added) !== canonical(receipt.added)) {
    putReceipt(draft, source.path, template.name, { ...receipt, added });
  }
}
