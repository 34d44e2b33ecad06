// Reads the paths in git's index, in the format of https://git-scm.com/docs/index-format.
import fs from 'node:fs';
import path from 'node:path';
import { getOrCreate } from './collections.ts';
import { errorCode } from './failure.ts';
import type { Repository } from './git.ts';

const HEADER_LENGTH = 12;
const STAT_LENGTH = 40;
const EXTENDED_FLAG = 0x4000;

/** Paths from the repository's root. Undefined if the index cannot be read, or does not list every file itself. */
export function listTrackedFiles({ gitFolder, commonFolder }: Repository): string[] | undefined {
  try {
    const index = fs.readFileSync(path.join(gitFolder, 'index'));
    const usesSha256 = /objectformat\s*=\s*sha256/i.test(fs.readFileSync(path.join(commonFolder, 'config'), 'utf8'));
    return readEntries(index, usesSha256 ? 32 : 20);
  } catch (error) {
    return errorCode(error) === 'ENOENT' ? [] : undefined;
  }
}

const hasCompressedPaths = (index: Buffer): boolean => index[7] === 4;

/** For each index that has been read. */
const expandedIndexes = /* @__PURE__ */ new WeakMap<Buffer, ReadonlySet<string> | undefined>();

/** Finds one path without reading every entry, where the format allows that. */
export function isInIndex(repository: Repository, index: Buffer, file: string): boolean | undefined {
  if (hasCompressedPaths(index)) {
    return getOrCreate(expandedIndexes, index, () => {
      const names = listTrackedFiles(repository);
      return names && new Set(names);
    })?.has(file);
  }
  // An entry ends with the low byte of the path's length, the path, and a NUL.
  const name = Buffer.from(file);
  return index.includes(Buffer.concat([Buffer.of(name.length & 0xff), name, Buffer.of(0)]));
}

function readEntries(index: Buffer, hashLength: number): string[] | undefined {
  const isCompressed = hasCompressedPaths(index);
  const names: string[] = [];
  let previous: Buffer = Buffer.of();
  let offset = HEADER_LENGTH;
  for (let count = index.readUInt32BE(8); count > 0; count--) {
    const flagsAt = offset + STAT_LENGTH + hashLength;
    let start = flagsAt + (index.readUInt16BE(flagsAt) & EXTENDED_FLAG ? 4 : 2);
    // Version 4 gives each path as how much to drop from the end of the one before, and what to append.
    let dropped = previous.length;
    if (isCompressed) {
      dropped = index.readUInt8(start) & 0x7f;
      while (index.readUInt8(start++) & 0x80) dropped = ((dropped + 1) << 7) | (index.readUInt8(start) & 0x7f);
    }
    const end = index.indexOf(0, start);
    if (end < 0) return undefined;
    previous = isCompressed
      ? Buffer.concat([previous.subarray(0, previous.length - dropped), index.subarray(start, end)])
      : index.subarray(start, end);
    names.push(previous.toString());
    offset = isCompressed ? end + 1 : offset + ((end - offset + 8) & ~7);
  }
  // A split index keeps most of its entries in another file.
  return index.toString('latin1', offset, offset + 4) === 'link' ? undefined : names;
}
