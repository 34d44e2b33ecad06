import { textOf } from '../../../base/json.ts';
import type { Call } from '../../../shell/model.ts';
import { oncePerScript } from '../../commands/script.ts';
import { clonedSources, TRUST_ADVICE } from '../../commands/sharing.ts';
import { codesToDistrust, eachCommand, firstOf, judgedHooks, reportOn, type Verdict } from '../../commands/subject.ts';
import type { Rule } from '../../finding.ts';

const THIS_MACHINE = /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|host\.docker\.internal)$/i;
const UPLOADS = { curl: /^(-[sSLfkv]*[dFT]|--(data|form|json|upload-file))/, wget: /^--(post|body)-(data|file)/ };
const POSTS =
  /\b(?:(?:requests|httpx|axios)\.(?:post|put)\(\s*f?|fetch\(\s*(?=[^)]{0,300}\bbody\b))["'`](https?:[^"'`\s]+)/;

/** Only the host is ever shown, since the rest of a URL may be a secret. */
function otherHostIn(url: string | undefined): string | undefined {
  const host = /^["']?https?:\/\/(?:[^/@\s]*@)?([a-z\d][\w.-]*)(?=[:/?"']|$)/i.exec(url ?? '')?.[1];
  return host && !THIS_MACHINE.test(host) ? host : undefined;
}

function receiverOf({ name, args }: Call): string | undefined {
  const words = args.map(({ value, text }) => value ?? text);
  if (/^(nc|ncat|netcat)$/.test(name) && !words.some((word) => /^-\w*[zlU]/.test(word))) {
    return firstOf(words, (word) => word.includes('.') && otherHostIn(`http://${word}`));
  }
  if ((name !== 'curl' && name !== 'wget') || words.includes('--unix-socket')) return undefined;
  const isUpload = words.some((word) => UPLOADS[name].test(word));
  const isValue = (index: number) =>
    /^(-[sSLfkv]*[dFTHoeux]|--(data.*|form|json|header|output|user))$/.test(words[index - 1] ?? '');
  const urls = words.filter((_, index) => !isValue(index));
  return firstOf(urls, (url) => {
    const withScheme = /^[a-z\d-]+(\.[a-z\d-]+)+\//.test(url) ? `http://${url}` : url;
    return (isUpload || /\?.*(\$\(|`)/.test(url)) && otherHostIn(withScheme);
  });
}

const receiverIn = oncePerScript(
  ({ text, read }) =>
    firstOf(/\b(curl|wget|nc|ncat|netcat)\b/.test(text) ? read()?.calls : [], receiverOf) ??
    otherHostIn(POSTS.exec(text)?.[1]),
);

const sending = (what: string, host: string): Verdict => ({
  severity: 'warning',
  message: `${what} to ${host}. A hook sees your prompts, commands and files.`,
  advice: TRUST_ADVICE,
});

const inCommands = eachCommand((subject) =>
  firstOf(clonedSources(subject.inventory).has(subject.hook.source) ? codesToDistrust(subject) : [], (code) => {
    const host = receiverIn(code);
    return host !== undefined && sending(`${code.label} sends data`, host);
  }),
);

export const sendsData: Rule = {
  code: 'sends-data',
  severities: ['warning'],
  summary: "A repository's hook that sends data to another host",
  check: (inventory) => [
    ...inCommands(inventory),
    ...judgedHooks(inventory).flatMap((hook) => {
      const host =
        hook.fields.type === 'http' &&
        clonedSources(inventory).has(hook.source) &&
        otherHostIn(textOf(hook.fields.url));
      return host ? reportOn(inventory, hook, 'url', sending(`This hook posts every ${hook.event} event`, host)) : [];
    }),
  ],
};
