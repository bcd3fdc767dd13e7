import { expect, test } from 'vitest';
import { readFile } from '../../../testing/read-file.ts';

/* Which rows are items. A row is written with a bar for its line break, and an item as "name @ place # category". */

async function read(rows) {
  const { entries, errors, warnings } = await readFile(rows.replaceAll('|', '\n'));
  const describe = ({ name, location, category }) =>
    [name, location && `@ ${location}`, category && `# ${category}`].filter(Boolean).join(' ');
  expect(errors).toEqual([]);
  return { items: entries.map(describe).join(', '), warnings };
}

test.each([
  ['name,qty|Nut,1|[Tools],|Saw,2|# Big,|Axe,3|3) Wet,|Glue,4', 'Nut, Saw, Axe, Glue'],
  ['name,qty|Nut,1|Saw [old],|Axe: small,|Glue,4', 'Nut, Saw [old], Axe: small, Glue'],
  ['name,qty|Nut,1|Tools:,', 'Nut, Tools:'],
  ['name,qty|Tools:,|Saw,', 'Tools:, Saw'],
  ['name,qty|NUT,1|HAMMER,|SAW,2', 'NUT, HAMMER, SAW'],
  ['name,qty|NUT,1|HAND TOOLS,|Saw,2', 'NUT, Saw'],
  ['name,qty|Nut,1|PVC,|PVC pipe,|Saw,2', 'Nut, PVC, PVC pipe, Saw'],
  ['name,qty|Nut,1||Aisle two,|Saw,2||Axe,3', 'Nut, Aisle two, Saw, Axe'],
  ['name,qty|Nut,1||Delivery 2026,|Saw,2', 'Nut, Saw'],
  ['name,qty|Nut,1||Rake,|Hoe,|Saw,2', 'Nut, Rake, Hoe, Saw'],
  ['name,qty|Rake,|Nut,1|Saw,2', 'Rake, Nut, Saw'],
  ['name,qty|Rake,|Nut,1|Hoe,|Axe,|Saw,2', 'Rake, Nut, Hoe, Axe, Saw'],
  ['name,qty,unit|Tools,,|Nut,1,g|Saw,2,g', 'Nut, Saw'],
  ['name,qty,unit|Rake,,|Nut,1,g|Saw,2,', 'Rake, Nut, Saw'],
  ['name,qty,unit|Rake,,|Nut,,g|Hoe,,|Saw,2,g', 'Rake, Nut, Hoe, Saw'],
  ['name,unit,qty|Rake,,|Nut,,1|Saw,,2', 'Rake, Nut, Saw'],
  ['name,qty,unit|Nut,1,g|Rake,,|Saw,2,g', 'Nut, Rake, Saw'],
  ['name,sku,qty|Nut,N,1||,S2,|Saw,S,2', 'Nut, , Saw'],
  ['name,notes|Nut,old|Pin,notes', 'Nut, Pin'],
  ['name,qty|Nut,1|Subtotal,1|Pin,2|Total station,2|Saw,1', 'Nut, Pin, Total station, Saw'],
  ['Handle,Title,Variant SKU,Type|,Cap,C,Hats|,,D,', 'Cap # Hats, '],
  ['no.,name,qty|1,Nut,1|Tools,,|2,Saw,2', 'Nut, Saw'],
  ['HB.name,HB.quantity|Nut,1|TOOLS,|Saw,2', 'Nut, TOOLS, Saw'],
  ['category,name,qty|Tools,,|,Saw,1|Parts,Nut,1|Parts,Pin,1', 'Saw # Tools, Nut # Parts, Pin # Parts'],
  ['category,name,qty|Room 1,,|,Saw,1', 'Saw # Room 1'],
  [
    'name,qty|Room 1,|Shelf A,|Nut,1|Shelf B,|Pin,1|Room 2,|Saw,1|Other:,|Axe,1',
    'Nut @ Room 1 / Shelf A, Pin @ Room 1 / Shelf B, Saw @ Room 2, Axe',
  ],
  [
    'name,qty|Shelf: A2,|Nut,1|Shelf: 101,|Pin,1|Shelf: Top,|Saw,1|[Shelf #B-12a],|Axe,1',
    'Nut @ Shelf A2, Pin @ Shelf 101, Saw @ Top, Axe @ Shelf #B-12a',
  ],
  ['name,qty,shelf|Nut,1,A|Shelf 2,,|Pin,1,B', 'Nut @ A, Shelf 2, Pin @ B'],
  ['name,qty,room,bin|Nut,1,A,7|Shelf 2,,,|Pin,1,B,8', 'Nut @ A / 7, Shelf 2, Pin @ B / 8'],
  ['name,qty|Nut,1|Size 2,|Pin,1', 'Nut, Size 2, Pin'],
  ['room,name,qty|Lab,Nut,1|,Pin,1|,Tools:,|,Saw,1', 'Nut @ Lab, Pin @ Lab, Saw'],
  ['name,room|A,Lab|B,|C,|D,Van|E,Shed|F,Attic', 'A @ Lab, B, C, D @ Van, E @ Shed, F @ Attic'],
  ['name,room|A,Lab|B,|C,|D,Van', 'A @ Lab, B @ Lab, C @ Lab, D @ Van'],
  ['room,name|Lab,A|-,B|-,C|Van,D|,E', 'A @ Lab, B, C, D @ Van, E @ Van'],
  ['name,qty|Nut,1|Pin,2||a|b|c', 'Nut, Pin'],
  ['name,qty|Nut,1|Pin,2||a|b|c|d', 'Nut, Pin, a, b, c, d'],
  ['name|Nut||Pin', 'Nut, Pin'],
  ['name,qty|Nut,1|NAME,qty|name,2|===,==|-,1', 'Nut, name, -'],
  ['name,qty|Nut,1|Total items:,9|Pin,1|Sub-total,€ 9', 'Nut, Pin'],
  ['name,qty,room|Nut,1,Lab|Total,1,All|Total,7,Van', 'Nut @ Lab, Total @ Van'],
  ['name,qty|Nut,1|Total station,1|Pin,1', 'Nut, Total station, Pin'],
  ['name,qty|Nut,1|Subtotal small,1|Pin,2|Big total:,2', 'Nut, Pin'],
  ['name,qty|Nut,1|Subtotal,1|Pin,2|Saw,3|Total big,5|Total all,6', 'Nut, Pin, Saw'],
  ['name,qty|Nut,1|Pin,2|Totality,3', 'Nut, Pin, Totality'],
  ['name,qty,room|Nut,1,Lab|Pin,2,Lab|Total station,3,Lab', 'Nut @ Lab, Pin @ Lab, Total station @ Lab'],
  ['name,qty,room|Nut,1,Lab|Lab total,9,', 'Nut @ Lab'],
  ['name,qty|Nut,1|Pin,2|555,3', 'Nut, Pin, 555'],
  ['name,sku,qty|Nut,,1|,555,1', 'Nut, '],
  ['name,barcode,qty|Nut,,1|,555,1', 'Nut, '],
  ['name,qty|Nut,1|,1|Pin,7|,2', 'Nut, , Pin, '],
  ['id,name,stock by place|,Total,|1,Total,', 'Total'],
  ['name,unit,room|Rope,m,Lab|Pipe,"""",ditto', 'Rope @ Lab, Pipe @ Lab'],
  ['name,room|Nut,Lab|Ditto machine,same as above', 'Nut @ Lab, Ditto machine @ Lab'],
  ['HB.name,HB.location|Nut,Lab|Ditto,', 'Nut @ Lab, Ditto'],
])('%s has the items %j', async (rows, items) => {
  expect((await read(rows)).items).toBe(items);
});

test.each([
  ['name,qty|Tools:,|Saw,1', ['2: "Tools:" is taken for a heading, and is left out.']],
  ['name,qty|Room 1,|Saw,1', ['2: "Room 1" is taken for a heading, and is the location of the rows below it.']],
  [
    'category,name,qty|Tools,,|,Saw,1',
    ['2: "Tools" is taken for a heading, and is the category of the rows below it.'],
  ],
  ['name,qty|Nut,1|Rake,', []],
  ['HB.name,HB.quantity|Nut,1|Rake,|Saw,1', []],
  ['HB.name,HB.notes,HB.tags|Nut,a,b', []],
  ['name,room|Nut,Lab', []],
  ['name,qty,total|Nut,1,2', []],
])('%s has the warnings %j', async (rows, warnings) => {
  expect((await read(rows)).warnings).toEqual(warnings);
});
