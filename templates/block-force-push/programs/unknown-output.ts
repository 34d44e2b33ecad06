import { type Process, UNKNOWN } from '../process.ts';

/** Unknown text that carries, in hex, the text it was made from. To anything but a shell it is one more unknown word. */
const CARRIER = new RegExp(`${UNKNOWN}_([\\da-f]+)_`, 'g');
const STRING_LITERAL = /"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'/gs;
/** Where git, printf, find, jq and template strings fill something in. */
const PLACEHOLDER = /[%\\]\([^()]*\)|%[-+ \d.]*[A-Za-z]+|[#$]?\{[^{}]*\}|\\\d/g;

/** What a format string prints. */
export const filledIn = (format: string): string => format.replace(/\\n|%n|%0a/g, '\n').replace(PLACEHOLDER, UNKNOWN);

/** What code in any language prints, taking it to join its string literals with whatever stands between them. */
export function joinedLiterals(code: string): string {
  return code.replace(new RegExp(`${STRING_LITERAL.source}|[^"']+`, 'gs'), (part, double?: string, single?: string) => {
    const literal = double ?? single;
    if (literal !== undefined) return filledIn(literal);
    if (/[;\n]/.test(part)) return `${UNKNOWN}\n`;
    return part.replace(/[^,]+|,/g, (piece) => (piece === ',' ? ' ' : /[\w$]/.test(piece) ? UNKNOWN : ''));
  });
}

/** An argument may be code that prints a command, or a format that is one. */
function commandIn(argument: string): string {
  const text = argument.replace(/^--[\w-]+=/, '');
  const start = text.search(/["']/);
  return start < 0 || /\bpush\b/.test(text.slice(0, start)) ? filledIn(text) : joinedLiterals(text.slice(start));
}

/** A line of unknown text that was made from these texts. */
export function madeFrom(texts: readonly string[]): string {
  const carried = texts.flatMap((text) => text.match(CARRIER) ?? []);
  const own = texts.map(withoutIngredients).filter((text) => /\bpush\b/.test(text));
  const carriers = new Set([...carried, ...own.map((text) => `${UNKNOWN}_${Buffer.from(text).toString('hex')}_`)]);
  return `${[...carriers].join('') || UNKNOWN}\n`;
}

/** The output of a program that is not followed. */
export function printUnknown({ argv, input, print }: Process): void {
  print?.(madeFrom([input.text, ...argv.slice(1).map(commandIn)]));
}

/** The texts that went into an unknown word. If the word is run, they are the best guess at what runs. */
export const ingredientsOf = (word: string): string[] =>
  Array.from(word.matchAll(CARRIER), ([, hex = '']) => Buffer.from(hex, 'hex').toString());

export const withoutIngredients = (text: string): string => text.replace(CARRIER, UNKNOWN);
