// The functions that make lists, dictionaries and dataclasses, or take from them.
import {
  list,
  listOfAny,
  mapItems,
  object,
  positional,
  UNKNOWN,
  union,
  type Value,
  type ValueItem,
} from '../analysis/values.ts';
import { callValue, flatten, identity, mapping, picking, selecting, table } from '../code/calls.ts';
import { mergeInto, testAny } from '../code/collection-methods.ts';
import { getElements } from '../code/members.ts';
import type { CallHandler } from '../code/runtime.ts';

/** The fields of a dataclass, with the defaults that its class has. */
function toDictionary(item: ValueItem): Value {
  const [type] = (item.kind === 'object' && item.role === 'instance' && item.parents) || [];
  if (item.kind !== 'object' || type?.kind !== 'object' || type.parents?.length) return [item];
  const declared = [...type.fields].filter(([, value]) => value.every(({ kind }) => kind !== 'function'));
  return [object(Object.fromEntries(declared.map(([name, value]) => [name, item.fields.get(name) ?? value])))];
}

export const COLLECTION_FUNCTIONS = table<CallHandler>([
  ['dataclasses.asdict', ({ argument }) => mapItems(argument(0) ?? UNKNOWN, toDictionary)],
  [
    'list tuple',
    (call) =>
      call.argument(0)?.every(({ kind }) => kind === 'list')
        ? identity(call)
        : call.argument(0)
          ? selecting(call)
          : list([]),
  ],
  [
    'set frozenset sorted reversed filter iter itertools.chain itertools.islice collections.deque random.sample asyncio.gather',
    selecting,
  ],
  ['itertools.chain.from_iterable', ({ runtime, argument }) => flatten(runtime, argument(0) ?? UNKNOWN)],
  ['next min max random.choice', picking],
  ['map', ({ runtime, argument }) => mapping(runtime, argument(0) ?? [], getElements(runtime, argument(1) ?? UNKNOWN))],
  ['enumerate', ({ runtime, argument }) => listOfAny(list([UNKNOWN, getElements(runtime, argument(0) ?? UNKNOWN)]))],
  ['zip', ({ runtime, args }) => listOfAny(list(args.positional.map((value) => getElements(runtime, value))))],
  [
    'dict collections.OrderedDict types.SimpleNamespace',
    ({ runtime, args }) => mergeInto(runtime, [object(Object.fromEntries(args.named))], args.positional[0] ?? []),
  ],
  ['collections.defaultdict', () => [{ ...object(), others: union(listOfAny(UNKNOWN), UNKNOWN) }]],
  [
    'dataclasses.field',
    ({ runtime, args: { named } }) =>
      named.get('default') ?? callValue(runtime, named.get('default_factory') ?? [], positional()),
  ],
  ['any', ({ runtime, argument }) => testAny(runtime, argument(0) ?? UNKNOWN)],
]);
