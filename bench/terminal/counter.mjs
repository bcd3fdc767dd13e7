// Counts keys.
let count = 0;
const show = () => process.stdout.write(`\rcount ${count}.`);
process.stdin.setRawMode(true).on('data', (keys) => {
  count += keys.length;
  show();
});
show();
