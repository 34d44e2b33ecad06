// The ways into the analysis of shell code.

import type { Analysis } from '../analysis/analysis.ts';
import { MAYBE, type Variable } from '../analysis/conditions.ts';
import { ScriptSource } from '../analysis/source.ts';
import { EMPTY_TEXT, text, texts, UNKNOWN, type Value } from '../analysis/values.ts';
import type { Flow } from '../facts.ts';
import { startProgram } from '../programs/start.ts';
import { PLUGIN, PROJECT, toSelfPath } from '../symbolic.ts';
import { STRAIGHT } from './flow.ts';
import { parseShared, runCode, runInlineShell } from './nested.ts';
import type { ShellOutline } from './outline.ts';
import { checkAndRun } from './pitfalls.ts';
import { applyOptions, Shell } from './shell.ts';
import { runNode } from './statements.ts';
import { parse } from './syntax.ts';
import { runTraps } from './traps.ts';

/** Follows a whole process: a script, or a hook's command, whose words then go into `outline`. */
export function analyzeShell(analysis: Analysis, source: ScriptSource, outline?: ShellOutline): void {
  const { control, program } = analysis;
  const shell = new Shell(
    analysis,
    program.script ? text(toSelfPath(program.script)) : UNKNOWN,
    program.args.map(texts),
    runNode,
  );
  shell.outline = outline;
  shell.options = applyOptions({ interpreter: program.runner }, program.options ?? []);
  // Outside any function, dash takes `return` for `exit`. To bash it is an error.
  shell.frames = [{ ...shell.frame, result: program.runner === 'sh' ? 'exit-code' : 'dropped' }];
  analysis.source = source;
  let status = MAYBE;
  control.call(() => {
    status = checkAndRun(shell, outline ? parse(source.text) : parseShared(source.text));
  });
  if (control.isRunning) analysis.exit(status.truth ? 0 : undefined, status.truth ? 'end' : 'last-command');
  runTraps(shell);
  analysis.checkFunctionsCalled();
}

/** A handler in exec form, where Claude Code replaces only two placeholders. */
export function analyzeExecForm(analysis: Analysis, argv: readonly string[], outline: ShellOutline): void {
  const shell = new Shell(analysis, UNKNOWN, [], runNode);
  shell.outline = outline;
  analysis.source = new ScriptSource(argv.join(' '), undefined);
  const nodes = argv.map((argument, index) => ({ text: argument, value: argument, pos: index, end: index }));
  const values = nodes.map((node) => {
    const inProject = node.text.replaceAll('${CLAUDE_PROJECT_DIR}', PROJECT);
    const content = analysis.context.pluginRoot ? inProject.replaceAll('${CLAUDE_PLUGIN_ROOT}', PLUGIN) : inProject;
    return outline.word(node, () => [
      { kind: 'text', text: content, spelling: analysis.source.spelling(node.pos, node.end, 'argument') },
    ]);
  });
  outline.call(argv, nodes, STRAIGHT, [], false);
  const { output } = startProgram(analysis, {
    argv: values,
    flow: STRAIGHT,
    isOptional: false,
    runShellCode: (code, args, invocation) =>
      runInlineShell(shell, code, args, invocation, nodes[values.indexOf(code)], true),
  });
  if (output) shell.print(output);
  if (analysis.control.isRunning) analysis.exit(undefined, 'last-command');
}

export type ShellLine = {
  readonly code: Value;
  readonly flow: Flow;
  readonly stdin?: Value;
  readonly env?: ReadonlyMap<string, Value>;
};

/** Follows a command line that code in another language hands to a shell, and gives what it prints. */
export function runShellLine(analysis: Analysis, { code, flow, stdin, env }: ShellLine): Value {
  const shell = new Shell(analysis, UNKNOWN, [], runNode);
  const output: Variable = { value: EMPTY_TEXT };
  shell.flow = flow;
  shell.isExitFinal = false;
  shell.streams = { input: stdin ?? UNKNOWN, sinks: { 1: output, 2: 'stderr' } };
  shell.subshell(() => {
    for (const [name, value] of env ?? []) {
      shell.assign(name, value);
      analysis.exported.add(name);
    }
    return runCode(shell, code);
  });
  return output.value;
}
