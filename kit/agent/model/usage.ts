import type { Price } from './settings.ts';

export interface TokenCounts {
  inputTokens: number;
  outputTokens: number;
}

export interface Usage extends TokenCounts {
  /** The cost, if a price is known. Cached input counts at the full price. */
  cost?: number;
}

export function addUsage(sum: TokenCounts, more: TokenCounts, price: Price | undefined): Usage {
  const [inputTokens, outputTokens] = [sum.inputTokens + more.inputTokens, sum.outputTokens + more.outputTokens];
  return { inputTokens, outputTokens, cost: price && (inputTokens * price.input + outputTokens * price.output) / 1e6 };
}

/** Estimates tokens on the high side. A short word, three letters of a longer one, a digit or a sign counts as one. */
export function estimateTokens(text: string): number {
  const ascii = text.match(/\b[A-Z]?[a-z]{1,6}\b|[A-Z]?[a-z]{1,3}|[!-~]|\n/g)?.length ?? 0;
  return ascii + Math.ceil(Buffer.byteLength(text.replace(/\p{ASCII}/gu, '')) * 0.7);
}
