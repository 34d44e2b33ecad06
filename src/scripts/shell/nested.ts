// Shell code that other shell code brings in: sourced files, `eval`, `bash -c` and functions.

import { type Condition, dependsOn, MAYBE } from '../analysis/conditions.ts';
import { findFiles, useFile } from '../analysis/file-uses.ts';
import { memoizeParser } from '../analysis/parse-cache.ts';
import { loadScript } from '../analysis/scripts.ts';
import { ScriptSource } from '../analysis/source.ts';
import { toStrings } from '../analysis/text.ts';
import { onlyText, text, UNKNOWN, type Value } from '../analysis/values.ts';
import { argumentText, type Invocation, type InvocationResult } from '../programs/invocation.ts';
import { hasHole, isLiteral, showSymbolic, startsWithHole } from '../symbolic.ts';
import { checkAndRun } from './pitfalls.ts';
import { applyOptions, type Frame, newFrame, type Shell } from './shell.ts';
import { type ParsedScript, parse, type Word } from './syntax.ts';
import { programName } from './wrappers.ts';

const MAX_DEPTH = 40;

/** Hooks share their libraries. */
export const parseShared = memoizeParser((code: string): ParsedScript => parse(withUnixLineEnds(code)));

/** Git Bash runs a script with Windows line ends. Every position in the text stays where it is. */
function withUnixLineEnds(code: string): string {
  return code.includes('\r') ? code.replaceAll('\\\r\n', ' \\\n').replaceAll('\r\n', '\n\n') : code;
}

/** Runs `follow` unless that would recurse. */
function guarded(shell: Shell, name: string, args: readonly Value[], follow: () => Condition): Condition {
  if (shell.active.length > MAX_DEPTH) shell.analysis.unknown('limit');
  if (shell.active.length > MAX_DEPTH || shell.active.includes(name)) {
    shell.analysis.losePlace(...args);
    shell.print(UNKNOWN);
    return MAYBE;
  }
  shell.active.push(name);
  const status = follow();
  shell.active.pop();
  return status;
}

function findResultUse({ flow, isExitFinal }: Shell): Frame['result'] {
  if (flow.isChained || flow.isTolerated || flow.isCaptured) return undefined;
  return flow.isFinal && isExitFinal ? 'exit-code' : 'dropped';
}

/** Follows a body that `return` leaves. Without `args` it shares those of its caller. */
function callBody(shell: Shell, args: readonly Value[] | undefined, body: () => Condition): Condition {
  const { control } = shell.analysis;
  const frame = { ...(args ? newFrame(args) : shell.frame), returns: [] as Condition[], result: findResultUse(shell) };
  const { mayHaveLeft } = shell;
  const exits = shell.analysis.facts.exits.length;
  shell.frames.push(frame);
  const run = () => {
    const status = body();
    if (control.isRunning) frame.returns.push(status);
  };
  control.call(run, shell.analysis.offset);
  shell.frames.pop();
  if (shell.analysis.facts.exits.length === exits) shell.mayHaveLeft = mayHaveLeft;
  const truths = new Set(frame.returns.map(({ truth }) => truth));
  return {
    ...MAYBE,
    truth: truths.size === 1 ? [...truths][0] : undefined,
    probes: frame.returns.flatMap(({ probes }) => probes),
    isAboutInput: frame.returns.some(({ isAboutInput }) => isAboutInput) || dependsOn(...(args ?? [])).isAboutInput,
  };
}

export function callFunction(shell: Shell, name: string, args: readonly Value[]): Condition | undefined {
  const definition = shell.functions.get(name);
  if (!definition) return undefined;
  shell.analysis.functions = 'called';
  const body = () => shell.inOtherText(definition.source, () => shell.run(definition.body));
  return guarded(shell, `function ${name}`, args, () => callBody(shell, args, body));
}

export function sourceFile(shell: Shell, [file = UNKNOWN, ...args]: readonly Value[]): Condition {
  const { analysis } = shell;
  const isOptional = shell.flow.isTolerated;
  useFile(analysis, 'load', file, isOptional);
  const paths = toStrings(file)
    .filter(Boolean)
    .flatMap((path) => analysis.absolute(path));
  if (paths.some((path) => path.startsWith('/dev/'))) analysis.unknown('computed-code');
  const found = [...new Set(paths.flatMap((path) => findFiles(analysis, path)))];
  const kind = paths.some(hasHole) ? 'computed' : found.length > 0 ? 'file' : 'missing';
  const name = showSymbolic(paths[0] ?? '');
  const isTestedFor = analysis.facts.files.at(-1)?.isOptional ?? false;
  analysis.record(analysis.facts.loads, `load ${name}`, () => ({
    name,
    kind,
    isOptional: isOptional || isTestedFor,
    isConditional: analysis.control.isConditional,
  }));
  const follow = (path: string) => {
    const content = loadScript(analysis, path, 'shell');
    if (content === undefined) return;
    const body = () =>
      shell.inOtherText(new ScriptSource(content, path), () => checkAndRun(shell, parseShared(content)));
    guarded(shell, path, args, () => callBody(shell, args.length > 0 ? args : undefined, body));
  };
  if (found.length === 1) follow(found[0] as string);
  else for (const path of found) analysis.control.maybe(() => follow(path));
  return MAYBE;
}

/** Follows code that was put together from values, as for `eval`. */
export function runCode(shell: Shell, code: Value): Condition {
  const { analysis } = shell;
  const follow = (content: string) => {
    if (startsWithHole(content.trim())) return analysis.computedCode(text(content));
    const source = new ScriptSource(content, analysis.source.file, { firstLine: analysis.site.line, isDerived: true });
    guarded(shell, content, [], () => shell.inOtherText(source, () => shell.run(parse(content))));
  };
  const choices = toStrings(code);
  if (choices.length === 1) follow(choices[0] as string);
  else analysis.control.choose(choices.map((content) => ({ run: () => follow(content) })));
  return MAYBE;
}

/** `bash -c CODE`. `word` is where the code is written, if it is handed on unchanged. */
export function runInlineShell(
  shell: Shell,
  code: Value,
  args: readonly Value[],
  invocation: Invocation,
  word: Pick<Word, 'text' | 'value' | 'pos' | 'end'> | undefined,
  isExecForm = false,
): InvocationResult {
  const { analysis, outline, frames, name } = shell;
  const follow = (): Condition => {
    for (const [variable, value] of invocation.env ?? []) shell.assign(variable, value);
    const [program = '', ...words] = invocation.argv.map(argumentText);
    shell.options = applyOptions({ interpreter: programName(program) }, words.slice(0, -args.length - 1));
    shell.isNested = true;
    // As written, the outer shell's variables are still to be expanded. The inner one gives them the same values.
    const isCodeInWord =
      word !== undefined &&
      (!/^"?(\$\{?\w+\}?|\$\(.*\))"?$/s.test(word.text) ||
        (toStrings(code).every(isLiteral) === false && word.text.includes('CLAUDE_')));
    if (!word || !isCodeInWord) return runCode(shell, code);
    const outer = analysis.source.spelling(word.pos, word.end, isExecForm ? 'argument' : 'word');
    const options = { firstLine: analysis.site.line, within: outer && { code: word.value, outer }, isDerived: !outer };
    const within = outline?.within;
    if (outline) outline.within = { text: word.value, word: outline.wordFor(word) };
    const status = guarded(shell, word.value, [], () =>
      analysis.inSource(new ScriptSource(word.value, analysis.source.file, options), () =>
        // What the outer shell expands may change the syntax.
        onlyText(code) === word.value ? checkAndRun(shell, parse(word.value)) : shell.run(parse(word.value)),
      ),
    );
    if (outline) outline.within = within;
    return status;
  };
  const isDoubleQuoted = word?.text.startsWith('"') === true && !isExecForm;
  shell.frames = isDoubleQuoted && args.length === 0 ? frames : [...frames, newFrame(args.slice(1))];
  if (!isDoubleQuoted || args.length > 0) shell.name = args[0] ?? UNKNOWN;
  const status = shell.withStreams({ ...shell.streams, input: invocation.stdin }, () => shell.subshell(follow));
  [shell.frames, shell.name] = [frames, name];
  return { status };
}
