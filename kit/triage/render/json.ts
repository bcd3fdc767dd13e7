import type { Triage } from '../findings.ts';

export function renderJson(triage: Triage): string {
  return `${JSON.stringify({ version: 1, ...triage }, undefined, 2)}\n`;
}
