const COUNT = 15;

export function lastLines(output: string): string[] {
  return output
    .split(/[\r\n]+/)
    .filter((line) => line.trim())
    .slice(-COUNT);
}
