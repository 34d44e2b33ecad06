import type { Rule } from '../../finding.ts';
import { asyncGuard } from './async-guard.ts';
import { backslashPath } from './backslash-path.ts';
import { badSubstitution } from './bad-substitution.ts';
import { bashSyntax } from './bash-syntax.ts';
import { dependenciesMissing } from './dependencies-missing.ts';
import { devTty } from './dev-tty.ts';
import { folderMissing } from './folder-missing.ts';
import { guardExitsOne } from './guard-exits-1.ts';
import { linterRewrites } from './linter-rewrites.ts';
import { logInRepository } from './log-in-repository.ts';
import { outputIgnored } from './output-ignored.ts';
import { placeholderNeverFilled } from './placeholder-never-filled.ts';
import { pluginVariable } from './plugin-variable.ts';
import { programMissing } from './program-missing.ts';
import { registryEveryCall } from './registry-every-call.ts';
import { relativePath } from './relative-path.ts';
import { scriptCrlf } from './script-crlf.ts';
import { scriptMissing } from './script-missing.ts';
import { scriptNotExecutable } from './script-not-executable.ts';
import { scriptUnregistered } from './script-unregistered.ts';
import { shellSyntaxError } from './shell-syntax-error.ts';
import { stopLoop } from './stop-loop.ts';
import { unexpandedPath } from './unexpanded-path.ts';
import { unquotedPath } from './unquoted-path.ts';
import { variableNeverSet } from './variable-never-set.ts';
import { versionManager } from './version-manager.ts';

export const COMMAND_RULES: readonly Rule[] = [
  scriptMissing,
  dependenciesMissing,
  programMissing,
  scriptNotExecutable,
  scriptCrlf,
  folderMissing,
  relativePath,
  unquotedPath,
  backslashPath,
  unexpandedPath,
  variableNeverSet,
  placeholderNeverFilled,
  badSubstitution,
  pluginVariable,
  bashSyntax,
  shellSyntaxError,
  guardExitsOne,
  asyncGuard,
  outputIgnored,
  stopLoop,
  devTty,
  registryEveryCall,
  linterRewrites,
  logInRepository,
  versionManager,
  scriptUnregistered,
];
