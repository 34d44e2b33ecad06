import fs from 'node:fs';
import path from 'node:path';

/** The folder itself, then each parent up to the root. */
export function ancestors(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestors(parent)];
}

/** The text of a regular file. Anything else, such as a pipe that would never end, counts as absent. */
export function readIfPresent(file: string): string | undefined {
  return fs.existsSync(file) && fs.statSync(file).isFile() ? fs.readFileSync(file, 'utf8') : undefined;
}
