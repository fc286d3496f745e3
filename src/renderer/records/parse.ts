const DATE = String.raw`(\d{4})[-/](\d\d?)[-/](\d\d?)`;
const CLOCK = String.raw`(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d{1,3}))?)?`;
const LOCAL_TIME = new RegExp(`^(?:${DATE})?(?:(?:^|[ T]+)${CLOCK})?$`, 'i');

/** A local time as the table shows it, a time of the day of `dayMs`, ISO 8601 with a zone, or milliseconds. */
export function parseTime(typed: string, dayMs: number): number | undefined {
  // A Chinese keyboard types full-width digits and colons.
  const text = typed.normalize('NFKC').trim();
  // Fewer digits are more likely seconds or a date, and would quietly lead to 1970.
  if (/^\d{12,15}$/.test(text)) return Number(text);
  const ms = /^\d{4}-\d\d-\d\dT.+(Z|[+-]\d\d:\d\d)$/i.test(text)
    ? Date.parse(text)
    : localTime(text, new Date(dayMs));
  return ms >= 0 ? ms : undefined;
}

function localTime(text: string, day: Date): number {
  const [matched, year = day.getFullYear(), month = day.getMonth() + 1, date = day.getDate(), ...clock] =
    LOCAL_TIME.exec(text) ?? [];
  const [hours = 0, minutes = 0, seconds = 0, fraction = '0'] = clock;
  const time = new Date(+year, +month - 1, +date, +hours, +minutes, +seconds, +fraction.padEnd(3, '0'));
  // A part that is out of range carries over into the next.
  const isSound =
    time.getMonth() === +month - 1 && time.getDate() === +date && +minutes < 60 && +seconds < 60;
  return matched && isSound ? time.getTime() : NaN;
}

/** Digits, which may be grouped as the table shows them. */
export function parseOffset(typed: string): number | undefined {
  const text = typed.normalize('NFKC').trim();
  return /^(\d{1,15}|\d{1,3}([, _]\d{3}){1,4})$/.test(text) ? Number(text.replace(/\D/g, '')) : undefined;
}
