// Notices a script that uses a common module, or another runtime's global, that it does not have.
import type { Runtime } from './runtime.ts';

const PYTHON_MODULES = new Set(['sys', 'os', 're', 'json', 'subprocess']);
const NODE_MODULES = new Set(['fs', 'path', 'os', 'child_process', 'Bun', 'Deno']);
/** With these, code may get names that it does not spell. */
const OPEN_SCOPE = /import \*|\b(exec|eval|globals)\(|builtins|\bglobal(This|s)?['"./[]|process\.versions/;

/** For a name that no scope has. The text must only ever use it as `name.member`, so that nothing can bind it. */
export function checkImported({ analysis, dialect, caught }: Runtime, name: string): void {
  const { program, source } = analysis;
  // The code after `node -e` is given the built-in modules.
  const isNodeScript = program.runner === 'node' && program.script !== undefined && !caught;
  if (dialect.name === 'python' ? !PYTHON_MODULES.has(name) : !isNodeScript || !NODE_MODULES.has(name)) return;
  const mayBind = new RegExp(`(?<![.\\w])${name}\\b(?!\\.)|import.*[ ,]${name}\\.`);
  if (!mayBind.test(source.text) && !OPEN_SCOPE.test(source.text)) analysis.pitfall({ kind: 'never-imported', name });
}
