import { chooseRoute, describeRoute, NOTIFIERS } from '../../system/notifications/channel.ts';
import { isInEditor, isInWindowsTerminal } from '../../system/notifications/desktop.ts';
import { ALL_MOMENTS, MOMENTS, parseMoments } from '../../system/notifications/moments.ts';
import { chooseFormat, FORMAT_NAMES, parseWebhookUrl, WEBHOOK_FORMATS } from '../../system/notifications/webhook.ts';
import type { Installation, Template, TemplateNote, TemplateOptions } from '../template.ts';
import { homeMade } from './home-made.ts';
import { EDITOR_BELL, listTroubleshootingTips } from './troubleshooting.ts';

// Not `async`: Claude Code cancels such a hook when `claude -p` exits, and ignores its terminalSequence.
const fields = { timeout: 10 };

/** Claude Code's own `auto` channel does nothing in these terminals. */
const wantsBell = ({ host, scope, options }: Installation): boolean =>
  scope === 'user' && options.bell !== 'false' && (isInEditor(host.env) || isInWindowsTerminal(host.env));

function describeWebhook(options: TemplateOptions): TemplateNote[] {
  const url = parseWebhookUrl(options.url ?? '');
  if (!url) return [];
  const format = chooseFormat(url, options['url-format']);
  const content =
    options['url-text'] === 'true' ? "the project, the moment and Claude's first line" : 'the project and the moment';
  const isGuess = format === 'json' && options['url-format'] === 'auto';
  return [
    {
      text: `The URL gets ${FORMAT_NAMES[format]} with ${content}.`,
      step: { kind: 'test', label: "See the server's answer" },
    },
    ...(isGuess ? ['For an ntfy server of your own, set the option url-format=ntfy.'] : []),
  ];
}

export const notify: Template = {
  name: 'notify',
  summary: 'Tells you when Claude needs your approval, has a question or has finished',
  role: 'notifier',
  suggestedScope: 'user',
  options: {
    events: {
      description: 'When to notify: an approval or a question is waiting, a minute went by idle, a turn ended',
      kind: 'list',
      values: Object.keys(MOMENTS),
      default: ALL_MOMENTS,
    },
    channel: {
      description: 'How to notify; auto chooses each time the hook runs, so one file serves several machines',
      kind: 'choice',
      values: ['auto', ...NOTIFIERS, 'terminal'],
      default: 'auto',
    },
    bell: {
      description: "In user scope under VS Code or Windows Terminal, also turn on Claude Code's terminal bell",
      kind: 'boolean',
      default: 'true',
    },
    'min-seconds': {
      description: 'Keep quiet at the end of a turn that took less than this, counted from your last prompt',
      kind: 'number',
      default: '0',
    },
    url: {
      description: 'Also post to this ntfy topic, Slack or Discord webhook, or other address. Kept in a private file.',
      kind: 'secret',
      default: '',
    },
    'url-format': {
      description: 'What to post; auto goes by the address',
      kind: 'choice',
      values: ['auto', ...WEBHOOK_FORMATS],
      default: 'auto',
    },
    'url-text': {
      description: "Post the first line of Claude's text too, and not only the project and the moment",
      kind: 'boolean',
      default: 'false',
    },
  },

  registrations(options) {
    const moments = parseMoments(options.events);
    const matcher = moments.flatMap(({ types }) => types).join('|');
    const registrations = [
      { event: 'Notification', matcher, fields },
      { event: 'Stop', fields },
      { event: 'StopFailure', fields, accompanies: 'Stop' },
    ];
    return registrations.filter(({ event }) => moments.some((moment) => moment.event === event));
  },

  testSetup({ options, hasOwnEvent }) {
    if (hasOwnEvent) return {};
    return {
      selfTest: {
        // On Windows the script waits up to 90 seconds for the window to lose focus.
        timeoutSeconds: 135,
        successMessage: 'The notification was sent.',
        failureMessage: options.url ? 'The notification did not get through everywhere.' : 'No notification was sent.',
        troubleshoot: (host) => listTroubleshootingTips(host, options),
      },
    };
  },

  homeMade,

  validateOptions({ events, url }) {
    if (parseMoments(events).length === 0) return `events must name at least one of ${ALL_MOMENTS}.`;
    return url && !parseWebhookUrl(url)
      ? 'url must be a whole address that starts with https:// or http://.'
      : undefined;
  },

  advice: ({ host, options }) => [
    ...describeRoute(chooseRoute(host, options.channel)),
    ...(isInEditor(host.env) && options.bell !== 'false' ? [EDITOR_BELL] : []),
    ...describeWebhook(options),
  ],

  declinedSettings: (options) => (options.bell === 'false' ? ['preferredNotifChannel'] : []),

  settings: (installation) => (wantsBell(installation) ? { preferredNotifChannel: 'terminal_bell' } : {}),
};
