import { pluralize } from '../system/text.ts';

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** "315 ms", "1.2 s", "14 minutes". It rounds down, so "at least" may stand before it. */
export function formatDuration(milliseconds: number): string {
  const toTenths = (unit: number) => Math.floor((milliseconds * 10) / unit) / 10;
  if (milliseconds < SECOND) return `${milliseconds} ms`;
  if (milliseconds < 10 * SECOND) return `${toTenths(SECOND)} s`;
  if (milliseconds < 2 * MINUTE) return `${Math.floor(milliseconds / SECOND)} s`;
  return milliseconds < 2 * HOUR ? `${Math.floor(milliseconds / MINUTE)} minutes` : `${toTenths(HOUR)} hours`;
}

/** "3 hours ago" */
export function formatAge(time: number): string {
  const age = Date.now() - time;
  if (age < MINUTE) return 'just now';
  if (age < HOUR) return `${pluralize(Math.floor(age / MINUTE), 'minute')} ago`;
  return `${age < 2 * DAY ? pluralize(Math.floor(age / HOUR), 'hour') : `${Math.floor(age / DAY)} days`} ago`;
}
