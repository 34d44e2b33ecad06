// Reads files of any size line by line, in bounded memory.
import fs from 'node:fs';
import { LineShortener } from './shorten-line.ts';

const NEWLINE = 0x0a;
const READ_BYTES = 512 * 1024;
const MAX_LINE_BYTES = 4 * 1024 * 1024;

/** `bytes` is reused, so a line is valid only during its visit. */
export type RawLine = {
  readonly bytes: Buffer;
  readonly start: number;
  readonly end: number;
  /** Where the line starts in its file. */
  readonly offset: number;
  /** `unfinished` has no newline yet. `shortened` was over the limit, and its long strings are cut. */
  readonly state: 'whole' | 'unfinished' | 'shortened';
};

/** Returns whether the line made sense. An unfinished line that did not is left for the next read. */
export type LineVisitor = (line: RawLine) => boolean;

export const decodeLine = ({ bytes, start, end }: RawLine): string => bytes.toString('utf8', start, end);

/** What `toString('latin1')` calls in the end. The way there takes as long again, and is slow to compile. */
export const readLatin1 = (bytes: Buffer, start: number, end: number): string =>
  (bytes as Buffer & { latin1Slice(start: number, end: number): string }).latin1Slice(start, end);

/** One buffer for all reads. Only the pages that are used take memory. */
let sharedBuffer: Buffer | undefined;

function getBuffer(): Buffer {
  sharedBuffer ??= Buffer.allocUnsafeSlow(MAX_LINE_BYTES);
  return sharedBuffer;
}

/** Visits the lines that start at `from` or later and before `until`. Returns where the next line starts. */
export function readLines(file: string, from: number, until: number, visit: LineVisitor): number {
  const descriptor = fs.openSync(file, 'r');
  try {
    let position = from;
    while (position < until) {
      const next = readChunk(descriptor, getBuffer(), position, until, visit);
      if (next === position) break;
      position = next;
    }
    return position;
  } finally {
    fs.closeSync(descriptor);
  }
}

function readChunk(descriptor: number, buffer: Buffer, position: number, until: number, visit: LineVisitor): number {
  const bytes = readPastNewline(descriptor, buffer, position, Math.min(READ_BYTES, until - position + 4096));
  let start = 0;
  let end = bytes.indexOf(NEWLINE);
  if (end < 0 && bytes.length === buffer.length) return readLongLine(descriptor, buffer, position, visit);
  if (end < 0) {
    const isRead =
      bytes.length > 0 && visit({ bytes, start, end: bytes.length, offset: position, state: 'unfinished' });
    return isRead ? position + bytes.length : position;
  }
  while (end >= 0 && position + start < until) {
    visit({ bytes, start, end, offset: position + start, state: 'whole' });
    start = end + 1;
    end = bytes.indexOf(NEWLINE, start);
  }
  return position + start;
}

/** Reads `size` bytes, and on until it has a newline, the buffer is full or the file ends. */
function readPastNewline(descriptor: number, buffer: Buffer, position: number, size: number): Buffer {
  let length = 0;
  for (let step = size; length < buffer.length; step = READ_BYTES) {
    const count = fs.readSync(descriptor, buffer, length, Math.min(step, buffer.length - length), position + length);
    length += count;
    if (count === 0 || buffer.subarray(length - count, length).includes(NEWLINE)) break;
  }
  return buffer.subarray(0, length);
}

function readLongLine(descriptor: number, buffer: Buffer, offset: number, visit: LineVisitor): number {
  const shortener = new LineShortener();
  let position = offset;
  let isFinished = false;
  while (!isFinished) {
    const piece = buffer.subarray(0, fs.readSync(descriptor, buffer, 0, READ_BYTES, position));
    if (piece.length === 0) break;
    const newline = piece.indexOf(NEWLINE);
    isFinished = newline >= 0;
    shortener.add(isFinished ? piece.subarray(0, newline) : piece);
    position += isFinished ? newline + 1 : piece.length;
  }
  const bytes = shortener.finish();
  const isRead = visit({ bytes, start: 0, end: bytes.length, offset, state: 'shortened' });
  return isFinished || isRead ? position : offset;
}

/** The line that starts at `offset`. */
export function readLineAt(file: string, offset: number): { text: string; isShortened: boolean } {
  let found = { text: '', isShortened: false };
  readLines(file, offset, offset + 1, (line) => {
    found = { text: decodeLine(line), isShortened: line.state === 'shortened' };
    return true;
  });
  return found;
}

/** Visits the lines that end within a file's first `size` bytes. */
export function readHead(file: string, size: number, visit: LineVisitor): void {
  const bytes = readBytes(file, 0, size);
  let start = 0;
  for (let end = bytes.indexOf(NEWLINE); end >= 0; end = bytes.indexOf(NEWLINE, start)) {
    visit({ bytes, start, end, offset: start, state: 'whole' });
    start = end + 1;
  }
}

/** At most 4 MB. They are valid until the next read. */
export function readBytes(file: string, position: number, size: number): Buffer {
  const buffer = getBuffer();
  const descriptor = fs.openSync(file, 'r');
  try {
    return buffer.subarray(0, fs.readSync(descriptor, buffer, 0, size, position));
  } finally {
    fs.closeSync(descriptor);
  }
}
