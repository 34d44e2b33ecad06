import { isToolEvent } from '../../../claude/events.ts';
import { isInBackground } from '../../commands/consequence.ts';
import { oncePerScript } from '../../commands/script.ts';
import { eachCommand, firstOf, type Verdict } from '../../commands/subject.ts';
import type { Rule } from '../../finding.ts';

const TAG = /@(latest|next|alpha|beta|canary)\b/;

const taggedPackageIn = oncePerScript(({ text, read }) =>
  firstOf(TAG.test(text) ? read()?.calls : [], ({ name, args, flow }) => {
    const fetches =
      /^(npx|pnpx|bunx|uvx)$/.test(name) ||
      (/^(pnpm|yarn|npm)$/.test(name) && /^(dlx|exec)$/.test(args[0]?.text ?? ''));
    const words = args.slice(0, 4).map(({ value }) => value ?? '');
    if (!fetches || flow.isConditional || words.some((word) => word.endsWith('offline'))) return undefined;
    return words.find((word) => /^[\w@/.-]+$/.test(word) && TAG.test(word));
  }),
);

export const registryEveryCall: Rule = {
  code: 'registry-every-call',
  severities: ['warning'],
  summary: '`npx package@latest` on a tool event, which asks the registry on every call',
  check: eachCommand(({ hook, codes }) => {
    if (!isToolEvent(hook.event) || isInBackground(hook)) return undefined;
    return firstOf(codes, (code): Verdict | undefined => {
      const name = taggedPackageIn(code);
      if (!name) return undefined;
      return {
        severity: 'warning',
        message: `${code.label} asks the registry for ${name} on every tool call that it matches. Claude waits each time, and runs whatever was published last.`,
        advice: 'Install the package and call it directly, or pin a version.',
      };
    });
  }),
};
