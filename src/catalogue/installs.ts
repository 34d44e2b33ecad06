import { analyzeHook, getHookSummary, getParsedCommand, listHookScripts } from '../claude/command.ts';
import type { Hook, Inventory, Source } from '../claude/model.ts';
import type { Process } from '../scripts/processes.ts';
import type { ShellCall } from '../scripts/shell/model.ts';
import { groupBy, memoizeWeak } from '../system/collections.ts';
import { platformPath } from '../system/host.ts';
import { scriptNames } from './handlers.ts';
import { defaultOptions } from './options.ts';
import { getScriptState, type ScriptState } from './scripts.ts';
import type { Template, TemplateOptions } from './template.ts';
import { findTemplate } from './templates.ts';

export type TemplateUse = {
  readonly template: Template;
  readonly options: TemplateOptions;
  /** Where its scripts belong, the `.cjs` first. They need not exist. */
  readonly scripts: readonly string[];
};
export type Install = TemplateUse & { readonly source: Source; readonly hooks: readonly Hook[] };

const TEMPLATE_SCRIPT = /[\\/]hooks[\\/]hookrack[\\/]([\w-]+)\.(?:cjs|sh)$/;
const STATES_BY_URGENCY: readonly ScriptState[] = ['missing', 'edited', 'outdated', 'newer'];

/** Settings files hold no marker, so a template is known by the script that a hook runs. */
export function findTemplateUse(inventory: Inventory, hook: Hook): TemplateUse | undefined {
  if (!getHookSummary(hook).includes('hookrack')) return undefined;
  const calls = getParsedCommand(inventory, hook)?.calls ?? [];
  const call = calls.at(-1);
  const script = call?.script?.path ?? '';
  const template = findTemplate(TEMPLATE_SCRIPT.exec(script)?.[1] ?? '');
  if (!call || !template) return undefined;

  const { join, dirname } = platformPath(inventory.host);
  const scripts = scriptNames(template).map((name) => join(dirname(script), name));
  // A command that does more than find Node and start the script is the person's own.
  if (!calls.slice(0, -1).every((earlier) => isPartOfPreamble(earlier, scripts))) return undefined;
  return { template, options: { ...defaultOptions(template), ...readOptions(template, call) }, scripts };
}

/** The preamble that `startFields` writes runs `set` and `command -v`, and reads the template's shell script. */
function isPartOfPreamble({ name, script }: ShellCall, scripts: readonly string[]): boolean {
  return name === '.' ? scripts.includes(script?.path ?? '') : name === 'set' || name === 'command';
}

function readOptions(template: Template, { args }: ShellCall): TemplateOptions {
  const entries = args.flatMap(({ value }) => {
    const [, key = '', text] = /^--([\w-]+)=(.*)$/s.exec(value ?? '') ?? [];
    return Object.hasOwn(template.options, key) ? [[key, text]] : [];
  });
  return Object.fromEntries(entries);
}

/** One record for each template and file, disabled hooks included. */
export const listTemplateInstalls = memoizeWeak((inventory: Inventory): readonly Install[] => {
  const uses = inventory.hooks.flatMap((hook) => {
    const use = findTemplateUse(inventory, hook);
    return use ? [{ use, hook }] : [];
  });
  const groups = groupBy(uses, ({ use, hook }) => `${use.template.name}\0${hook.source.path}`);
  return [...groups.values()].flatMap((group) => {
    const [first] = group;
    return first ? { ...first.use, source: first.hook.source, hooks: group.map(({ hook }) => hook) } : [];
  });
});

/** The scripts without which a hook cannot work. A handler from 0.1.0 starts Node without the shell script. */
export function listRequiredScripts(inventory: Inventory, { scripts }: TemplateUse, hooks: readonly Hook[]): string[] {
  const named = new Set(hooks.flatMap((hook) => listHookScripts(inventory, hook)));
  return scripts.filter((script) => script.endsWith('.cjs') || named.has(script));
}

/**
 * What a hook runs of the person's own code. A template as hookrack wrote it uses none of their scripts, and following
 * its bundle would take seconds.
 */
export function listOwnProcesses(inventory: Inventory, hook: Hook): readonly Process[] {
  const use = findTemplateUse(inventory, hook);
  if (use && getInstallState(inventory, use) !== 'edited') return [];
  return analyzeHook(inventory, hook)?.processes ?? [];
}

/** The state of the script that most needs attention. */
export function getInstallState(inventory: Inventory, use: TemplateUse & Partial<Install>): ScriptState {
  const needed = listRequiredScripts(inventory, use, use.hooks ?? []);
  const relevant = use.scripts.filter((script) => needed.includes(script) || inventory.files.kind(script));
  const states = new Set(relevant.map((script) => getScriptState(inventory, script)));
  return STATES_BY_URGENCY.find((state) => states.has(state)) ?? 'current';
}
