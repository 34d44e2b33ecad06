// Draws the screens of an emulated terminal as one SVG, which CSS plays in a loop.
const CELL = { width: 9, height: 19 };
const PADDING = 14;
const CAPTION_HEIGHT = 38;
const FONT = "ui-monospace, 'SF Mono', Menlo, Consolas, 'DejaVu Sans Mono', monospace";

const BACKGROUND = '#14171c';
const CAPTION_BACKGROUND = '#262c36';
const FOREGROUND = '#d9dee5';
/** The terminal's first eight colours. */
const PALETTE = ['#14171c', '#f47067', '#6bc46d', '#e0b050', '#6cb6ff', '#dcbdfb', '#56d4dd', '#d9dee5'];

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

const escapeText = (text) => text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);

/** The shapes of each row on the screen. */
export function drawRows({ buffer, rows, cols }) {
  const getLine = (row) => buffer.active.getLine(buffer.active.baseY + row);
  return Array.from({ length: rows }, (_, row) => splitByStyle(getLine(row), cols).map(drawRun).join(''));
}

/** The frames lie one below the other, and the strip jumps. A viewer that does not animate shows the first. */
export function drawRecording(frames, { cols, rows }) {
  const width = cols * CELL.width + 2 * PADDING;
  const height = CAPTION_HEIGHT + rows * CELL.height + 2 * PADDING;
  // Most rows are in several frames, so each is defined once.
  const shapes = [...new Set(frames.flatMap((frame) => frame.rows))];
  const drawFrame = (frame, index) => {
    const top = CAPTION_HEIGHT + PADDING;
    const uses = frame.rows.map((row, at) => `<use href="#r${shapes.indexOf(row)}" y="${top + at * CELL.height}"/>`);
    return `<g transform="translate(${PADDING} ${index * height})">${drawCaption(frame, cols)}${uses.join('')}</g>`;
  };
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">`,
    `<style>${writeAnimation(frames, height)}</style>`,
    '<defs>',
    ...shapes.map((shape, index) => `<g id="r${index}">${shape}</g>`),
    '</defs>',
    `<rect width="${width}" height="${height}" rx="8" fill="${BACKGROUND}"/>`,
    `<rect width="${width}" height="${CAPTION_HEIGHT}" rx="8" fill="${CAPTION_BACKGROUND}"/>`,
    // Without geometric precision, a browser that scales the picture rounds each letter, and long words overrun.
    `<g id="strip" font-family="${FONT}" font-size="15" text-rendering="geometricPrecision">`,
    ...frames.map(drawFrame),
    '</g></svg>\n',
  ].join('\n');
}

function writeAnimation(frames, height) {
  const countSeconds = (some) => some.reduce((sum, { seconds }) => sum + seconds, 0);
  const total = countSeconds(frames);
  const stops = frames.map((_, index) => {
    const percent = (100 * countSeconds(frames.slice(0, index))) / total;
    return `${percent.toFixed(2)}%{transform:translateY(${-index * height}px)}`;
  });
  const play = `#strip{animation:play ${total}s step-end infinite}`;
  return `@keyframes play{${stops.join('')}}@media (prefers-reduced-motion:no-preference){${play}}`;
}

function drawCaption({ title, key }, columns) {
  const heading = `<text y="24" fill="${FOREGROUND}" font-weight="bold">${escapeText(title)}</text>`;
  const pressed = `<text x="${columns * CELL.width}" y="24" text-anchor="end" fill="${PALETTE[3]}">key: ${key}</text>`;
  return key ? heading + pressed : heading;
}

/** Neighbouring cells of one style. */
function splitByStyle(line, columns) {
  const runs = [];
  for (let column = 0; column < columns; column++) {
    const cell = line.getCell(column);
    const colour = cell.isFgDefault() ? FOREGROUND : PALETTE[cell.getFgColor() % 8];
    const style = { colour, isBold: !!cell.isBold(), isDim: !!cell.isDim(), isInverse: !!cell.isInverse() };
    if (JSON.stringify(runs.at(-1)?.style) !== JSON.stringify(style)) runs.push({ style, cells: [] });
    runs.at(-1).cells.push({ x: column * CELL.width, text: cell.getChars() });
  }
  return runs;
}

/** Each word is placed, and so is each symbol, which may come from a font of another width. */
function joinWords(cells) {
  const isAscii = (text) => /^[!-~]+$/.test(text);
  const words = [];
  for (const { x, text } of cells) {
    const last = words.at(-1);
    const continuesLast = last && isAscii(last.text + text) && last.x + last.text.length * CELL.width === x;
    if (continuesLast) last.text += text;
    else words.push({ x, text });
  }
  return words;
}

function drawRun({ style: { colour, isBold, isDim, isInverse }, cells }) {
  const ink = isInverse ? BACKGROUND : colour;
  const faint = isDim ? ' opacity=".58"' : '';
  const strokes = cells.filter(({ text }) => text in STROKES).map(({ x, text }) => `M${x} 0${STROKES[text]}`);
  const words = joinWords(cells.filter(({ text }) => text.trim() && !(text in STROKES)));
  const spans = words.map(({ x, text }) => `<tspan x="${x}">${escapeText(text)}</tspan>`).join('');
  const size = `width="${cells.length * CELL.width}" height="${CELL.height}"`;
  return [
    isInverse ? `<rect x="${cells[0].x}" ${size} fill="${colour}"/>` : '',
    strokes.length > 0 ? `<path d="${strokes.join('')}" fill="none" stroke="${ink}"${faint}/>` : '',
    spans && `<text y="14.5" fill="${ink}"${isBold ? ' font-weight="bold"' : ''}${faint}>${spans}</text>`,
  ].join('');
}
