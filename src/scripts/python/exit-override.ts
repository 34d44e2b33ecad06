// `sys.exit` raises an exception, which the script's own `try` may catch.
import type { PythonNode } from './tree.ts';

const CATCHES_EXIT = /^$|\b(BaseException|SystemExit)\b/;
/** Raising again, or a look at what was caught. */
const MAY_PASS_ON = /\b(raise|SystemExit|code)\b/;
const EXITS_WITH_TWO = /exit\(2\b/;
const EXITS_WITH_ZERO = /^(sys\.)?exit\(0?\)$/;

/** The clause of a `try` statement that surely undoes an exit in its body. */
export function findExitOverride(
  { children }: PythonNode,
  getText: (node: PythonNode) => string,
): 'except' | 'finally' | undefined {
  const last = children.at(-2)?.name === 'finally' ? children.at(-1)?.children.at(-1) : undefined;
  if (last && EXITS_WITH_ZERO.test(getText(last).trim())) return 'finally';
  for (const [start, { name }] of children.entries()) {
    if (name !== 'except') continue;
    const end = children.findIndex((child, index) => index > start && child.name === 'Body');
    const body = children[end];
    if (
      body &&
      CATCHES_EXIT.test(
        children
          .slice(start + 1, end)
          .map(getText)
          .join(' '),
      )
    )
      return MAY_PASS_ON.test(getText(body)) && !EXITS_WITH_TWO.test(getText(body)) ? undefined : 'except';
  }
  return undefined;
}
