// Signs, in any language, of how a hook answers Claude Code.
import { mentioning, oncePerScript, withoutProse } from './script.ts';
import type { Subject } from './subject.ts';

/** Whether the command, its scripts or the files that they use hold something. */
export const knowsOf = ({ codes, scripts }: Subject, sign: RegExp): boolean =>
  codes.some(({ text }) => sign.test(text)) || scripts.some((script) => sign.test(script.helpers()));

/** Errs toward yes: the 2 may be chosen, returned from `main` or kept in a constant. */
export const mayExitTwo = (subject: Subject): boolean =>
  knowsOf(
    subject,
    /exit(code)?[ (=]{1,3}2\b|exit\([^\n]*\b2\b|\breturn 2\b|(block|deny|exit|code|status)\w* ?[=:] ?2\b/i,
  );

const EXITS_TWO = /\bexit 2 *($|[;&|)}#]|['"]$|(if|unless) )|\b[eE]xit\(2\b|\bexitCode = 2\b/m;
/** By custom, 2 is also the code for wrong arguments. */
const USAGE_ERROR = /(usage(:|;|\(\)| >&2|$)|unknown (option|arg))[\s\S]{0,200}?exit[ (]2/gim;

const surelyExitsTwo = oncePerScript(
  (code) => EXITS_TWO.test(code.text) && EXITS_TWO.test(withoutProse(code).replace(USAGE_ERROR, '')),
);

const refusesInJson = mentioning(/\b(decision|permissionDecision|behavior)\\?["']?\]? ?[:=] ?\\?["'](block|deny)\b/);

export const canBlock = ({ codes }: Subject): boolean =>
  codes.some((code) => surelyExitsTwo(code) || refusesInJson(code));

const asksForEvent = mentioning(/hook_event_name/);

/** A script that serves several events may block on one of them only. */
export const servesManyEvents = ({ codes }: Subject): boolean => codes.some(asksForEvent);
