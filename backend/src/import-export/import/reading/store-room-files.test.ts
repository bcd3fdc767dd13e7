import { expect, test } from 'vitest';
import { imported } from '../../../testing/test-store.ts';

/* Made-up files in the layouts that labs, workshops and IT stores keep. */

const lineOf = ({ name, partNumber, barcodes, quantity, unit, minimum, location }) =>
  [name, partNumber, ...barcodes, `${quantity} ${unit}`.trim(), minimum && `min ${minimum}`, location]
    .filter(Boolean)
    .join(' | ');

test.each([
  [
    'chemicals',
    `Chemical Name,CAS No.,Cat. No.,Container Size,No. of Containers,Storage Location,Date Received
     Acetone,67-64-1,179124,2.5 L,3,Cabinet,01/02/2026
     Acetone,67-64-1,179124,500 mL,2,Cabinet,05/06/2026`,
    ['Acetone (2.5 L) | 179124 | 3 | Cabinet', 'Acetone (500 mL) | 179124 | 2 | Cabinet'],
  ],
  [
    'antibodies',
    `Antibody,Cat#,Lot#,Freezer,Box,Position,Vials
     anti-GFP,ab290,GR1,F1,3,A1,2
     anti-GFP,ab290,GR2,F1,3,A2,1`,
    ['anti-GFP | ab290 | 3 Vials | F1 / 3 / A1'],
  ],
  [
    'lab supplies',
    `Item Name *,Catalog #,Location,Sub-location,Amount in Stock,Amount in Stock Units,Min to Stock,Max to Stock
     Tips,3038,Cold room,Shelf 2,12,boxes,4,20`,
    ['Tips | 3038 | 12 boxes | min 4 | Cold room / Shelf 2'],
  ],
  [
    'computers',
    `Device Type,Make,Model,Serial Number,Assigned To,Location
     Laptop,Dell,Latitude 5440,7XK1234,J. Doe,HQ
     Laptop,Dell,Latitude 5440,7XK1235,,Store`,
    ['Latitude 5440 | 7XK1234 | 1 | HQ', 'Latitude 5440 | 7XK1235 | 1 | Store'],
  ],
  [
    'IT spares',
    `Item,In Stock,Deployed,Total,Reorder At,Loc
     Dock,4,31,35,2,B-02`,
    ['Dock | 4 | min 2 | B-02'],
  ],
  [
    'tools',
    `Tool Name,Tool ID,Qty.,Location / Shelf
     Drill,T-1,1,Cage
     Sander,T-2,out of stock,Cage
     Router,T-3,-,Cage`,
    ['Drill | T-1 | 1 | Cage', 'Sander | T-2 | 0 | Cage', 'Router | T-3 | 0 | Cage'],
  ],
  [
    'sheet goods',
    `Material,Thickness,Width,Sheets,Rack
     Birch ply,18,1220,6,1
     Birch ply,12,1220,2.5,1`,
    ['Birch ply (18, 1220) | 6 Sheets | 1', 'Birch ply (12, 1220) | 2.5 Sheets | 1'],
  ],
  [
    'a stocktake',
    `Stock Code,Item Description,Bin,System Qty,Counted Qty,Variance
     A-100,Hose clip,A1,100,96,-4`,
    ['Hose clip | A-100 | 96 | A1'],
  ],
  [
    'a first aid kit',
    `Item,Required,Actual,Location
     Plasters,20,14,Kit
     Eye wash,2,none,Kit`,
    ['Plasters | 14 | Kit', 'Eye wash | 0 | Kit'],
  ],
  [
    'parts by their description',
    `SKU,Description,Material,Qty
     B-1,Bolt,Steel,5`,
    ['Bolt | B-1 | 5'],
  ],
  [
    'an order with line numbers',
    `Position,Artikel,Menge,Lagerplatz
     10,Schraube,5,R1`,
    ['Schraube | 5 | R1'],
  ],
])('a list of %s is read', async (_, file, lines) => {
  expect((await imported(file)).map((item) => (typeof item === 'string' ? item : lineOf(item)))).toEqual(lines);
});
