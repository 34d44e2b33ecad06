import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** A file in a private temporary folder that exists only during the run. Without `text`, the hook writes it. */
export type ScratchFile = { readonly path: string; readonly text?: string };

/** The name need not be secret, as the folder is made anew or not at all. Loading node:crypto takes longer than a hook. */
export const scratchPath = (name: string): string =>
  path.join(os.tmpdir(), `hookrack-test-${Math.random().toString(36).slice(2)}`, name);

/** Makes the files for as long as `action` takes. */
export async function withScratchFiles<Result>(
  files: readonly ScratchFile[],
  action: () => Promise<Result>,
): Promise<Result> {
  const folders: string[] = [];
  try {
    for (const file of files) {
      fs.mkdirSync(path.dirname(file.path), { mode: 0o700 });
      folders.push(path.dirname(file.path));
      if (file.text) fs.writeFileSync(file.path, file.text);
    }
    return await action();
  } finally {
    for (const folder of folders) fs.rmSync(folder, { recursive: true, force: true });
  }
}
