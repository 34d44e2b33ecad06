// Programs that print a path, such as `dirname` and `mktemp`.
import type { Analysis } from '../analysis/analysis.ts';
import { ALWAYS } from '../analysis/conditions.ts';
import { toAbsolute, toRealPath, useFile } from '../analysis/file-uses.ts';
import { concat, joinPaths, mapText } from '../analysis/text.ts';
import { text, UNKNOWN, type Value } from '../analysis/values.ts';
import * as symbolic from '../symbolic.ts';
import { argumentText, type Invocation, type InvocationResult, parseArguments } from './invocation.ts';

const PATH_TOOLS = new Set('dirname basename realpath readlink greadlink wslpath cygpath mktemp pwd'.split(' '));

export const printLine = (value: Value): InvocationResult => ({ output: concat(value, text('\n')), status: ALWAYS });

/** Undefined for any other program. */
export function runPathTool(analysis: Analysis, name: string, { argv, env }: Invocation): InvocationResult | undefined {
  if (!PATH_TOOLS.has(name)) return undefined;
  const { operands, options } = parseArguments(argv.slice(1), '-p --tmpdir --suffix');
  const [path = UNKNOWN, suffix] = operands;
  switch (name) {
    case 'pwd':
      return printLine(
        options.some((option) => option.name === '-P')
          ? toRealPath(analysis, text('.'))
          : analysis.readVariable('PWD', false),
      );
    case 'dirname':
      return printLine(mapText(path, symbolic.parentPath));
    case 'basename': {
      const ending = suffix ? argumentText(suffix) : '';
      const trimEnding = (base: string) => (ending && base.endsWith(ending) ? base.slice(0, -ending.length) : base);
      return printLine(mapText(path, (each) => trimEnding(symbolic.baseName(each))));
    }
    case 'mktemp': {
      const folder = options.find((option) => option.name === '-p')?.value;
      const isInTemp =
        operands.length === 0 || options.some((option) => option.name === '-t' || option.name === '--tmpdir');
      const file = folder
        ? joinPaths(folder, UNKNOWN)
        : isInTemp
          ? joinPaths(env?.get('TMPDIR') ?? analysis.variable('TMPDIR').value, UNKNOWN)
          : concat(path, UNKNOWN);
      useFile(analysis, 'write', file);
      return printLine(file);
    }
    case 'wslpath':
    case 'cygpath':
      return printLine(path);
    default:
      return printLine(
        options.some((option) => option.name === '-s') ? toAbsolute(analysis, path) : toRealPath(analysis, path),
      );
  }
}
