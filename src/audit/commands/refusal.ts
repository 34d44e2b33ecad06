// Tells, in any language, an exit 1 that refuses from one that reports the hook's own trouble.
import { type Code, oncePerScript } from './script.ts';

const EXIT_ONE = /\bexit(?:[ (]{1,2}1\b|\([^\n]{1,120}(?:\? 1 : 0|\? 0 : 1| else 1)\))/g;
const CHOOSES = /^exit\(.*( if |\? )/;
const REFUSAL =
  /\b(block(ed|ing)?|den(y|ied)|refus\w+|reject(ed|ing|s)|forbidden|not (allowed|permitted)|prohibited|dangerous|protected)\b/i;
/** A message that opens with its verdict is a refusal, whatever reason follows. */
const VERDICT = /["'][^\w\s"']{0,4} ?(blocked|denied|refused|rejected|forbidden)\b/i;
/** Python exits 1 when it is given a message in place of a number. */
const EXITS_WITH_VERDICT = new RegExp(String.raw`\bsys\.exit\(f?${VERDICT.source}`, 'i');
const MERE_WARNING = /warn|non-?blocking|not block/i;
const OWN_TROUBLE =
  /not (found|installed)|required|missing|usage|invalid json|except\b|catch\b|command -v|\bwhich |(\bcd|\[ -[dfrx]) [^;&|]*\|\||! (touch|mkdir) |(not|to) (parse|load)\b/i;

const INPUT = /tool_input|[."'](command|file_path|prompt)\b/;
const ASSIGNMENT = /^[ \t]*(?:(?:local|const|let|var|export) )?(\w+) ?=(.*)/gm;
/** A look at what a text holds, as opposed to whether there is one. */
const COMPARES =
  /\be?grep\b|=~|== ?["']?[\w^.-]*["']?\*|["'] (not )?in |\bre\.(search|match)\(|\.(includes|test|match|starts[wW]ith|ends[wW]ith)\(|^\s*case /;
const OPENS_BRANCH = /^\s*(if|elif|case|\} else if)\b|&&/;
const CLOSES_BRANCH = /^\s*(fi|esac|else:?|\}|(\} )?(catch|except)\b.*)\s*$/;

export const refusesWithOne = oncePerScript((code): boolean => {
  for (const { index } of code.text.matchAll(EXIT_ONE)) if (isRefusal(code, index)) return true;
  return code.text.includes('sys.exit(') && EXITS_WITH_VERDICT.test(code.text);
});

function isRefusal({ text, path, read }: Code, index: number): boolean {
  const lines = text.slice(Math.max(index - 1000, 0), index).split('\n');
  // What leads to an earlier exit says nothing about this one.
  const since = lines.slice(0, -1).findLastIndex((line) => /\bexit\b/.test(line)) + 1;
  const lead = lines.slice(since).slice(-4).join('\n').slice(-400);
  const [exit = ''] = text.slice(index, index + 200).split('\n');
  if (MERE_WARNING.test(lead + exit)) return false;
  if (VERDICT.test(lead)) return true;
  if (OWN_TROUBLE.test(lead)) return false;
  if (REFUSAL.test(lead)) return true;
  if (testsInput(text, CHOOSES.test(exit) ? exit : conditionAbove(lines))) return true;
  return !path && !!read()?.calls.some(({ name, args }) => name === 'exit' && args[0]?.text === '1');
}

/** The line that opens the branch in which the last of these lines stands. */
function conditionAbove(lines: readonly string[]): string {
  // `|| exit 1` answers the failure of the command before it.
  if (/\|\|[^&|]*$/.test(lines.at(-1) ?? '')) return '';
  const nearest = lines.slice(-12).findLast((line) => OPENS_BRANCH.test(line) || CLOSES_BRANCH.test(line));
  return nearest ?? '';
}

function testsInput(text: string, condition: string): boolean {
  if (!COMPARES.test(condition)) return false;
  if (INPUT.test(condition)) return true;
  const words = new Set(condition.match(/\w+/g));
  return [...text.matchAll(ASSIGNMENT)].some(([, name = '', value = '']) => words.has(name) && INPUT.test(value));
}
