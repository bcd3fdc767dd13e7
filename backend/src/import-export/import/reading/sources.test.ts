import { expect, test } from 'vitest';
import { testStore } from '../../../testing/test-store.ts';

const stock = (lines) => Object.entries(lines).map(([location, quantity]) => ({ location, quantity }));

test.each([
  [
    'Homebox',
    `HB.import_ref,HB.location,HB.tags,HB.archived,HB.name,HB.quantity,HB.description,HB.model_number
,Shed / Rack 1,garden; steel,false,Spade,2,Ash handle,SP-2
,Van,,false,Spade,1,,SP-2
,Attic,,true,Fan,1,,`,
    [
      { name: 'Spade', partNumber: 'SP-2', description: 'Ash handle', stock: stock({ 'Shed / Rack 1': 2, Van: 1 }) },
      { name: 'Fan', archived: true },
    ],
  ],
  [
    'Snipe-IT',
    `Company,Name,Category,QTY,Location,Order Number,Min Amount,Model Number,Item Number,Notes,Purchase Cost
Initech,Label tape,Office,9,Cupboard,,3,LT-12,77,,8.00`,
    [{ name: 'Label tape', quantity: 9, minimum: 3, partNumber: 'LT-12', category: 'Office', location: 'Cupboard' }],
  ],
  [
    'Snipe-IT',
    'ID,Name,Category,Model No.,Min. QTY,Total,Remaining,Location\n4,Mouse,Input,M-1,2,30,12,Desk',
    [{ name: 'Mouse', quantity: 12, minimum: 2, partNumber: 'M-1' }],
  ],
  [
    'Snipe-IT',
    'ID,Asset Name,Asset Tag,Model,Model No.,Location\n1,,00017,ThinkPad,T14,Office\n2,,00018,ThinkPad,T14,Office\n3,Kiosk,00019,NUC,,',
    [
      { name: 'ThinkPad', barcodes: ['00017'], quantity: 1 },
      { name: 'ThinkPad', barcodes: ['00018'], quantity: 1 },
      { name: 'Kiosk', barcodes: ['00019'], quantity: 1 },
    ],
  ],
  [
    'Part-DB',
    'name;category;quantity;storage_location;ipn;mpn;minamount;partUnit\n"Wire; red";Cables->Thin;7,5;Hall->Reel 2;I-1;W-R;2;m',
    [
      {
        name: 'Wire; red',
        quantity: 7.5,
        unit: 'm',
        partNumber: 'W-R',
        category: 'Cables / Thin',
        location: 'Hall / Reel 2',
      },
    ],
  ],
  [
    'Part-DB',
    `id;name;category.name;manufacturer_product_number;minamount;partLots.0.storage_location.full_name;partLots.0.amount;partLots.1.storage_location.full_name;partLots.1.amount
8;BC547;NPN;BC547C;0;Lab->A;5;Lab->B;6
9;BC557;PNP;;0;Lab->A;1;Lab->A;2`,
    [
      { name: 'BC547', category: 'NPN', partNumber: 'BC547C', stock: stock({ 'Lab / A': 5, 'Lab / B': 6 }) },
      { name: 'BC557', stock: stock({ 'Lab / A': 3 }) },
    ],
  ],
  [
    'InvenTree',
    `ID,Part,Stock Location,Quantity,Part.Name,Location.Name,Location.Path,Supplier Part.MPN
1,5,2,10.00000,M4 bolt,Bin 2,Store/Bin 2,B-M4
2,5,2,15.00000,M4 bolt,Bin 2,Store/Bin 2,B-M4`,
    [{ name: 'M4 bolt', partNumber: 'B-M4', stock: stock({ 'Store / Bin 2': 25 }) }],
  ],
  [
    'InvenTree',
    'Stock Item ID,Part ID,Part Name,Quantity,Location ID,Location Name\n1,5,M4 bolt,10,2,Bin 2',
    [{ name: 'M4 bolt', quantity: 10, location: 'Bin 2' }],
  ],
  [
    'InvenTree',
    'ID,Name,IPN,Category,Category Name,Minimum Stock,In Stock,Units\n5,M4 bolt,B4,3,Bolts,20,25,pcs',
    [{ name: 'M4 bolt', partNumber: 'B4', category: 'Bolts', minimum: 20, quantity: 25, unit: 'pcs' }],
  ],
  [
    'Shopify',
    `Handle,Title,Body (HTML),Type,Option1 Name,Option1 Value,Variant SKU,Variant Inventory Qty,Variant Price,Image Src
cap,Cap,<p>Soft</p>,Hats,Size,S,,5,9.00,a.jpg
cap,,,,,M,,2,9.00,
cap,,,,,,,,,b.jpg
bag,Bag,,,Title,Default Title,B-1,3,4.00,`,
    [
      { name: 'Cap (S)', description: 'Size: S', category: 'Hats', quantity: 5 },
      { name: 'Cap (M)', description: 'Size: M', category: 'Hats', quantity: 2 },
      { name: 'Bag', description: '', quantity: 3 },
    ],
  ],
  [
    'Shopify',
    `Handle,Title,Option1 Name,Option1 Value,SKU,Location,Bin name,Available (not editable),On hand (current),On hand (new)
cap,Cap,Size,S,C-S,Shop,A1,4,5,
cap,Cap,Size,S,C-S,Depot,,not stocked,not stocked,`,
    [{ name: 'Cap', stock: stock({ 'Shop / A1': 5 }) }],
  ],
  [
    'WooCommerce',
    `ID,Type,SKU,"GTIN, UPC, EAN, or ISBN",Name,In stock?,Stock,Categories,Attribute 1 name,Attribute 1 value(s)
1,variable,CAP,,Cap,1,,Hats,Size,"S, M"
2,variation,CAP-S,4000000000013,Cap - S,1,7,,Size,S`,
    [{ name: 'Cap - S', barcodes: ['4000000000013'], quantity: 7 }],
  ],
  [
    'Square',
    'Token,Item Name,Variation Name,SKU,Price,Current Quantity Shop,New Quantity Shop,Current Quantity Stall\nT1,Mug,Regular,M,4.00,6,,2',
    [{ name: 'Mug', description: '', stock: stock({ Shop: 6, Stall: 2 }) }],
  ],
  [
    'Loyverse',
    'Handle,SKU,Name,Sold by weight,Track stock,In stock [Kiosk]\ntea,100,Tea,N,Y,1',
    [{ name: 'Tea', stock: stock({ Kiosk: 1 }) }],
  ],
  [
    'Odoo',
    'Internal Reference,Name,Variant Values,Quantity On Hand\nSH-1,Shirt,Size: S,4.0\n,,Colour: red,',
    [{ name: 'Shirt', description: 'Size: S, Colour: red', quantity: 4 }],
  ],
  [
    "a distributor's order",
    'Mouser #,Mfr. #,Description,Order Qty.,Price (USD),Ext. (USD)\n595-NE555P,NE555P,Timer,10,$0.40,$4.00\n,,,,Subtotal,$4.00',
    [{ name: 'Timer', partNumber: 'NE555P', quantity: 10 }],
  ],
])('an export of %s needs no mapping, and changes nothing the second time (%#)', async (source, file, items) => {
  const store = testStore();

  expect(await store.import(file)).toMatchObject({ source, errors: [] });
  expect(store.items()).toMatchObject(items);
  expect(await store.import(file, { overwriteQuantities: true })).toMatchObject({
    unchanged: items.length,
    updated: 0,
  });
});

test('an asset with a new tag is not taken for a stored one of its model', async () => {
  const store = testStore({ old: { name: 'ThinkPad', partNumber: 'T14', barcodes: ['00017'] } });

  expect(await store.import('Asset Tag,Model,Model No.\n00018,ThinkPad,T14')).toMatchObject({ created: 1, updated: 0 });
});
