import type { Rule } from '../../finding.ts';
import { ifInvalid } from './if-invalid.ts';
import { ifOnOtherEvent } from './if-on-other-event.ts';
import { ifOutsideMatcher } from './if-outside-matcher.ts';
import { ifSeveralRules } from './if-several-rules.ts';
import { ifWithoutTwin } from './if-without-twin.ts';
import { matcherExpression } from './matcher-expression.ts';
import { matcherIgnored } from './matcher-ignored.ts';
import { matcherInvalidRegex } from './matcher-invalid-regex.ts';
import { matcherIsRule } from './matcher-is-rule.ts';
import { matcherMcpServer } from './matcher-mcp-server.ts';
import { matcherNeverMatches } from './matcher-never-matches.ts';
import { matcherRetiredTool } from './matcher-retired-tool.ts';
import { firstOf } from './matcher-rule.ts';
import { matcherRunaway } from './matcher-runaway.ts';
import { matcherTooBroad } from './matcher-too-broad.ts';
import { matcherUnknownName } from './matcher-unknown-name.ts';
import { matcherWrongCase } from './matcher-wrong-case.ts';

export const MATCHER_RULES: readonly Rule[] = [
  // The more exact causes come first.
  ...firstOf([
    matcherIgnored,
    matcherExpression,
    matcherIsRule,
    matcherInvalidRegex,
    matcherRunaway,
    matcherWrongCase,
    matcherMcpServer,
    matcherRetiredTool,
    matcherNeverMatches,
    matcherUnknownName,
    matcherTooBroad,
  ]),
  ifOnOtherEvent,
  ifSeveralRules,
  ifInvalid,
  ifOutsideMatcher,
  ifWithoutTwin,
];
