import type { Finding, Severity } from '../../audit/finding.ts';
import type { Host } from '../../base/host.ts';
import { shortPath } from '../../base/paths.ts';
import { visible } from '../../base/text.ts';
import { colors, prose } from '../output.ts';

const PAINT: Readonly<Record<Severity, (text: string) => string>> = {
  error: colors.red,
  warning: colors.yellow,
  hint: colors.cyan,
};

export function findingJson({ code, severity, message, advice, path, line, column, hooks, repair }: Finding): object {
  return {
    code,
    severity,
    message: `${message} ${advice}`,
    path,
    line,
    column,
    hooks: hooks.map((hook) => hook.id),
    fixable: repair !== undefined,
  };
}

export function findingText(host: Host, finding: Finding): string[] {
  const { severity, code, path, line, column, message, advice } = finding;
  return [
    `${colors.bold(`${visible(shortPath(host, path))}:${line}:${column}`)}  ${PAINT[severity](severity)}  ${colors.dim(code)}`,
    ...prose(message, '  '),
    ...prose(advice, '  '),
  ];
}
