import os from 'node:os';
import path from 'node:path';

/** Where programs that the project is checked with or against are kept, outside the checkout. */
export const toolsFolder = (name) =>
  path.join(process.env.XDG_CACHE_HOME || path.join(os.homedir(), '.cache'), 'hookrack-tools', name);
