import { expect, test } from 'soundstage/terminal';

/** This project is compiled without the DOM's types. */
interface DrawnText {
  getNumberOfChars(): number;
  getStartPositionOfChar(index: number): { x: number };
}

test('a browser draws each character of the picture in its column', async ({ terminal, page }) => {
  const program = await terminal.start('printf', ['abcdefghij\\n    E   I']);
  await program.waitForExit();
  await page.goto(`data:image/svg+xml,${encodeURIComponent(program.toSvg())}`);

  const [ruler = [], indented = []] = await page
    .locator('text')
    .evaluateAll((rows: DrawnText[]) =>
      rows.map((row) =>
        Array.from({ length: row.getNumberOfChars() }, (_, index) => Math.round(row.getStartPositionOfChar(index).x)),
      ),
    );
  expect(indented).toEqual(ruler.slice(0, 9));
});
