import { expect, test } from 'vitest';
import { findError } from './service-log.ts';

test.each([
  ['TypeError: x is not a function'],
  ['Error [ERR_X]: bad'],
  ['django.db.utils.OperationalError: no such table'],
  ['Caused by: java.lang.NullPointerException: null'],
  ['panic: index out of range'],
])('%s is an exception', (line) => {
  expect(findError([line, 'ERROR worker ended'])).toMatchObject({ message: line, isThrown: true });
});

test('a property of a dumped object is not taken for the error', () => {
  const crash = [
    'error: terminating connection due to administrator command',
    '    at parseErrorMessage (parser.js:305:11)',
    '  client: Client {',
    '    _connectionError: false,',
    '    lastError: null,',
    'Node.js v20.20.2',
  ];
  expect(findError(crash)).toMatchObject({ message: crash[0], isThrown: true });
});
