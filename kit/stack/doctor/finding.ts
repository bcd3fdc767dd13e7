export interface Finding {
  check: 'node' | 'playwright' | 'browser' | 'engine' | 'config' | 'ports' | 'leftovers';
  /** A run works in spite of a warning. */
  status: 'ok' | 'warning' | 'problem';
  message: string;
  fix?: string;
}

export type CheckResult = Omit<Finding, 'check'>;

export const ok = (message: string): CheckResult => ({ status: 'ok', message });
export const warning = (message: string, fix: string): CheckResult => ({ status: 'warning', message, fix });
export const problem = (message: string, fix?: string): CheckResult => ({ status: 'problem', message, fix });
