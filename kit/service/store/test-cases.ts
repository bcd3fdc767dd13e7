import type { Database } from 'better-sqlite3';
import { notFound } from '../api-error.ts';
import { now, type TestCaseRecord, testCaseRecord } from '../records.ts';
import { Table } from './table.ts';

export class TestCases extends Table<TestCaseRecord> {
  constructor(db: Database) {
    super(db, 'test_cases', 'test_case_id', Object.keys(testCaseRecord.shape));
  }

  need(tenant: string, id: string): TestCaseRecord {
    return this.get(tenant, id) ?? notFound('test case', id, 'GET /api/test-cases lists yours.');
  }

  /** Creates or replaces a test case. */
  save(content: Omit<TestCaseRecord, 'created_at' | 'updated_at'>): TestCaseRecord {
    const updated_at = now();
    const created_at = this.get(content.tenant_id, content.test_case_id)?.created_at ?? updated_at;
    const record = { ...content, created_at, updated_at };
    this.put(record);
    return record;
  }
}
