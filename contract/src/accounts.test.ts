import { expect, test } from 'vitest';
import { blockChange, credentials, newUser, userChange } from './accounts.ts';
import { fieldMessages } from './text.ts';

const USER = { name: 'Mo', username: 'mo', email: 'mo@store.example', password: 'ten letter', role: 'member' };

function problems(schema, value) {
  const { error } = schema.safeParse(value);
  return error ? fieldMessages(error) : {};
}

test.each([
  ['name', 'x'.repeat(100), 'x'.repeat(101), 'Use at most 100 characters.'],
  ['username', 'x'.repeat(64), 'x'.repeat(65), 'Use at most 64 characters.'],
  ['username', 'Jörg_2.b-c', 'mo@store', 'Use letters, digits, ".", "_" and "-".'],
  ['email', ' mo@store.example ', 'mo', 'Enter an address such as name@example.org.'],
  ['password', 'x'.repeat(10), 'x'.repeat(9), 'Use at least 10 characters.'],
  ['password', 'x'.repeat(1024), 'x'.repeat(1025), 'Use at most 1024 characters.'],
  ['role', 'admin', 'owner', 'Choose a role.'],
])("a user's %s has its limits (%#)", (field, good, bad, message) => {
  expect(problems(newUser, { ...USER, [field]: good })).toEqual({});
  expect(problems(newUser, { ...USER, [field]: bad })).toEqual({ [field]: message });
  expect(problems(userChange, { [field]: bad })).toEqual({ [field]: message });
});

test('each missing field is asked for', () => {
  const toSignIn = { username: 'Enter your username.', password: 'Enter your password.' };

  expect(problems(newUser, {})).toEqual({
    name: 'Enter a name.',
    username: 'Enter a username.',
    email: 'Enter an email address.',
    password: 'Enter a password.',
    role: 'Choose a role.',
  });
  expect(problems(credentials, {})).toEqual(toSignIn);
  expect(problems(credentials, { username: '', password: '' })).toEqual(toSignIn);
  expect(Object.keys(problems(blockChange, { directoryId: '' }))).toEqual(['blocked', 'directoryId']);
});

test('an edit with a misspelt field is refused, since it would change nothing', () => {
  expect(problems(userChange, { pasword: 'ten letter' })).toEqual({ '': 'Unrecognized key: "pasword"' });
});
