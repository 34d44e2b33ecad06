import { forEachChild, parse, type SyntaxNode } from '../../src/shell/syntax.ts';
import { programName } from '../../src/shell/wrappers.ts';
import { hasFlag, optionValue, readPayload } from '../runtime/invocation.ts';
import { readPushArguments } from './git/push-arguments.ts';

function visit(node: SyntaxNode): void {
  forEachChild(node, visit);
  if (node.type !== 'Command' || programName(node.name?.value ?? '') !== 'git') return;
  const [subcommand, ...args] = node.args.map((word) => (word.type === 'Word' ? word.value : word.text));
  const { flags, refspecs } = readPushArguments(args);
  if (subcommand !== 'push' || flags.has('dry-run')) return;
  const isLeased = flags.has('force-with-lease') && optionValue('allow-lease') !== 'true';
  if (isLeased || flags.has('force') || flags.has('mirror') || refspecs.some((refspec) => refspec.startsWith('+'))) {
    console.error('Blocked: this is a force push. Push without forcing, or ask the user.');
    process.exitCode = 2;
  }
}

if (!hasFlag('check')) visit(parse(readPayload().tool_input?.command ?? ''));
