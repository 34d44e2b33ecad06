import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { DEFAULT_TIMEOUT_SECONDS } from '../../src/system/project-tools/defaults.ts';
import type { Formatter, FormatterName } from '../../src/system/project-tools/formatters.ts';
import { explainNoStatus, runProgram } from '../../src/system/project-tools/run.ts';
import { findProjectOptions } from './project-commands.ts';
import { type FormatInput, RECIPES } from './recipes.ts';

export type FormatResult = { readonly file: string } & (
  | { readonly kind: 'no-formatter'; readonly missing: FormatterName | undefined }
  /** `declined`: the formatter's settings leave the file out. `invalid`: the file does not parse. */
  | { readonly kind: 'unchanged' | 'declined' | 'invalid'; readonly formatter: FormatterName }
  | { readonly kind: 'changed'; readonly formatter: FormatterName; readonly before: string; readonly after: string }
  | { readonly kind: 'broken'; readonly formatter: FormatterName; readonly cause: string }
);

/** The first formatter decides. Only Biome hands on what it declines, since projects use Prettier beside it. */
export function formatFile(source: FormatInput, [formatter, ...others]: readonly Formatter[]): FormatResult {
  const { file } = source;
  if (!formatter?.start) return { kind: 'no-formatter', file, missing: formatter?.name };
  const outcome = runFormatter(source, formatter, formatter.start);
  const handsOn = outcome.kind === 'declined' && formatter.name === 'Biome' && others.length > 0;
  return handsOn ? formatFile(source, others) : outcome;
}

function runFormatter(source: FormatInput, formatter: Formatter, start: readonly string[]): FormatResult {
  const { name, config } = formatter;
  const { file, bytes, text, workspace } = source;
  const recipe = RECIPES[name];
  const subject = { file, formatter: name };
  const folder = path.dirname(config ?? file);
  const [program = '', ...firstArguments] = start;
  const run = (args: readonly string[], input?: string) =>
    runProgram({ workspace, timeoutSeconds: DEFAULT_TIMEOUT_SECONDS }, program, {
      args: [...firstArguments, ...args],
      input,
      cwd: workspace.isTrusted ? folder : workspace.cwd,
    });
  const context = { ...source, config, folder, run };
  // Text in another encoding would come back damaged.
  const isUtf8 = !text.includes('\0') && Buffer.from(text).equals(bytes);
  const projectOptions = findProjectOptions(formatter, file, workspace);
  if (!isUtf8 || !projectOptions || recipe.isIgnored?.(context)) return { ...subject, kind: 'declined' };

  const result = run([...recipe.listArguments(context), ...projectOptions], recipe.rewritesFile ? '' : text);
  const { status, stdout, stderr } = result;
  if (status === null) return { ...subject, kind: 'broken', cause: explainNoStatus(result, DEFAULT_TIMEOUT_SECONDS) };
  if (status !== 0) {
    const output = `${stderr}\n${stdout}`.trim();
    if (recipe.isSyntaxError(output, file)) return { ...subject, kind: 'invalid' };
    if (recipe.declined?.test(output)) return { ...subject, kind: 'declined' };
    return { ...subject, kind: 'broken', cause: output || `exit code ${status}` };
  }

  const onDisk = readFileSync(file, 'utf8');
  const after = recipe.rewritesFile ? onDisk : stdout;
  // A formatter that skips its input may print nothing. And someone else may have changed the file meanwhile.
  const isUsable = recipe.rewritesFile || (after.trim() !== '' && onDisk === text);
  if (after === text || !isUsable) return { ...subject, kind: 'unchanged' };
  if (!recipe.rewritesFile) writeFileSync(file, after);
  return { ...subject, kind: 'changed', before: text, after };
}
