// A program with a JSON-lines debug mode. Some keys make it misbehave.
import { createInterface } from 'node:readline';

const state = { name: '', typed: '', callbacks: {} };
const answer = () =>
  `${JSON.stringify({ screen: { name: state.name, frame: `\x1b[1mName:\x1b[0m ${state.typed}\n❯ Save` }, callbacks: state.callbacks })}\n`;

for await (const line of createInterface({ input: process.stdin })) {
  const { action, screen, text, key } = JSON.parse(line);
  if (action === 'exit') process.exit(0);
  if (action === 'start') state.name = screen;
  if (action === 'input') state.typed += text;
  if (key === 'Enter') {
    setTimeout(() => {
      state.name = 'saved';
      state.callbacks.onSave = [...(state.callbacks.onSave ?? []), [{ name: state.typed }]];
    }, 30);
  }
  if (key === 'crash') {
    console.error('the wizard has crashed');
    process.exit(9);
  }
  if (key === 'quit') {
    state.name = 'goodbye';
    process.stdout.write(answer().trimEnd(), () => process.exit(0));
    break;
  }
  if (key === 'late')
    await new Promise((resolve) => process.once('SIGUSR2', resolve) && console.log(`waiting as ${process.pid}`));
  process.stdout.write(answer());
}
