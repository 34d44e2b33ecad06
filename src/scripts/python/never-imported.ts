import type { Analysis } from '../analysis/analysis.ts';

const COMMON_MODULES = new Set(['sys', 'os', 're', 'json', 'subprocess']);

/** For a name that no scope has. The text must only ever use it as `name.member`, so that nothing can bind it. */
export function checkImported(analysis: Analysis, name: string): void {
  if (!COMMON_MODULES.has(name)) return;
  const mayBind = new RegExp(
    `(?<![.\\w])${name}\\b(?!\\.)|import.*[ ,]${name}\\.|import \\*|exec\\(|globals\\(|builtins`,
  );
  if (!mayBind.test(analysis.source.text)) analysis.pitfall({ kind: 'never-imported', name });
}
