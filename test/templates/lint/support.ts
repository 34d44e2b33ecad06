import fs from 'node:fs';
import path from 'node:path';
import { DIST, sandbox } from '../../support/sandbox.ts';
import { findTool } from '../../support/tools.ts';

export const SCRIPT = path.join(DIST, 'templates/lint.cjs');
export const OWN = '--own-project';
export const SILENT = { status: 0, stdout: '', stderr: '' };

/** Only system folders count: a version manager's shim does not work without the real home folder. */
export const has = (program) => Boolean(findTool(program, { PATH: '/usr/bin:/bin' }));

export function project(files = {}) {
  const box = sandbox(files, { prefix: `hookrack é 'x' "y" ` });
  function fire(name, content, args, env, originalFile) {
    const file = box.at('project', name);
    if (content !== undefined) box.write(file, content);
    const payload = { cwd: box.at('project'), tool_input: { file_path: file }, tool_response: { originalFile } };
    const options = { input: JSON.stringify(payload), env: { CLAUDE_PROJECT_DIR: box.at('project'), ...env } };
    const { status, stdout, stderr } = box.spawn(process.execPath, [SCRIPT, ...args], options);
    return { status, stdout, stderr };
  }
  return {
    ...box,
    /** Writes a new file in the project, as Claude would, and runs the hook on it. */
    lint: (name, content, args = [], env = {}) => fire(name, content, args, env, null),
    /** The same for a file that held `before`. */
    edit: (name, before, after, args = []) => fire(name, after, [OWN, ...args], {}, before),
    /** Gives the project one of hookrack's own development packages. */
    link(name) {
      const link = box.at('project/node_modules', name);
      fs.mkdirSync(path.dirname(link), { recursive: true });
      fs.symlinkSync(path.join(DIST, '../node_modules', name), link);
    },
  };
}
