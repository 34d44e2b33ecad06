import { compileFunction } from 'node:vm';
import { type Checker, faulty, PASSED, SKIPPED, type Subject, type Verdict } from '../check.ts';
import { run } from '../run.ts';
import { typescript } from './typescript.ts';

const NEEDS_MODULE = /^SyntaxError: (?:.*\b(?:import|export|await|module)\b|Identifier .* has already been declared)/m;
const LOOKS_LIKE_MODULE = /^\s*(?:import|export)\b|\bawait\b/m;

/** Parses as CommonJS and as a module, each by name: left to guess, Node 20 passes any .js file that holds `import`. */
export const javascript: Checker = (subject) => {
  const { file, text } = subject;
  let verdict = file.endsWith('.mjs') ? undefined : asCommonJs(subject);
  const mayBeModule = verdict?.kind === 'faulty' && (NEEDS_MODULE.test(verdict.output) || LOOKS_LIKE_MODULE.test(text));
  if (!verdict || (mayBeModule && !file.endsWith('.cjs'))) verdict = asModule(subject);
  if (verdict.kind !== 'faulty') return verdict;
  if (/^---\r?\n|^\s*(?:\/\/|\/?\*).*@flow\b/m.test(text.slice(0, 2000))) return SKIPPED;
  return stoppedAtExtension(verdict.output) ? typescript(subject) : verdict;
};

/** Node stops at the first thing it cannot read. JSX and decorators are for a compiler, and not the file's fault. */
function stoppedAtExtension(report: string): boolean {
  const [, line = ''] = report.split('\n');
  if (report.includes("SyntaxError: Unexpected token '<'"))
    return /<(?:[\p{L}_$>%]|\s*$)/u.test(line) && !line.startsWith('<<<<');
  return (
    report.includes('SyntaxError: Invalid or unexpected token') && /^\s*(?:export\s+(?:default\s+)?)?@\w/.test(line)
  );
}

/** Node's report is the place, the line, a marker and the message, and then a stack of its own. */
const reportOf = (stack: string): Verdict =>
  faulty(`Node ${process.versions.node}`, stack.replace(/(^SyntaxError: .*)[\s\S]*/m, '$1'));

function asCommonJs({ file, text }: Subject): Verdict {
  try {
    compileFunction(text, [], { filename: file });
    return PASSED;
  } catch (error) {
    return error instanceof SyntaxError ? reportOf(error.stack ?? error.message) : SKIPPED;
  }
}

const asModule: Checker = (subject) =>
  run(subject, {
    checker: 'Node',
    program: process.execPath,
    args: ['--no-warnings', '--input-type=module', '--check'],
    input: subject.text,
    env: { NODE_OPTIONS: undefined, NODE_EXTRA_CA_CERTS: undefined },
    judge: ({ stderr }) =>
      /^SyntaxError: /m.test(stderr) ? reportOf(stderr.replace('[stdin]', () => subject.file)) : undefined,
  });
