// Questions about all the processes of one hook.
import type { Inventory } from '../../claude/model.ts';
import type { FileUse, Language, Load, Pitfall, ScriptFacts, Site, Unknown } from '../../scripts/facts.ts';
import type { Process } from '../../scripts/processes.ts';
import { getOrCreate, memoizeWeak } from '../../system/collections.ts';
import { type CommandHook, listCommandHooks } from './command-hook.ts';

/** A line, or a whole file. */
type CodePlace = Pick<Site, 'file'> & Partial<Site>;

/** The hook's own command counts as shell code. */
export const getLanguage = ({ launch }: Process): Language => launch?.program.language ?? 'shell';

export const isSameLine = (a: CodePlace, b: CodePlace): boolean => a.line === b.line && a.file === b.file;

export type FoundPitfall<Kind> = Site & Extract<Pitfall, { kind: Kind }> & { readonly process: Process };

export function findPitfall<Kind extends Pitfall['kind']>(
  processes: readonly Process[],
  kind: Kind,
  accepts: (pitfall: FoundPitfall<Kind>) => boolean = () => true,
): FoundPitfall<Kind> | undefined {
  for (const process of processes) {
    for (const pitfall of process.facts.pitfalls) {
      const found = pitfall.kind === kind ? ({ ...pitfall, process } as FoundPitfall<Kind>) : undefined;
      if (found && accepts(found)) return found;
    }
  }
  return undefined;
}

/** Whether some of a process's code was not seen, so that it may also do what its facts do not say. */
export const hasUnseenCode = memoizeWeak((facts: ScriptFacts): boolean => {
  const { unknowns, loads, files } = facts;
  const usesPackage = loads.some(({ kind }) => kind === 'package');
  const hidesCode = ({ kind }: Unknown) => (kind === 'call' ? usesPackage : kind !== 'program' && kind !== 'own-place');
  const isUnresolved = ({ kind, isOptional }: Load) => kind === 'computed' || (kind === 'missing' && !isOptional);
  return unknowns.some(hidesCode) || loads.some(isUnresolved) || files.some((use) => isUnseenFile(facts, use));
});

/** A file of code that was not analysed, such as a binary or a start-up file. */
function isUnseenFile({ scripts, loads, launches, starts }: ScriptFacts, use: FileUse): boolean {
  const { access, path } = use;
  if (access === 'load') {
    const isAbsent = loads.some((load) => load.kind === 'missing' && isSameLine(load, use));
    return !isAbsent && !path.endsWith('.json') && !scripts.some((script) => script.path === path);
  }
  if (access !== 'run') return false;
  const isLaunched = launches.some(({ program }) => program.script === path);
  const isInstalledProgram = starts.some(({ name }) => path.endsWith(`/${name}`));
  return use.isComputed || !(isLaunched || isInstalledProgram);
}

export const isFullySeen = (processes: readonly Process[]): boolean =>
  processes.length > 0 && !processes.some(({ facts }) => hasUnseenCode(facts));

export const readsStdin = (processes: readonly Process[]): boolean =>
  processes.some(({ facts }) => facts.stdinReads.length > 0);

export const readsField = (processes: readonly Process[], name: string): boolean =>
  processes.some(({ facts }) => facts.fields.some((field) => field.name === name));

/** The `#!` line of a file that the hook's command runs directly. */
export const findShebang = (processes: readonly Process[], path: string): string | undefined =>
  processes[0]?.facts.shebangs.find((shebang) => shebang.path === path)?.text;

/** Whether the process starts on every event, and its failure is not expected. */
export function isRequired({ launch, parent }: Process): boolean {
  if (!launch || !parent) return true;
  return !launch.flow.isConditional && !launch.flow.isTolerated && isRequired(parent);
}

/** By its extension, by the word in its name, or by its folder. A name without an extension may be a folder. */
export const isLogFile = (path: string): boolean =>
  /\.(log|jsonl|ndjson)$|[\\/_-]logs?([\\/_-][^\\/]*)?\.\w+$/.test(path);

/** A table is tested for only to give it a header. */
const isConsulted = ({ access, path }: FileUse): boolean =>
  access === 'read' || (access === 'probe' && !/\.[ct]sv$/.test(path));

/** Whether it writes a file that it also looks at, as a counter, a marker or a lock. */
export function keepsState(processes: readonly Process[]): boolean {
  const uses = processes.flatMap(({ facts }) => facts.files);
  const consulted = uses.filter(isConsulted);
  return uses.some(
    (written) =>
      written.access === 'write' &&
      !isLogFile(written.path) &&
      consulted.some(({ anchor, path }) => anchor === written.anchor && path === written.path),
  );
}

/** For each script, the facts of the processes that load it, by event. */
const indexScriptUses = memoizeWeak((inventory: Inventory) => {
  const uses = new Map<string, Map<string, Set<ScriptFacts>>>();
  for (const { hook, processes } of listCommandHooks(inventory)) {
    for (const { facts } of processes) {
      for (const { path } of facts.scripts) {
        const byEvent = getOrCreate(uses, path, () => new Map<string, Set<ScriptFacts>>());
        getOrCreate(byEvent, hook.event, () => new Set()).add(facts);
      }
    }
  }
  return uses;
});

function reaches({ outputs, exits, starts, fields }: ScriptFacts, place: CodePlace): boolean {
  if (place.line === undefined) return true;
  const isThere = (site: Site) => isSameLine(site, place);
  return outputs.some(isThere) || exits.some(isThere) || starts.some(isThere) || fields.some(isThere);
}

/** The events of all hooks that may get to the code at `site`. To load its file is not enough. */
export function listRegisteredEvents({ inventory, hook }: CommandHook, site: CodePlace): string[] {
  const uses = site.file === undefined ? undefined : indexScriptUses(inventory).get(site.file);
  const isServed = ([event, all]: [string, Set<ScriptFacts>]) =>
    event === hook.event || [...all].some((facts) => reaches(facts, site));
  return uses ? [...uses].filter(isServed).map(([event]) => event) : [hook.event];
}

/** The events that the code at `site` was written for. Undefined if it asks which event it has, and so may serve any. */
export function listServedEvents(command: CommandHook, site: CodePlace): string[] | undefined {
  return readsField(command.processes, 'hook_event_name') ? undefined : listRegisteredEvents(command, site);
}

/** Whether the code at `site` can be meant only for this hook's event. */
export const servesOneEvent = (command: CommandHook, site: CodePlace): boolean =>
  listServedEvents(command, site)?.length === 1;
