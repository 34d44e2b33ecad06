import type { PlatformPath } from 'node:path';
import { memoizeBounded, memoizeWeak } from '../system/collections.ts';
import { toWindowsPath } from '../system/paths.ts';
import type { Anchor, PathLocation } from './facts.ts';
import * as symbolic from './symbolic.ts';
import { CONFIG, CWD, HOME, PLUGIN, PROJECT, REPOSITORY, SELF, TEMP, VARIABLE } from './symbolic.ts';

export type Assumptions = {
  /** The fields of the event that are known, as symbolic text, or null for one that it lacks. */
  readonly fields: Readonly<Record<string, string | null>>;
  /** Set if the rest of the event matches nothing that the code looks for. */
  readonly matchesNothing: boolean;
};

/** The folders that a hook's variables stand for. */
export type ScriptContext = {
  readonly paths: PlatformPath;
  readonly home: string;
  /** Also the working directory at the start. */
  readonly projectDirectory: string;
  readonly repositoryRoot?: string;
  /** Set if `CLAUDE_CONFIG_DIR` is. */
  readonly configFolder?: string;
  readonly pluginRoot?: string;
  /** Set to follow only what happens in one kind of run. Variables that nothing here sets are then empty. */
  readonly assumptions?: Assumptions;
};

const ANCHORS: Readonly<Record<string, Anchor>> = {
  [PROJECT]: 'project',
  [REPOSITORY]: 'project',
  [CWD]: 'cwd',
  [HOME]: 'home',
  [CONFIG]: 'home',
  [PLUGIN]: 'plugin',
  [TEMP]: 'temp',
  [SELF]: 'self',
};

/** A variable that every hook has, as symbolic text. Empty for one that is known to be unset. */
export function getProvidedVariable(context: ScriptContext, name: string): string | undefined {
  switch (name) {
    case 'CLAUDE_PROJECT_DIR':
      return PROJECT;
    case 'HOME':
    case 'USERPROFILE':
      return HOME;
    case 'TMPDIR':
    case 'TEMP':
    case 'TMP':
      return TEMP;
    case 'CLAUDE_CONFIG_DIR':
      return context.configFolder ? CONFIG : '';
    case 'CLAUDE_PLUGIN_ROOT':
      return context.pluginRoot ? PLUGIN : '';
    default:
      return undefined;
  }
}

function folderFor(context: ScriptContext, mark: string): string {
  if (mark === PROJECT || mark === CWD) return context.projectDirectory;
  if (mark === REPOSITORY) return context.repositoryRoot ?? context.projectDirectory;
  if (mark === HOME) return context.home;
  if (mark === CONFIG) return context.configFolder ?? '';
  if (mark === PLUGIN) return context.pluginRoot ?? '';
  return mark === TEMP ? '/tmp' : '';
}

/** Symbolic text with real folders in place of its anchors. */
export function expandAnchors(context: ScriptContext, text: string): string {
  if (symbolic.isLiteral(text)) return text;
  const withDrive = context.paths.sep === '/' ? text : text.replaceAll(`${SELF}/`, '');
  return symbolic.unescapePath(withDrive).replace(/[\ufdd0-\ufdd7]/g, (mark) => folderFor(context, mark));
}

/** Scripts use the same few paths again and again. */
const getLocator = memoizeWeak((context: ScriptContext) => memoizeBounded((text) => findLocation(context, text)));

/** Where symbolic text leads, taken as a path. It must not be relative. */
export const locate = (context: ScriptContext, text: string): PathLocation => getLocator(context)(text);

function findLocation(context: ScriptContext, text: string): PathLocation {
  const first = text.charAt(0);
  if (symbolic.startsWithHole(text)) {
    const anchor = symbolic.isFromEvent(first) ? 'event' : first === VARIABLE ? 'variable' : 'unknown';
    return { anchor, path: symbolic.showSymbolic(text.slice(1)), isComputed: true };
  }
  const hole = symbolic.firstHole(text);
  const known = hole < 0 ? text : text.slice(0, Math.max(text.lastIndexOf('/', hole), 1));
  const expanded = expandAnchors(context, known);
  const path = context.paths.resolve(context.paths.sep === '/' ? expanded : toWindowsPath(expanded));
  return { anchor: ANCHORS[first] ?? 'absolute', path, isComputed: hole >= 0 };
}
