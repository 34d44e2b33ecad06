/** The escape character may be there itself, or still be spelled out. */
const COLOUR = /(\p{Cc}|\\(0?33|e|x1b|u001b))\[[\d;]*m/giu;

/** A script's message as it reads on a terminal. */
export const withoutColours = (text: string): string => text.replace(COLOUR, '');
