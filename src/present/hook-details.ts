import { listCopies } from '../audit/duplicates/duplicates.ts';
import { findSameNameScripts } from '../audit/duplicates/same-name-scripts.ts';
import { type Finding, formatPlace } from '../audit/finding.ts';
import { findTemplateUse } from '../catalogue/installs.ts';
import { nameHook } from '../catalogue/name.ts';
import type { Change } from '../changes/plan/plan.ts';
import { getHookSummary, listHookScripts } from '../claude/command.ts';
import { describeStatus } from '../claude/describe.ts';
import { findEvent } from '../claude/events.ts';
import { describeFiring } from '../claude/explain.ts';
import type { Hook, Inventory } from '../claude/model.ts';
import { maskValue } from '../json/mask.ts';
import { asString, isObject } from '../system/json.ts';
import { shortPath } from '../system/paths.ts';
import { labelled, listing, paragraph, stack, wrapText } from './blocks.ts';
import { presentDiff } from './diff.ts';
import { presentFinding } from './finding.ts';
import { describeDuplicate } from './hook-list.ts';
import { describeMatcher } from './hook-row.ts';
import { type Layout, narrowLayout } from './layout.ts';
import { indentLines, type Line, span, truncateLine } from './line.ts';

type Field = { readonly name: string; readonly text: string };

/** The field that says what a handler does. */
const MAIN_FIELDS = new Set(['command', 'url', 'prompt']);
/** Beside the list, a long command must not push the rest out of sight. */
const MAX_MAIN_LINES = 5;
const MAX_SCRIPT_LINES = 40;

/** All about a hook as a report, for `show`. `record` are the lines about its past runs. */
export function presentHook(
  inventory: Inventory,
  hook: Hook,
  findings: readonly Finding[],
  record: readonly Line[],
  layout: Layout,
): Line[] {
  const { host } = inventory;
  const inner = narrowLayout(layout, 2);
  const row = (label: string, text: string | undefined) => (text === undefined ? [] : labelled(label, text, inner));
  const rows = [
    ...row('file', `${formatPlace(host, hook)} (${hook.scope})`),
    ...row('status', hook.cause ? `${hook.status}: ${describeStatus(inventory.host, hook)}` : hook.status),
    ...row('fires', findEvent(hook.event)?.when),
    ...row('matcher', describeMatcher(hook)),
    ...listFields(hook).flatMap(({ name, text }) => row(name, text)),
    ...row('copies', describeDuplicate(inventory, hook)),
    ...listCopies(inventory, hook).flatMap((copy) => row('', `${copy.id}  ${formatPlace(host, copy)}`)),
  ];
  const scripts = presentScripts(inventory, hook, layout, MAX_SCRIPT_LINES);
  return stack([
    [[span(`${nameHook(inventory, hook)}  ${hook.id}  ${hook.event}`, 'strong')], ...indentLines(rows, 2)],
    record,
    scripts.map((line) => truncateLine(line, layout.width)),
    ...findings.map((finding) => presentFinding(host, finding, layout)),
    presentDifferences(inventory, hook, layout),
  ]);
}

/** The same for a pane, where what matters most must come first. `findings` and `record` are lines about its problems and runs. */
export function presentHookPage(
  inventory: Inventory,
  hook: Hook,
  findings: readonly Line[],
  record: readonly Line[],
  layout: Layout,
): Line[] {
  const fields = listFields(hook);
  const main = fields.find(({ name }) => MAIN_FIELDS.has(name));
  // With `args`, the command alone would be only the program's name.
  const mainText = main?.name === 'command' ? getHookSummary(hook) : main?.text;
  const others = [
    ...(hook.matcher === undefined ? [] : [{ name: 'matcher', text: describeMatcher(hook) }]),
    ...fields.filter((field) => field !== main),
    { name: 'id', text: hook.id },
  ];
  const template = findTemplateUse(inventory, hook)?.template;
  const mainLines = mainText ? presentMainText(mainText, layout) : [];
  return stack([
    wrapText(formatPlace(inventory.host, hook), layout, { tone: 'muted' }),
    // A template's command is plumbing, and says less than its summary.
    template ? paragraph(`${template.summary}.`, layout, { tone: 'strong' }) : mainLines,
    findings,
    record,
    paragraph(describeFiring(inventory, hook), layout),
    others.flatMap(({ name, text }) => labelled(name, text, layout)),
    template && mainText ? wrapText(mainText, layout, { tone: 'muted' }) : [],
    presentDifferences(inventory, hook, layout),
    presentScripts(inventory, hook, layout),
  ]);
}

function presentMainText(text: string, layout: Layout): Line[] {
  const maxLines = layout.foldsCode ? undefined : MAX_MAIN_LINES;
  const hasSeveralLines = text.trim().includes('\n');
  return hasSeveralLines ? listing(text, layout, { maxLines }) : wrapText(text, layout, { tone: 'strong', maxLines });
}

/** How the hook's files differ from those of the same name that another hook runs. */
function presentDifferences(inventory: Inventory, hook: Hook, layout: Layout): Line[] {
  const { host } = inventory;
  const blocks = listDifferences(inventory, hook).map(({ other, change }) => {
    const [, ...diff] = presentDiff(host, [change], layout);
    const heading = `From ${shortPath(host, other)} (-) to ${shortPath(host, change.path)} (+)`;
    return [...wrapText(heading, layout, { tone: 'strong' }), ...diff];
  });
  return stack(blocks);
}

/** Each as the change that would turn the `other` file into this hook's. */
export function listDifferences(inventory: Inventory, hook: Hook): { other: string; change: Change }[] {
  const { files } = inventory;
  const own = findSameNameScripts(inventory).filter(({ hooks }) => hooks.includes(hook));
  const pairs = own.flatMap(({ hooks, differences }) =>
    differences.map(([first, second]) => (hooks[0] === hook ? ([first, second] as const) : ([second, first] as const))),
  );
  return pairs
    .filter((pair) => pair.every((path) => files.text(path) !== undefined))
    .map(([path, other]) => ({
      other,
      change: { path, role: 'script', before: files.read(other), after: files.read(path) },
    }));
}

/** The handler's fields, with secrets masked. */
function listFields(hook: Hook): Field[] {
  const handler = maskValue(hook.handler);
  const entries = isObject(handler) ? Object.entries(handler) : [['handler', handler] as const];
  return entries.map(([name, value]) => ({ name, text: asString(value) ?? JSON.stringify(value) }));
}

function presentScripts(inventory: Inventory, hook: Hook, layout: Layout, maxLines?: number): Line[] {
  const { host, files } = inventory;
  const isBundled = findTemplateUse(inventory, hook) !== undefined;
  const presentContent = (script: string): Line[] => {
    if (!files.kind(script)) return [[span('missing', 'bad')]];
    if (isBundled) return [[span('installed by hookrack', 'muted')]];
    const text = files.text(script);
    return text === undefined ? [[span('not a text file', 'muted')]] : listing(text, layout, { maxLines });
  };
  return stack(
    listHookScripts(inventory, hook).map((script) => [
      ...wrapText(shortPath(host, script), layout, { tone: 'accent' }),
      ...presentContent(script),
    ]),
  );
}
