import { checkMatcherName, findDeadMatcher, findToolIgnoringCase } from '../../../claude/dead-matcher.ts';
import { findEvent, isToolEvent } from '../../../claude/events.ts';
import { filterByMatcher, getKnownSubjects } from '../../../claude/matcher.ts';
import { joinWords } from '../../../system/text.ts';
import { quoteBriefly } from '../../finding.ts';
import { type MatcherRule, NEVER_RUNS, type WrittenMatcher } from './matcher-rule.ts';
import { listMatcherNames } from './name-lists.ts';
import { splitAlternatives } from './rule-lists.ts';

export const matcherNeverMatches: MatcherRule = {
  code: 'matcher-never-matches',
  severities: ['error', 'warning'],
  summary:
    'A matcher asks for something that the event never has: another value, a file name, `Bash.git`, `Edit Write` or `/Bash/`',
  fix: 'Puts `|` between names that have a space or `;`, and drops the slashes around a name',
  diagnose(written) {
    const { event, text } = written;
    const isDead = findDeadMatcher(event, text) !== undefined || isAboutFiles(written) || isAboutArguments(written);
    const name = listMatcherNames(written).find((one) =>
      ['unknown-value', 'not-a-name'].includes(checkMatcherName(event, one) ?? ''),
    );
    if (!isDead && name === undefined) return undefined;
    const subject = isToolEvent(event) ? "the tool's name" : `its ${findEvent(event)?.subject}`;
    const effect = isDead ? NEVER_RUNS : 'so the hook runs only for the other names';
    const meant = toNameList(written);
    return {
      severity: isDead ? 'error' : 'warning',
      message: `On ${event} a matcher is compared with ${subject}, which never matches ${quoteBriefly(isDead ? text : (name ?? text))}, ${effect}.`,
      advice: meant ? `Write ${quoteBriefly(meant)}.` : getAdvice(event),
      meant,
    };
  },
};

/** Whether every alternative needs a dot, which no tool's name has. */
const isAboutFiles = ({ event, text, matcher }: WrittenMatcher): boolean =>
  isToolEvent(event) &&
  text.includes('\\.') &&
  splitAlternatives(text).every((alternative) => /^[^([]*\\\.(?![*?{])/.test(alternative)) &&
  filterByMatcher(event, matcher, getKnownSubjects(event))?.length === 0;

/** `Bash.git` and `Bash.*push` ask for more after a tool's whole name. */
function isAboutArguments({ event, text, matcher }: WrittenMatcher): boolean {
  const continuesName = (alternative: string) => {
    const name = /^\^?(\w+)(?:\.[*+]?|\\s[*+]?)\w/.exec(alternative)?.[1];
    return name !== undefined && getKnownSubjects(event).includes(name);
  };
  return (
    isToolEvent(event) &&
    matcher.kind === 'regex' &&
    splitAlternatives(text).every(continuesName) &&
    filterByMatcher(event, matcher, getKnownSubjects(event))?.length === 0
  );
}

function toNameList({ event, text }: WrittenMatcher): string | undefined {
  const words = text.split(/[\s;,|/]+/).filter((word) => word !== '' && word.toLowerCase() !== 'or');
  const names = words.map((word) =>
    isToolEvent(event) ? findToolIgnoringCase(word) : getKnownSubjects(event).find((value) => value === word),
  );
  return names.length > 0 && names.every(Boolean) ? names.join('|') : undefined;
}

const getAdvice = (event: string): string =>
  isToolEvent(event)
    ? 'Name tools, as in "Edit|Write"; commands and files go in the hook\'s "if", as in "Edit(*.ts)".'
    : `Use ${joinWords(getKnownSubjects(event), 'or')}, or no matcher for all of them.`;
