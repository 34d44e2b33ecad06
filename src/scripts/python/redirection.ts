// `with redirect_stdout(file)` replaces `sys.stdout` for the length of its block.
import { assignNode, type Expression, memberNode, nameNode, type Statement } from '../code/syntax.ts';

/** The statements for one item of a `with`, and the block after it. */
export function withRedirection(item: Expression, body: readonly Statement[]): Statement[] {
  const call = item.type === 'assign' ? item.value : item;
  const name = call.type === 'call' && 'name' in call.callee ? call.callee.name : '';
  const stream = /^redirect_(stdout|stderr)$/.exec(name)?.[1];
  if (!stream || call.type !== 'call' || !call.args[0]) return [item, ...body];
  const target = memberNode(item, nameNode(item, '#sys'), stream);
  const saved = nameNode(item, `#saved ${item.pos}`);
  const redirect = assignNode(item, target, call.args[0]);
  const cleanup = [assignNode(item, target, saved)];
  return [
    assignNode(item, saved, target),
    item.type === 'assign' ? { ...item, value: redirect } : redirect,
    { type: 'try', pos: item.pos, end: item.end, body, handlers: [], otherwise: [], cleanup },
  ];
}
