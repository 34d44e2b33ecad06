// An entry's copies of scripts share one file: a move may have thousands, and one file is flushed at once.
import fs from 'node:fs';
import path from 'node:path';
import { getOrCreate, memoizeWeak } from '../../system/collections.ts';

export const PACKED_FILE = 'scripts.json';

/** By the name of each copy: its content in base64, or the earlier copy that has the same. */
type PackedScripts = Record<string, string | { readonly sameAs: string }>;

/** Each content is kept once, as a template may go into hundreds of projects. */
export function packScripts(copies: ReadonlyMap<string, Buffer>): string {
  const encode = memoizeWeak((bytes: Buffer) => bytes.toString('base64'));
  const firstNames = new Map<string, string>();
  const packed: PackedScripts = {};
  for (const [name, bytes] of copies) {
    const content = encode(bytes);
    const firstName = getOrCreate(firstNames, content, () => name);
    packed[name] = firstName === name ? content : { sameAs: firstName };
  }
  return `${JSON.stringify(packed, null, 2)}\n`;
}

/** The copies by name. Throws if the file is missing or damaged. */
export function readPackedScripts(entryFolder: string): Map<string, Buffer | undefined> {
  const packed: PackedScripts = JSON.parse(fs.readFileSync(path.join(entryFolder, PACKED_FILE), 'utf8'));
  const copies = new Map<string, Buffer | undefined>();
  for (const [name, content] of Object.entries(packed)) {
    copies.set(name, typeof content === 'string' ? Buffer.from(content, 'base64') : copies.get(content.sameAs));
  }
  return copies;
}
