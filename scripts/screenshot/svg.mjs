const CELL = { width: 9, height: 19 };
const PADDING = 14;
const FONT = "ui-monospace, 'SF Mono', Menlo, Consolas, 'DejaVu Sans Mono', monospace";

/** `palette` holds the terminal's first eight colours. */
export const THEMES = {
  dark: {
    background: '#14171c',
    foreground: '#d9dee5',
    palette: ['#14171c', '#f47067', '#6bc46d', '#e0b050', '#6cb6ff', '#dcbdfb', '#56d4dd', '#d9dee5'],
  },
  light: {
    background: '#ffffff',
    foreground: '#24292f',
    palette: ['#24292f', '#cf222e', '#116329', '#9a6700', '#0969da', '#8250df', '#1b7c83', '#6e7781'],
  },
};

/** Box-drawing characters as strokes from the cell's corner, since few fonts make them meet. */
const STROKES = {
  '─': 'm0 9.5h9',
  '│': 'm4.5 0v19',
  '┃': 'm4 0v19m1 0v-19m1 0v19m-3 0v-19',
  '├': 'm4.5 0v19m0 -9.5h4.5',
  '╭': 'm4.5 19v-5q0 -4.5 4.5 -4.5',
  '╮': 'm4.5 19v-5q0 -4.5 -4.5 -4.5',
  '╰': 'm4.5 0v5q0 4.5 4.5 4.5',
  '╯': 'm4.5 0v5q0 4.5 -4.5 4.5',
};

const escaped = (text) => text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);

/** A picture of an emulated terminal's screen. Every character is placed, so that any font keeps the grid. */
export function svgOf(emulator, theme = THEMES.dark) {
  const shapes = Array.from({ length: emulator.rows }, (_, row) =>
    runsOf(emulator.buffer.active.getLine(emulator.buffer.active.baseY + row), emulator.cols, theme)
      .map((run) => drawn(run, row * CELL.height, theme))
      .join(''),
  );
  const [width, height] = [emulator.cols * CELL.width + 2 * PADDING, emulator.rows * CELL.height + 2 * PADDING];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">`,
    `<rect width="100%" height="100%" rx="8" fill="${theme.background}"/>`,
    `<g transform="translate(${PADDING} ${PADDING})" font-family="${FONT}" font-size="15">`,
    ...shapes,
    '</g></svg>\n',
  ].join('\n');
}

/** Neighbouring cells of one style. */
function runsOf(line, columns, theme) {
  const runs = [];
  for (let column = 0; column < columns; column++) {
    const cell = line.getCell(column);
    const colour = cell.isFgDefault() ? theme.foreground : theme.palette[cell.getFgColor() % 8];
    const style = { colour, isBold: !!cell.isBold(), isDim: !!cell.isDim(), isInverse: !!cell.isInverse() };
    if (JSON.stringify(runs.at(-1)?.style) !== JSON.stringify(style)) runs.push({ style, cells: [] });
    runs.at(-1).cells.push({ x: column * CELL.width, text: cell.getChars() });
  }
  return runs;
}

function drawn({ style: { colour, isBold, isDim, isInverse }, cells }, y, theme) {
  const ink = isInverse ? theme.background : colour;
  const faint = isDim ? ' opacity=".58"' : '';
  const strokes = cells.filter(({ text }) => text in STROKES).map(({ x, text }) => `M${x} ${y}${STROKES[text]}`);
  const letters = cells.filter(({ text }) => text.trim() && !(text in STROKES));
  const spans = letters.map(({ x, text }) => `<tspan x="${x}">${escaped(text)}</tspan>`).join('');
  const size = `width="${cells.length * CELL.width}" height="${CELL.height}"`;
  return [
    isInverse ? `<rect x="${cells[0].x}" y="${y}" ${size} fill="${colour}"/>` : '',
    strokes.length > 0 ? `<path d="${strokes.join('')}" fill="none" stroke="${ink}"${faint}/>` : '',
    spans && `<text y="${y + 14.5}" fill="${ink}"${isBold ? ' font-weight="bold"' : ''}${faint}>${spans}</text>`,
  ].join('');
}
