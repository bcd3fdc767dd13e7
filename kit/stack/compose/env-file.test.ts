import { expect, test } from 'vitest';
import { userProject } from '../../testing/command-line.ts';
import { tempFile } from '../../testing/helpers.ts';
import { readEnvFile } from './env-file.ts';

const read = (content) => readEnvFile(tempFile('app.env', content));

test.each([
  ['plain', 'PORT=1\nNAME=Zoë\n'],
  ['with comments, spaces, quotes and export', '# ports\n\nexport PORT = 1 # first\n  NAME="Zoë"'],
  ['from Notepad', '\ufeffPORT=1\r\nNAME=Zoë\r\n'],
  ['from PowerShell', Buffer.from('\ufeffPORT=1\r\nNAME=Zoë\r\n', 'utf16le')],
])('reads a file %s', (_, content) => {
  expect(read(content)).toEqual({ PORT: '1', NAME: 'Zoë' });
});

test.each([
  ['A=plum#42', 'plum#42'],
  ['A=#fff', '#fff'],
  ['A=plum\t# a comment', 'plum'],
  ['A= # to be filled in', ''],
  ['A="plum #42" # a "comment"', 'plum #42'],
  ['A=5" # inches', '5"'],
  ['A=pa$word$$', 'pa$word$$'],
  ['A="pa$word \\$5"', 'pa$word $5'],
  ['A=a=b==', 'a=b=='],
  ['A=it\'s "so" `very`', 'it\'s "so" `very`'],
  ['A="say \\"hi\\"\\n"', 'say "hi"\n'],
  ["A='it\\'s \\n \\\\'", "it's \\n \\\\"],
  ['A=C:\\new\\table\\', 'C:\\new\\table\\'],
  ['A="C:\\Users\\Pat"', 'C:\\Users\\Pat'],
  ['A="C:\\\\new\\\\bin"', 'C:\\new\\bin'],
  ['A={"colour": "#fff"} # JSON', '{"colour": "#fff"}'],
  ['A="-----BEGIN KEY-----\r\n# b==\r\n-----END KEY-----"', '-----BEGIN KEY-----\n# b==\n-----END KEY-----'],
  ['A=one\u2028line', 'one\u2028line'],
])('%j arrives whole', (line, value) => {
  expect(read(`${line}\nB=1`)).toEqual({ A: value, B: '1' });
});

test('a name that objects have is a name like any other', () => {
  expect(JSON.stringify(read('__proto__=a\nconstructor=b'))).toBe('{"__proto__":"a","constructor":"b"}');
});

test.each([
  ['A=1\nPORT 8906\n', 'app.env:2: expected NAME=value'],
  ['KEY=first\nsecond\n', 'app.env:2: expected NAME=value'],
  ['URL=\nhttps://example.org\n', 'app.env:2: expected NAME=value'],
  ['A="open\nB=2\n', 'app.env:1: the value of A opens a quote, and that " is never closed'],
  ['A="open\nB="2"\n', 'app.env:1: the value of A goes on after its closing quote'],
  ['A="1\n2"\nB="plum"42', 'app.env:3: the value of B goes on after its closing quote'],
  ["A='it's'", 'app.env:1: the value of A goes on after its closing quote'],
  ['A="{"a": 1}"', 'app.env:1: the value of A goes on after its closing quote'],
  ['A={"flat": "no #4"}', 'app.env:1: the value of A would end at " #"'],
  ['A="C:\\new"', 'app.env:1: the value of A has a backslash'],
  ['A="\\\\server\\share"', 'app.env:1: the value of A has a backslash'],
  ['A="LAB\\bob"', 'app.env:1: the value of A has a backslash'],
  ['A=`plum #42`', 'app.env:1: the value of A starts with a backtick'],
  ["A='C:\\data\\'\nB='2'", 'app.env:1: the value of A ends in a backslash'],
  [Buffer.from('NAME=Zoë', 'latin1'), 'it is not UTF-8'],
])('names the line and the cause in %j', (content, message) => {
  expect(() => read(content)).toThrow(message);
});

test("a value from a workflow's env file reaches the service whole", async () => {
  const { call } = userProject(
    {
      'soundstage.config.ts': `export default {
        composeFile: 'compose.yml', baseUrlService: 'web', workflows: [{ name: 'shop', envFile: 'shop.env' }] };`,
      'shop.env': 'VALUE=plum#42$word\n',
      'compose.yml': `services:
        web:
          ports: ["127.0.0.1:$WEB_PORT:8080"]
          x-process: { command: node server.cjs, environment: { VALUE: $VALUE, PORT: $WEB_PORT } }`,
      'server.cjs': `const { VALUE, PORT } = process.env;
        require('http').createServer((_, response) => response.end('[' + VALUE + ']')).listen(PORT, '127.0.0.1');`,
      'value.flow.yml': 'version: 1\nsteps: [{ checkpoint: The value is whole, call: /, contains: "[plum#42$word]" }]',
    },
    { E2E_RUNTIME: 'process' },
  );
  const { exitCode, stdout, stderr } = await call('flow', 'run', 'value.flow.yml');

  expect(exitCode, stdout + stderr).toBe(0);
});
