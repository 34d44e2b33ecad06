import type { Finding, Severity } from '../../audit/finding.ts';
import type { Status } from '../../claude/model.ts';
import { bullet } from '../text/blocks.ts';
import type { Line, Tone } from '../text/line.ts';

export type Look = { readonly symbol: string; readonly tone: Tone };

export const SEVERITY_LOOKS: Readonly<Record<Severity, Look>> = {
  error: { symbol: '✗', tone: 'bad' },
  warning: { symbol: '!', tone: 'warning' },
  hint: { symbol: '·', tone: 'accent' },
};

export const STATUS_TONES: Readonly<Record<Status, Tone>> = {
  active: 'good',
  merged: 'warning',
  disabled: 'muted',
  conditional: 'accent',
  inactive: 'bad',
};

/** A message may name thousands of copies. */
const MAX_FINDING_LINES = 14;

export function findingLines({ severity }: Finding, text: string, width: number): Line[] {
  const { symbol, tone } = SEVERITY_LOOKS[severity];
  return bullet(symbol, tone, text.slice(0, width * MAX_FINDING_LINES * 2), width, MAX_FINDING_LINES);
}
