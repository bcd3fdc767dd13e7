/* These English words tell the crawler and the verifier what to keep away from. */

export const DESTRUCTIVE =
  /\b(delet|remov|eras|destr[ou]|discard|drop\b|wip[ei]|purg|clear|reset|revok|overwrit|replac|archiv|deactivat|disabl|terminat|unsubscrib|pay\b|purchas|irreversib|permanent|undone|unsaved|(be|are|is) lost|(log|sign)[ _-]?(out|off))/i;

export const ERROR_WORDS =
  /\b(error|fail|wrong|problem|invalid|denied|unable|sorry|oops|expired|unavailable|try again|warning|exception|crash|timed? ?out|not found|forbidden|unauthori[sz]ed|declined|rejected|refused|offline|(could|can|did|was|were)( ?not|n?['’]t))/i;

/** This matches harmless notices, such as cookie banners and tours. */
export const NOTICE =
  /\b(cookie|consent|privacy|newsletter|subscribe|survey|feedback|welcome|tour\b|tips?\b|did you know|what(['’]s| is) new|new feature|introducing|release notes|special offer|\d+ ?% off|(get|install|download) (our|the) app|no,? thank)/i;

const DATA = [
  // A commit hash, a UUID or another generated key.
  /\b(?=[a-f]*\d)[\da-f]{7,}\b|\b(?=[a-z]*\d[a-z]+\d)[a-z\d]{12,}\b/i,
  // A long number, a date or a time of day.
  /\d{5}|\d{1,4}[./-]\d{1,2}[./-]\d{2,4}|\d:\d\d|\p{L}{3,}\.? \d{1,2}, \d{4}|\d{1,2}\.? \p{L}{3,} \d{4}/u,
  // An age, and a text that is only a number, an amount or a record's number.
  /\d+ \p{L}+ ago\b|^[^\p{L}]*\d[^\p{L}]*$/u,
];

/** Whether a text is, or holds, a value that differs with the app's data. */
export const looksLikeData = (text: string): boolean => DATA.some((pattern) => pattern.test(text));
