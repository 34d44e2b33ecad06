export type IfVerdict = { readonly verdict: 'yes' | 'no' | 'maybe'; readonly reason: string };

export const verdictOf = (isMatch: boolean, subject: string): IfVerdict =>
  isMatch
    ? { verdict: 'yes', reason: `${subject} matches the rule` }
    : { verdict: 'no', reason: `${subject} does not match the rule` };
