// Terminals disagree on the width of emoji, of joined letters and of whatever is newer than their tables. Ink moves
// the cursor by what it has written, so one such character would shift the rest of its row, or wrap it and shift the
// whole frame. This keeps every character in the column that Ink gave it.
import { isNarrow, measureWidth } from '../../system/width.ts';
import measureAsInk from './ink-width.ts';

const ENTER_ALTERNATE_SCREEN = '\x1b[?1049h';
const LEAVE_ALTERNATE_SCREEN = '\x1b[?1049l';
const WRAPPING_OFF = '\x1b[?7l';
const WRAPPING_ON = '\x1b[?7h';
/** A code point that Unicode keeps for internal use. It holds a cell in Ink's layout, and is never written. */
const FILLER = '\ufdd0';
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it looks for
const CONTROL = /(\x1b\[[\d;?]*[A-Za-z]|\n)/;

let segmenter: Intl.Segmenter | undefined;

function splitClusters(text: string): string[] {
  segmenter ??= new Intl.Segmenter();
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

/** Ink counts a syllable such as स्ते as one cell, and terminals as two. This reserves the cells that it leaves out. */
export function reserveCells(text: string): string {
  if (isNarrow(text)) return text;
  const missingCells = (cluster: string) => (isNarrow(cluster) ? 0 : measureWidth(cluster) - measureAsInk(cluster));
  return splitClusters(text)
    .map((cluster) => cluster + FILLER.repeat(Math.max(missingCells(cluster), 0)))
    .join('');
}

/** A stream for Ink to write to. */
export function keepColumnsAligned(stdout: NodeJS.WriteStream): NodeJS.WriteStream {
  const write = (text: string, callback?: () => void) => stdout.write(pinCharacters(switchWrapping(text)), callback);
  // Without a width on its stream, Ink asks the terminal for it, and writes a changed row whole. With one, it looks
  // for the row's first changed cell, which on Node 20 takes longer than the rest of the frame.
  const overrides: Record<string | symbol, unknown> = { write, columns: undefined };
  return new Proxy(stdout, {
    get: (target, name) => (name in overrides ? overrides[name] : Reflect.get(target, name)),
  });
}

const switchWrapping = (output: string): string =>
  output
    .replace(ENTER_ALTERNATE_SCREEN, ENTER_ALTERNATE_SCREEN + WRAPPING_OFF)
    .replace(LEAVE_ALTERNATE_SCREEN, WRAPPING_ON + LEAVE_ALTERNATE_SCREEN);

/** Blanks the cells of each doubtful character, writes it over them, and then moves the cursor past them. */
function pinCharacters(output: string): string {
  let column = 1;

  function followControl(control: string): string {
    if (control.endsWith('G')) column = Number.parseInt(control.slice(2), 10) || 1;
    else if (/[\nEH]$/.test(control)) column = 1;
    return control;
  }

  function pinText(text: string): string {
    if (isNarrow(text)) {
      column += text.length;
      return text;
    }
    return splitClusters(text).map(pinCluster).join('');
  }

  function pinCluster(cluster: string): string {
    if (isNarrow(cluster)) return pinText(cluster);
    const start = column;
    column += Math.max(measureAsInk(cluster), 1);
    if (cluster === FILLER) return `\x1b[${column}G`;
    return `${' '.repeat(column - start)}\x1b[${start}G${cluster}\x1b[${column}G`;
  }

  const parts = output.split(CONTROL);
  return parts.map((part, index) => (index % 2 === 1 ? followControl(part) : pinText(part))).join('');
}
