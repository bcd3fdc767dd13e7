import { fileURLToPath } from 'node:url';
import { expect, steps, test } from 'soundstage/terminal';

const { given, when, then } = steps;
const shell = { env: { PS1: 'ready$ ', HISTFILE: '/dev/null', INPUTRC: '/dev/null' } };

test('bash edits a line, and recalls it', async ({ terminal }) => {
  const bash = await terminal.start('bash', ['--norc', '--noprofile'], shell);
  await bash.waitForText('ready$');

  await bash.type('cho one tree');
  await bash.press('ArrowLeft', 'ArrowLeft', 'ArrowLeft', 'h', 'Control+A', 'e', 'Alt+f', 'Alt+f');
  await bash.type(' two\n');
  await expect(bash).toContainScreenText('ready$ echo one two three\none two three\nready$');

  await bash.press('ArrowUp', 'Control+W');
  await expect(bash).toContainScreenText(/\nready\$ echo one two$/);
  await bash.press('Control+U');
  await bash.type('exit 3\n');
  expect(await bash.waitForExit()).toEqual({ code: 3 });
});

test('bash holds pasted lines until Enter, and learns of a new size', async ({ terminal }) => {
  const bash = await terminal.start('bash', ['--norc', '--noprofile'], shell);
  await bash.waitForText('ready$');

  await bash.resize(60, 10);
  await bash.paste('stty size\necho $((6 * 7))');
  await expect(bash).toContainScreenText('echo $((6 * 7))');
  await expect(bash).not.toContainScreenText('10 60');

  await bash.press('Enter');
  await expect(bash).toContainScreenText('10 60\n42');
});

test('less pages and searches on the alternate screen, and gives the first one back', async ({ terminal, files }) => {
  const parts = Array.from({ length: 200 }, (_, index) => `part ${index + 1}\n`).join('');
  const project = files.project({ files: { 'parts.txt': parts } });
  const env = { LESS: undefined, LESSOPEN: undefined, LESSHISTFILE: '-' };
  const less = await terminal.start('sh', ['-c', 'echo before; less parts.txt'], { cwd: project.dir, rows: 10, env });

  const first = await less.waitForText('part 9\nparts.txt');
  expect(first.isAlternate).toBe(true);
  await less.press('PageDown');
  await expect(less).toContainScreenText(/^part 10\n/);

  await less.type('/part 150\n');
  const found = await less.waitForText(/^part 150\n[\s\S]*part 158/);
  expect(found.styleOf('part 150')).toEqual({ inverse: true });

  await less.press('q');
  await less.waitForExit();
  expect(less.screen).toMatchObject({ text: 'before', isAlternate: false });
});

test('vim changes one file, and makes another', async ({ terminal, files }) => {
  const project = files.project({ files: { 'stock.txt': 'bolts 10\nnuts 4\n' } });

  const vim = await given('a file in the editor', async () => {
    const vim = await terminal.start('vim', ['--clean', '-n', 'stock.txt'], { cwd: project.dir });
    await vim.waitForText('nuts 4');
    return vim;
  });
  await when('a count is raised and a line is added', async () => {
    await vim.press('Control+A', 'G', 'o');
    await expect(vim).toContainScreenText('-- INSERT --');
    await vim.type('ねじ 7');
    await vim.press('Escape');
    await vim.waitForTextToGo('-- INSERT --');
  });
  await then('nothing is stored before it is saved', () => expect(project).not.toHaveModifiedFile('stock.txt'));

  await when('it is saved under both names', () => vim.type(':w copy.txt | wq\n'));
  await then('both files have the changes', async () => {
    await expect(project).toHaveModifiedFile('stock.txt', { content: 'bolts 11\nnuts 4\nねじ 7\n' });
    await expect(project).toHaveCreatedFile('copy.txt', { content: 'ねじ 7' });
  });
});

test('an Ink menu moves its selection, and ends with the choice', async ({ terminal }) => {
  const program = fileURLToPath(new URL('programs/menu.mjs', import.meta.url));
  const menu = await terminal.start(process.execPath, [program], {
    screens: { menu: 'What is needed?', done: /^Ordered/ },
  });
  await expect(menu).toShowScreen('menu');
  await expect(menu).toHaveSelectedItem('Resistors');

  await menu.press('ArrowUp');
  await expect(menu).toHaveSelectedItem('電池 🔋');
  await expect(menu).toMatchScreenSnapshot('menu', { mask: [/\(\d+\) +/] });
  expect(menu.screen.styleOf('電池')).toEqual({ color: 'cyan' });

  await menu.press('Enter');
  await expect(menu).toShowScreen('done');
  expect(await menu.waitForExit()).toEqual({ code: 0 });
  expect(menu.screen.text).toBe('Ordered 電池 🔋');
});
