// Symbolic text is a string in which single characters stand for what is not literal: `${PROJECT}/logs/${DATA}.txt`.
// They are Unicode noncharacters, so no real text has them, and they survive concatenation and nested code.

/** Anchors stand for a folder. */
export const PROJECT = '\ufdd0';
export const REPOSITORY = '\ufdd1';
export const CWD = '\ufdd2';
export const HOME = '\ufdd3';
export const CONFIG = '\ufdd4';
export const PLUGIN = '\ufdd5';
export const TEMP = '\ufdd6';
/** Followed by the absolute path of a script, or of something reached from it. */
export const SELF = '\ufdd7';
/** Followed by two hex digits. It keeps the spaces and quotes of a real path from being taken for syntax. */
const ESCAPE = '\ufdd8';

/** Holes stand for text that is known only at run time. */
export const INPUT = '\ufde0';
export const TOOL_INPUT = '\ufde1';
export const EVENT_FILE = '\ufde2';
export const EVENT_DATA = '\ufde3';
export const VARIABLE = '\ufde4';
export const WILDCARD = '\ufde5';
export const DATA = '\ufde6';
/** What a server has sent. */
export const DOWNLOAD = '\ufde7';
/** The exit code of a program that was started. */
export const STATUS = '\ufde8';
/** A command, a prompt or a file's content, just as the event has it, with any quotes and line breaks. */
export const EVENT_TEXT = '\ufde9';
/** What a linter or a test run has printed, with its quotes and line breaks. */
export const REPORT = '\ufdea';
/** Follows a hole that stands for a piece of JSON of any shape, and not for a value in it. */
export const CUT = '\ufdeb';

const ANCHOR = /[\ufdd0-\ufdd7]/;
const HOLE = /[\ufde0-\ufdeb]/;
const NO_HOLE = /[^\ufde0-\ufdeb]/;
const FROM_EVENT = /[\ufde0-\ufde3\ufde9]/;
const MARK = /[\ufdd0-\ufdeb]/;

export const hasAnchor = (text: string): boolean => ANCHOR.test(text);
export const hasHole = (text: string): boolean => HOLE.test(text);
export const isOnlyHoles = (text: string): boolean => !NO_HOLE.test(text);
export const firstHole = (text: string): number => text.search(HOLE);
export const splitAtHoles = (text: string): string[] => text.split(HOLE);
export const isFromEvent = (text: string): boolean => FROM_EVENT.test(text);
export const isLiteral = (text: string): boolean => !MARK.test(text);
export const startsWithAnchor = (text: string): boolean => ANCHOR.test(text.charAt(0));
export const startsWithHole = (text: string): boolean => HOLE.test(text.charAt(0));

export const looksLikeJson = (text: string): boolean => text.trimStart().startsWith('{');

/** The text once its quotes and line breaks may have been escaped or cut off. */
export const asEscaped = (text: string): string => text.replaceAll(EVENT_TEXT, EVENT_DATA).replaceAll(REPORT, DATA);

/** The text for a file as a script sees its own place. */
export function toSelfPath(path: string): string {
  const slashed = path.startsWith('/') ? path : `/${path.replaceAll('\\', '/')}`;
  const encode = (character: string) => ESCAPE + character.charCodeAt(0).toString(16).padStart(2, '0');
  return SELF + slashed.replace(/[\0-*;<>?[-^`{-~]/g, encode);
}

export function unescapePath(text: string): string {
  return text.replace(/\ufdd8([\da-f]{2})/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
}

const ANCHOR_NAMES: Readonly<Record<string, string>> = {
  [PROJECT]: '$CLAUDE_PROJECT_DIR',
  [REPOSITORY]: '$CLAUDE_PROJECT_DIR',
  [CWD]: '.',
  [HOME]: '~',
  [CONFIG]: '$CLAUDE_CONFIG_DIR',
  [PLUGIN]: '$CLAUDE_PLUGIN_ROOT',
  [TEMP]: '$TMPDIR',
  [SELF]: '',
  [CUT]: '',
};

/** Symbolic text as it can be shown, with an ellipsis for each hole. */
export function showSymbolic(text: string): string {
  return unescapePath(text).replace(/[\ufdd0-\ufdeb]/g, (mark) => ANCHOR_NAMES[mark] ?? '…');
}

export function isAbsolutePath(text: string): boolean {
  return text.startsWith('/') || startsWithAnchor(text) || text.startsWith(EVENT_FILE) || /^[A-Za-z]:[\\/]/.test(text);
}

const NEEDLESS_STEP = /(?:^|\/)\.\.?(?:\/|$)|\/\/|\/$|^$/;

/** Drops `.` and empty steps, and `..` together with the name before it. */
export function normalizePath(text: string): string {
  if (!NEEDLESS_STEP.test(text)) return text;
  const [first = '', ...rest] = text.split('/');
  const steps = first === '.' ? [] : [first];
  const hasRoot = first === '' || isAbsolutePath(first) || startsWithHole(first);
  for (const step of rest) {
    const canGoUp = steps.length > (hasRoot ? 1 : 0) && steps.at(-1) !== '..';
    if (step === '..' && canGoUp) steps.pop();
    else if (step !== '' && step !== '.') steps.push(step);
  }
  return steps.join('/') || (text.startsWith('/') ? '/' : '.');
}

export function parentPath(text: string): string {
  const path = normalizePath(text);
  if (path === EVENT_FILE || (path.length === 1 && startsWithAnchor(path))) return `${path}/..`;
  if (path.endsWith('/..')) return `${path}/..`;
  const slash = path.lastIndexOf('/');
  if (slash < 0) return startsWithHole(path) ? path.charAt(0) : '.';
  return path.slice(0, slash) || '/';
}

/** The last step of a path. That of an anchor differs from one machine or project to the next. */
export function baseName(text: string): string {
  const name = normalizePath(text).split('/').at(-1) ?? '';
  if (name.includes(EVENT_FILE)) return EVENT_DATA;
  return hasAnchor(name) || name === '..' ? DATA : name;
}

export function extensionName(text: string): string {
  const name = baseName(text);
  const dot = name.lastIndexOf('.');
  if (dot > 0) return name.slice(dot);
  return hasHole(name) ? name.charAt(firstHole(name)) : '';
}

export function withoutExtension(text: string): string {
  const extension = extensionName(text);
  if (extension.startsWith('.')) return text.slice(0, -extension.length);
  // Without its extension, the event's file is another file beside it.
  return text === EVENT_FILE ? `${EVENT_FILE}/../${EVENT_DATA}` : text;
}

/** Whether a text, on its own, could name a file from the project's folder or the working directory. */
export const looksLikeProjectPath = (text: string): boolean =>
  text.length < 200 && /^([\ufdd0-\ufdd2]\/)?[\w./-]*[./][\w-]+$/.test(text);
