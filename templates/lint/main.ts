import { readFileSync } from 'node:fs';
import path from 'node:path';
import { followIntoWorktree, realPath } from '../../src/system/direct-files.ts';
import { compileGlobList } from '../../src/system/glob.ts';
import { DEFAULT_TIMEOUT_SECONDS } from '../../src/system/project-tools/defaults.ts';
import { createWorkspace } from '../../src/system/project-tools/workspace.ts';
import { findEditedFile, type HookHost, mayRunProjectTools, readHost } from '../runtime/edited-file.ts';
import { waitForFormat } from '../runtime/format-progress.ts';
import { optionValue, type Payload } from '../runtime/invocation.ts';
import { runHook } from '../runtime/run-hook.ts';
import type { CheckResult } from './check.ts';
import { checkFile } from './check-file.ts';
import { expectsFormatting } from './formatting.ts';
import { detectLanguage } from './language.ts';
import { readEarlierText } from './new-problems.ts';
import { report } from './report.ts';

/** How much later than this hook `format` may start, on a busy machine. */
const FORMAT_START_MS = 2000;

const readText = (file: string): string => readFileSync(file, 'utf8').replace(/^\uFEFF/, '');

function isSelected({ directory }: HookHost, file: string): boolean {
  const glob = optionValue('glob');
  if (!glob) return true;
  const project = followIntoWorktree(directory, path.dirname(file));
  return compileGlobList(glob)(path.relative(project, file).replaceAll(path.sep, '/'));
}

function check(payload: Payload, host: HookHost, file: string, text: string): CheckResult[] {
  const target = {
    file,
    text,
    isOnDisk: true,
    language: detectLanguage(file, text),
    workspace: createWorkspace(host, path.dirname(file), mayRunProjectTools()),
    timeoutSeconds: Number(optionValue('timeout')) || DEFAULT_TIMEOUT_SECONDS,
  };
  return checkFile(target, {
    command: optionValue('command'),
    usesLinters: optionValue('linters') !== 'false',
    earlierText: readEarlierText(payload, text),
  });
}

runHook('lint: the file was not checked', (payload) => {
  const host = readHost(payload);
  const file = findEditedFile(payload);
  if (!file || !isSelected(host, file)) return;
  const realFile = realPath(file);
  const isFormatted = expectsFormatting(host, realFile) && waitForFormat(host, realFile, FORMAT_START_MS);
  const text = readText(file);
  const results = check(payload, host, file, text);
  // `format` may also come from a place that is not looked at, such as a plugin.
  const isOutdated = !isFormatted && waitForFormat(host, realFile, 0) && readText(file) !== text;
  report(file, isOutdated ? check(payload, host, file, readText(file)) : results);
});
