export interface Finding {
  check: 'node' | 'playwright' | 'browser' | 'engine' | 'config' | 'ports' | 'leftovers';
  /** A run works in spite of a warning. */
  status: 'ok' | 'warning' | 'problem';
  message: string;
  fix?: string;
}

export type Outcome = Omit<Finding, 'check'>;

export const ok = (message: string): Outcome => ({ status: 'ok', message });
export const warning = (message: string, fix: string): Outcome => ({ status: 'warning', message, fix });
export const problem = (message: string, fix?: string): Outcome => ({ status: 'problem', message, fix });
