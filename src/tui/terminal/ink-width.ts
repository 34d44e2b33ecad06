// The build gives this to Ink in place of string-width, whose table of emoji takes a tenth of the UI's start to set up.
import type { Options } from 'string-width';
import { measurePlainText } from '../../system/width.ts';

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it looks for
const STYLE_CODES = /\x1b\[[\d;]*m/g;

/** What string-width would say. It is loaded only for text that needs it. */
export default function measureAsInk(text: string, options?: Options): number {
  const visible = options?.countAnsiEscapeCodes ? text : text.replace(STYLE_CODES, '');
  const plainWidth = measurePlainText(visible);
  if (plainWidth !== undefined) return plainWidth;
  const stringWidth: typeof import('string-width') = require('string-width');
  return stringWidth.default(text, options);
}
