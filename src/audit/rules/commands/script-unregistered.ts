import { findTemplateUse } from '../../../catalogue/installs.ts';
import { analyzeHandler, analyzeHook, getScriptContext, listHookScripts } from '../../../claude/command.ts';
import { EVENT_NAMES } from '../../../claude/events.ts';
import { userFolder } from '../../../claude/locations.ts';
import type { Inventory } from '../../../claude/model.ts';
import type { FileUse, ScriptFacts } from '../../../scripts/facts.ts';
import { getInterpreterForFile } from '../../../scripts/programs/interpreters.ts';
import { unique } from '../../../system/collections.ts';
import { platformPath } from '../../../system/host.ts';
import { isWithin, shortPath } from '../../../system/paths.ts';
import { atOffset, type Rule, type RuleReport } from '../../finding.ts';

const HOOK_FIELDS = new Set(['tool_input', 'tool_name', 'hook_event_name', 'stop_hook_active', 'transcript_path']);
const HELPER_NAME = /^[._]|(^|[._-])(tests?|spec|lib|utils?|common|helpers?|example|sample|d)[._-]/;
const EVENT_FILE_NAMES = new Set(EVENT_NAMES.map((name) => name.toLowerCase()));

export const scriptUnregistered: Rule = {
  code: 'script-unregistered',
  severities: ['hint'],
  summary: "A hook script in a project's `.claude/hooks/` that no settings file names",
  check(inventory) {
    const { host, files } = inventory;
    const { join } = platformPath(host);
    const folder = join(host.directory, '.claude', 'hooks');
    // Any project's settings may name a script of the user's, so those cannot be judged from here.
    const isUsers = files.kind(folder) && files.realPath(folder) === files.realPath(join(userFolder(host), 'hooks'));
    return isUsers ? [] : findUnregistered(inventory, folder).map((path) => report(inventory, path));
  },
};

function findUnregistered(inventory: Inventory, folder: string): string[] {
  const { host, files, sources, hooks } = inventory;
  const { join, basename } = platformPath(host);
  const names = files.list(folder).filter((name) => getInterpreterForFile(name) && !HELPER_NAME.test(name));
  if (names.length === 0) return [];
  const started = new Set(hooks.flatMap((hook) => listHookScripts(inventory, hook)).map((path) => basename(path)));
  // Other settings, such as the status line, run scripts too.
  const settings = sources.flatMap(({ document, disabled }) => [document?.text ?? '', disabled?.document?.text ?? '']);
  const isNamed = (name: string) => started.has(name) || settings.some((text) => text.includes(name));
  const candidates = names.filter((name) => !isNamed(name)).map((name) => join(folder, name));
  if (candidates.length === 0) return [];

  const ownHooks = hooks.filter((hook) => !findTemplateUse(inventory, hook));
  const registered = unique(
    ownHooks.flatMap((hook) => analyzeHook(inventory, hook)?.processes ?? []).map(({ facts }) => facts),
  );
  if (registered.some((facts) => mayRunAnyScript(facts, folder))) return [];
  const used = new Set(registered.flatMap(listUsedPaths));
  const opaqueCommands = registered.flatMap(listOpaqueCommands);
  const mayBeDispatched = (path: string) => opaqueCommands.some((line) => line.includes(toBareName(basename(path))));
  const unused = new Map(
    candidates
      .filter((path) => !used.has(path) && !mayBeDispatched(path))
      .map((path) => [path, analyzeScript(inventory, path)]),
  );
  const helpers = new Set(
    [...unused].flatMap(([path, facts]) => facts.flatMap(listUsedPaths).filter((other) => other !== path)),
  );
  return [...unused]
    .filter(([path, facts]) => !helpers.has(path) && (isNamedAfterEvent(basename(path)) || facts.some(actsLikeHook)))
    .map(([path]) => path);
}

const listUsedPaths = ({ files }: ScriptFacts): string[] => files.map(({ path }) => path);

const toBareName = (name: string): string => name.replace(/\.\w+$|[_-]/g, '').toLowerCase();

/** An installed program or a task cannot be read. `kit-pre-tool-use` and `make pre-tool-use` may run pre_tool_use.py. */
const listOpaqueCommands = ({ starts, unknowns }: ScriptFacts): string[] =>
  starts
    .filter(
      ({ name, effect }) => effect === 'task' || unknowns.some((each) => each.kind === 'program' && each.name === name),
    )
    .map(({ name, args }) => [name, ...args].map(toBareName).join(' '));

/** A dispatcher may run whatever is in the folder, and so may a script there that could not be read. */
function mayRunAnyScript({ files, unknowns }: ScriptFacts, folder: string): boolean {
  const picksFile = ({ access, anchor, path, isComputed }: FileUse) =>
    access !== 'write' &&
    access !== 'probe' &&
    access !== 'enter' &&
    (isComputed ? path === folder || (anchor === 'unknown' && access === 'run') : path === folder);
  const isUnread = unknowns.some(
    ({ kind, file }) => ['syntax', 'limit', 'language'].includes(kind) && file && isWithin(folder, file),
  );
  return isUnread || files.some(picksFile);
}

function analyzeScript(inventory: Inventory, path: string): ScriptFacts[] {
  const source =
    inventory.sources.find(({ scope, role }) => scope === 'project' && role === 'read') ?? inventory.sources[0];
  const fields = { command: getInterpreterForFile(path) ?? 'sh', args: [path] };
  const analysis = source && analyzeHandler(inventory, getScriptContext(inventory, source), fields);
  return analysis?.processes.map(({ facts }) => facts) ?? [];
}

const isNamedAfterEvent = (name: string): boolean => EVENT_FILE_NAMES.has(toBareName(name));

function actsLikeHook({ fields, exits, outputs, stdinReads }: ScriptFacts): boolean {
  return (
    fields.some(({ name }) => HOOK_FIELDS.has(name)) ||
    (stdinReads.length > 0 && exits.some(({ code }) => code === 2)) ||
    outputs.some(({ texts }) => texts.some((text) => text.includes('"hookSpecificOutput"')))
  );
}

function report({ host }: Inventory, path: string): RuleReport {
  return {
    ...atOffset({ scope: 'project', path }, 0),
    severity: 'hint',
    message: `No hook here runs ${shortPath(host, path)}. Claude Code does not run a script for being in this folder.`,
    advice: 'Delete it, if it is not needed.',
    steps: [{ kind: 'add', label: 'Or add a hook that runs it' }],
    hooks: [],
  };
}
