// Where a script means to keep something from happening, whether or not its event lets it.
import type { Exit, Output, ScriptFacts } from '../scripts/facts.ts';

/** Asking counts too: the call does not go ahead by itself. */
const REFUSING_JSON = /"(decision|permissionDecision|behavior)":\s*"(block|deny|ask)"/;

/** Each exit with code 2, and each answer that blocks, denies or asks. */
export const listRefusals = ({ exits, outputs }: ScriptFacts): (Exit | Output)[] => [
  ...exits.filter(({ code }) => code === 2),
  ...outputs.filter(({ texts }) => texts.some((text) => REFUSING_JSON.test(text))),
];
