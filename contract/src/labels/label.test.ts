import fc from 'fast-check';
import { expect, test } from 'vitest';
import { barcodeKey, parseLabel } from './label.ts';
import { printedCode } from './printed-code.ts';

const gtin = '04000000000013';

test.each([
  ['UPC-A with a zero added', '012345678905', '0012345678905'],
  ['EAN-13 with its zero dropped', '0012345678905', '012345678905'],
  ['UPC-E', '012345000065', '01234565'],
  ['a symbology id in front', '4000000000013', ']E04000000000013'],
  ['digits typed in groups', '4000000000013', '4 000000 000013 '],
  ['a GS1 label', '4000000000013', '010400000000001310AB7'],
  ['Caps Lock', 'CAB-0042', 'cab-0042'],
])('%s finds the stored code', (_, stored, scanned) => {
  expect(barcodeKey(scanned)).toBe(barcodeKey(stored));
});

test.each([
  ['0042', '42'],
  ['012345678906', '0012345678906'],
])('%s and %s are no GTINs, so their zeros count', (one, other) => {
  expect(barcodeKey(one)).not.toBe(barcodeKey(other));
});

test.each([
  ['010400000000001310AB7\x1d17280131', { gtin, lot: 'AB7', expiry: '2028-01-31' }],
  ['010400000000001310AB717280131', { gtin, lot: 'AB717280131' }],
  [']d201040000000000131728020021S1', { gtin, expiry: '2028-02-29', serial: 'S1' }],
  ['(01)04000000000013(21)S-19', { gtin, serial: 'S-19' }],
  ['(01)04000000000013(17)281341', { gtin }],
  ['https://id.example.org/01/04000000000013/10/AB7', { gtin, lot: 'AB7' }],
  ['https://example.org/p/01/4000000000013/21/A%2F1?17=280131', { gtin, serial: 'A/1', expiry: '2028-01-31' }],
  ['[)>\x1e06\x1d1PABC-1\x1dQ25\x1e\x04', { partNumber: 'ABC-1', quantity: 25 }],
  ['[)>␞06␝1PABC-1␝Q25', { partNumber: 'ABC-1', quantity: 25 }],
  ['>[)>06\x1d1PABC-1\x1dQ25', { partNumber: 'ABC-1', quantity: 25 }],
  ['[)>\x1e06\x1dPBIN-4\x1dQ10', { partNumber: 'BIN-4', quantity: 10 }],
  ['[)><RS>06<GS>1PABC-1<GS>Q25<GS>14D20280131<RS><EOT>', { partNumber: 'ABC-1', quantity: 25, expiry: '2028-01-31' }],
  [
    '{pbn:PICK01,on:WM01,pc:C900002,pm:SER340,qty:10,mc:,cc:1,pdi:1,hp:0,wc:ZH}',
    { partNumber: 'SER340', quantity: 10 },
  ],
  ['{PC:C9,PM:BAV99,215,QTY:50}', { partNumber: 'BAV99,215', quantity: 50 }],
  ['{"pc": "C9", "pm": null, "qty": 5}', { partNumber: 'C9', quantity: 5 }],
  ['{productCode:C9,orderNo:WM01}', { partNumber: 'C9' }],
  ['QTY:100 PN:SCR-M3X10 PO:1000001/1 MPN:SCR-M3X10', { partNumber: 'SCR-M3X10', quantity: 100 }],
  ['PN:WIRE-1 QTY:2.5 RoHS https://shop.example/WIRE-1', { partNumber: 'WIRE-1', quantity: 2.5 }],
  ['QTY:1.000 PN:A-1 MFR:ACME MPN:B-2', { partNumber: 'B-2' }],
  ['(01)04000000000013(15)270205(10)L7', { gtin, expiry: '2027-02-05', lot: 'L7' }],
  ['01040000000000131527020517270301', { gtin, expiry: '2027-03-01' }],
  ['010400000000001370032702051200', { gtin, expiry: '2027-02-05' }],
  ['[01]04000000000013[16]270205', { gtin, expiry: '2027-02-05' }],
  ['010400000000001310L7{GS}15270205', { gtin, expiry: '2027-02-05', lot: 'L7' }],
  ['[)>\x1e05\x1d0104000000000013\x1d10L7\x1e\x04', { gtin, lot: 'L7' }],
  ['https://example.org/gtin/4000000000013/lot/L7?exp=270205', { gtin, expiry: '2027-02-05', lot: 'L7' }],
  ['{colour:red}', {}],
  ['PN:A-1', {}],
  ['0104000000000014', {}],
  ['CAB-0042', {}],
])('%j says %o', (scanned, label) => {
  expect(parseLabel(scanned)).toStrictEqual(label);
});

test('no text makes the parser throw', () => {
  const piece = fc.oneof(
    fc.constantFrom('01', gtin, '17', '\x1d', '(10)', '[)>', '06', '%', 'http://a/01/'),
    fc.string({ unit: 'binary' }),
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => typeof barcodeKey(pieces.join('')) === 'string'),
    { seed: 1, numRuns: 500 },
  );
});

test('printed codes never change', () => {
  expect([printedCode('item', 'cab-0042'), printedCode('location', 'box')]).toEqual(['AP2S586K4Q1', 'BHXZN347TCD']);
});
