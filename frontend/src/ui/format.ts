// Making a formatter loads the locale's data, which is slow, so each is made when a screen first needs it.
let numbers: Intl.NumberFormat | undefined;
let moments: Intl.DateTimeFormat | undefined;

export function formatQuantity(quantity: number): string {
  numbers ??= new Intl.NumberFormat(undefined, { maximumFractionDigits: 3, useGrouping: false });
  return numbers.format(quantity);
}

export function formatAmount(quantity: number, unit: string): string {
  return `${formatQuantity(quantity)} ${unit}`.trim();
}

export function formatDelta(delta: number): string {
  return `${delta < 0 ? '−' : '+'}${formatQuantity(Math.abs(delta))}`;
}

export function formatTime(time: string | number): string {
  moments ??= new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  return moments.format(new Date(time));
}

export function formatBytes(bytes: number): string {
  if (bytes >= 1e9) return `${(bytes / 1e9).toFixed(1)} GB`;
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}
