// Finds the program and the script among a command's words.
import { findCode, getInterpreterLanguage, SCRIPT_EXTENSION } from '../programs/interpreters.ts';
import { findRunner } from '../programs/runners.ts';
import { findGoFile } from '../programs/subcommands.ts';
import type { ShellInvocation, ShellWord } from './model.ts';
import { programName, wrappedCommandIndex } from './wrappers.ts';

/** A word's expansion, or where that is unknown, its spelling. */
export const getWordText = ({ value, text }: ShellWord): string => value ?? text;

/** What a list of words runs. */
export function findInvocation(words: readonly ShellWord[]): ShellInvocation | undefined {
  const inner = wrappedCommandIndex(words.map((word) => word.value));
  if (inner !== undefined) return findInvocation(words.slice(inner));
  const [program, ...args] = words;
  if (!program) return undefined;
  const name = programName(program.value ?? '');
  const isPath = /[\\/]/.test(program.value ?? (program.path ? '/' : ''));
  if (name === 'go')
    return { program, name, args, script: args[findGoFile(args.map(getWordText))] ?? (isPath ? program : undefined) };
  const takesScript =
    name === '.' || name === 'source' || getInterpreterLanguage(name) || findRunner(name, args.map(getWordText));
  return { program, name, args, script: takesScript ? findScript(name, args) : isPath ? program : undefined };
}

function findScript(name: string, args: readonly ShellWord[]): ShellWord | undefined {
  const texts = args.map(getWordText);
  if (name === '.' || name === 'source') return texts[0]?.startsWith('-') ? undefined : args[0];
  const runner = findRunner(name, texts);
  if (runner) {
    const [inner, ...rest] = args.slice(runner.index);
    const script = runner.interpreter ? inner : findScript(programName(inner?.value ?? ''), rest);
    const isRemote = /^[a-z]{2,}:/.test(script?.value ?? '');
    // A runner that changes folder, or picks a workspace, looks for a relative path there.
    const looksElsewhere =
      runner.directoryIndex !== undefined || texts.some((text) => /^(--filter|--workspace|-[Fw]$)/.test(text));
    return isRemote || (looksElsewhere && script?.isRelative) ? undefined : script;
  }
  const origin = findCode(name, texts);
  const script = origin?.kind === 'script' ? args[origin.index] : undefined;
  const isSubcommand = (name === 'bun' || name === 'deno') && !SCRIPT_EXTENSION.test(script?.value ?? '');
  return isSubcommand ? undefined : script;
}

/** The word that holds the code in `bash -c CODE`. */
export function inlineShellCode({ name, args }: ShellInvocation): ShellWord | undefined {
  const origin = getInterpreterLanguage(name) === 'shell' ? findCode(name, args.map(getWordText)) : undefined;
  return origin?.kind === 'inline' ? args[origin.index] : undefined;
}
