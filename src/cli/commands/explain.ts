import { describeEvent } from '../../app/testing/preview.ts';
import { type HookFilter, isEventArgument, resolveEventName, selectHooks } from '../../changes/select.ts';
import {
  createPartialPayload,
  describeFiring,
  type Explanation,
  explain as explainEvent,
} from '../../claude/explain.ts';
import { describeFiringReason } from '../../claude/firing-reasons.ts';
import { loadInventory } from '../../claude/inventory.ts';
import type { Hook } from '../../claude/model.ts';
import { paragraph, wrapText } from '../../present/blocks.ts';
import { presentExplanations, presentFiring } from '../../present/explanation.ts';
import { Failure } from '../../system/failure.ts';
import { asString } from '../../system/json.ts';
import { type Command, type ExitCode, HOOK_EVENT, HOOK_SCOPE } from '../command.ts';
import { EVENT_FLAGS, type EventOptions, readEventFlags, requirePossibleInput } from '../event-flags.ts';
import { hookToJson } from '../json.ts';
import { layout, print, printJson } from '../output.ts';

export const explain: Command<EventOptions & HookFilter> = {
  name: 'explain',
  group: 'inspect',
  summary: 'Say which hooks would run, and why the others would not',
  operands: [
    { syntax: '[event|hook]', description: 'an event, or one hook to say when it fires', completes: 'event-or-id' },
  ],
  flags: [...EVENT_FLAGS, HOOK_SCOPE, HOOK_EVENT],
  examples: [
    "explain PreToolUse --command 'git push -f'",
    'explain PostToolUse --tool Write --file src/app.php',
    'explain SessionStart --value resume',
    'explain --payload input.json',
    'explain guard.sh',
  ],

  async run({ host, isJson }, [operand], options): Promise<ExitCode> {
    const occasion = await readEventFlags(options);
    const name = operand ?? options.event ?? asString(occasion.payload?.hook_event_name);
    if (name === undefined)
      throw new Failure('usage', 'Name an event or a hook, as in `hookrack explain PreToolUse --tool Bash`.');
    const inventory = loadInventory(host);
    const { scope } = options;
    const chosen = isEventArgument(inventory, name)
      ? undefined
      : selectHooks(inventory, [name], { scope, event: options.event });
    const event = chosen?.[0]?.event ?? resolveEventName(name, inventory);
    if (event !== (options.event ?? event)) throw new Failure('usage', `Name one event: ${event} or ${options.event}.`);
    requirePossibleInput(event, occasion);
    const createPayload = (event: string) => occasion.payload ?? createPartialPayload(event, occasion, host);
    const explainAll = (event: string) => explainEvent(inventory, event, createPayload(event));
    const explainHook = (hook: Hook) => explainAll(hook.event).filter((explanation) => explanation.hook === hook);
    const isInScope = ({ hook }: Explanation) => (scope ?? hook.scope) === hook.scope;
    const explanations = chosen ? chosen.flatMap(explainHook) : explainAll(event).filter(isInScope);
    const hasEventInput = Object.values(occasion).some((value) => value !== undefined);

    if (isJson) {
      const toJson = ({ hook, verdict, reason }: Explanation) => ({
        ...hookToJson(inventory, hook),
        verdict,
        reason: describeFiringReason(host, reason),
        fires: describeFiring(inventory, hook),
      });
      printJson({ hooks: explanations.map(toJson) });
    } else if (chosen && !hasEventInput) {
      print(chosen.flatMap((hook) => presentFiring(inventory, hook, layout)));
    } else if (explanations.length === 0) {
      print(paragraph(`No ${event} hooks. \`hookrack list\` shows the files that were read.`, layout));
    } else {
      const heading = wrapText(describeEvent(event, createPayload(event)), layout, { tone: 'strong', maxLines: 3 });
      print([...heading, ...presentExplanations(inventory, explanations, layout)]);
    }
    return 0;
  },
};
