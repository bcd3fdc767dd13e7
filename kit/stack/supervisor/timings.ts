/** The timings of one stack, in milliseconds. Moments count from the start of the supervisor. */
export interface StackTimings {
  stack: string;
  askedAt: number;
  /** When the stack first became healthy. */
  readyAt: number;
  /** The time to start and seed the stack. */
  startUp: number;
  /** The time of each test, without its reset. */
  tests: number[];
  resets: number[];
  teardown: number;
}

const sum = (times: number[]): number => times.reduce((total, time) => total + time, 0);
const seconds = (time: number): string => `${(time / 1000).toFixed(1)} s`;

export function describeTimings(stacks: StackTimings[]): string {
  const head = ['Where the time went', 'start-up', 'tests', '', 'resets', 'teardown'];
  const rows = stacks.map(({ stack, startUp, tests, resets, teardown }) => [
    stack,
    seconds(startUp),
    seconds(sum(tests)),
    `(${tests.length})`,
    seconds(sum(resets)),
    seconds(teardown),
  ]);
  const table = [head, ...rows];
  const pad = (cell: string, column: number): string => {
    const width = Math.max(...table.map((row) => row[column]?.length ?? 0));
    return column === 0 ? cell.padEnd(width) : cell.padStart(width);
  };
  return table.map((row) => row.map(pad).join('  ')).join('\n');
}
