// Signs, in any language, of how a hook answers Claude Code.
import { mentioning } from './script.ts';
import type { Subject } from './subject.ts';

export const exitsTwo = mentioning(/\b[eE]xit(Code)?[ (=]{1,3}2\b/);

/** Unlike `exitsTwo`, this is not fooled by a sentence about exit codes. */
const surelyExitsTwo = mentioning(/\bexit 2 *($|[;&|)}#]|['"]$|(if|unless) )|\b[eE]xit\(2\b|\bexitCode = 2\b/m);

const refusesInJson = mentioning(/\b(decision|permissionDecision|behavior)\\?["']?\]? ?[:=] ?\\?["'](block|deny)\b/);

export const canBlock = ({ codes }: Subject): boolean =>
  codes.some((code) => surelyExitsTwo(code) || refusesInJson(code));

const asksForEvent = mentioning(/hook_event_name/);

/** A script that serves several events may block on one of them only. */
export const servesManyEvents = ({ codes }: Subject): boolean => codes.some(asksForEvent);

/** Whether the command, its scripts or the files that they use hold a word. */
export const knowsOf = ({ codes, scripts }: Subject, word: string): boolean =>
  codes.some(({ text }) => text.includes(word)) || scripts.some((script) => script.helpers().includes(word));
