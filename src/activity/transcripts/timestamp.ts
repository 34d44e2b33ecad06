// `Date.parse` took a twentieth of the time of reading a transcript. Lines that follow each other share their hour.
const ISO_TIME = /^\d{4}-\d\d-\d\dT\d\d:[0-5]\d:[0-5]\d\.\d{3}Z$/;
const HOUR_LENGTH = '2027-01-02T07'.length;
const ZERO = 0x30;

const latest = { hour: '', start: Number.NaN };

const readDigit = (text: string, index: number): number => text.charCodeAt(index) - ZERO;
const readPair = (text: string, index: number): number => readDigit(text, index) * 10 + readDigit(text, index + 1);

export function parseTimestamp(text: string): number {
  if (!ISO_TIME.test(text)) return Date.parse(text);
  const hour = text.slice(0, HOUR_LENGTH);
  if (hour !== latest.hour) {
    latest.hour = hour;
    latest.start = Date.parse(`${hour}:00:00Z`);
  }
  const seconds = readPair(text, 14) * 60 + readPair(text, 17);
  return latest.start + seconds * 1000 + readPair(text, 20) * 10 + readDigit(text, 22);
}
