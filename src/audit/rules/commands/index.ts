import type { Rule } from '../../finding.ts';
import { allowsByDefault } from './allows-by-default.ts';
import { argumentNeverGiven } from './argument-never-given.ts';
import { asyncGuard } from './async-guard.ts';
import { backslashPath } from './backslash-path.ts';
import { badSubstitution } from './bad-substitution.ts';
import { bashSyntax } from './bash-syntax.ts';
import { blockLost } from './block-lost.ts';
import { checkResultLost } from './check-result-lost.ts';
import { dependenciesMissing } from './dependencies-missing.ts';
import { devTty } from './dev-tty.ts';
import { echoBreaksJson } from './echo-breaks-json.ts';
import { folderMissing } from './folder-missing.ts';
import { guardExitsOne } from './guard-exits-1.ts';
import { guardMissesTool } from './guard-misses-tool.ts';
import { headerVariableNotAllowed } from './header-variable-not-allowed.ts';
import { inputFieldMissing } from './input-field-missing.ts';
import { inputNeverMatches } from './input-never-matches.ts';
import { jsonAsCommand } from './json-as-command.ts';
import { linterRewrites } from './linter-rewrites.ts';
import { loadMissing } from './load-missing.ts';
import { logInRepository } from './log-in-repository.ts';
import { moduleMismatch } from './module-mismatch.ts';
import { nullRedirect } from './null-redirect.ts';
import { outputIgnored } from './output-ignored.ts';
import { outputUnseen } from './output-unseen.ts';
import { placeholderNeverFilled } from './placeholder-never-filled.ts';
import { pluginVariable } from './plugin-variable.ts';
import { programMissing } from './program-missing.ts';
import { reasonOnStdout } from './reason-on-stdout.ts';
import { registryEveryCall } from './registry-every-call.ts';
import { relativePath } from './relative-path.ts';
import { scriptCrlf } from './script-crlf.ts';
import { scriptDoesNothing } from './script-does-nothing.ts';
import { scriptMissing } from './script-missing.ts';
import { scriptNotExecutable } from './script-not-executable.ts';
import { scriptSyntaxError } from './script-syntax-error.ts';
import { scriptUnregistered } from './script-unregistered.ts';
import { shellSyntaxError } from './shell-syntax-error.ts';
import { startsClaude } from './starts-claude.ts';
import { stdinReadTwice } from './stdin-read-twice.ts';
import { stopLoop } from './stop-loop.ts';
import { unexpandedPath } from './unexpanded-path.ts';
import { unquotedPath } from './unquoted-path.ts';
import { variableNeverSet } from './variable-never-set.ts';
import { versionManager } from './version-manager.ts';
import { worktreeWithoutPath } from './worktree-without-path.ts';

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
  argumentNeverGiven,
  placeholderNeverFilled,
  badSubstitution,
  pluginVariable,
  bashSyntax,
  shellSyntaxError,
  jsonAsCommand,
  nullRedirect,
  scriptSyntaxError,
  loadMissing,
  moduleMismatch,
  scriptDoesNothing,
  inputFieldMissing,
  inputNeverMatches,
  stdinReadTwice,
  echoBreaksJson,
  headerVariableNotAllowed,
  guardExitsOne,
  blockLost,
  guardMissesTool,
  asyncGuard,
  outputIgnored,
  outputUnseen,
  reasonOnStdout,
  checkResultLost,
  allowsByDefault,
  stopLoop,
  startsClaude,
  worktreeWithoutPath,
  devTty,
  registryEveryCall,
  linterRewrites,
  logInRepository,
  versionManager,
  scriptUnregistered,
];
