import fc from 'fast-check';
import { expect, test } from 'vitest';
import { barcodeKey, cleanScan, lastingCode, numbersIn, parseLabel } from './label.ts';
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
  ['(01)04000000000013(16)270101(15)270202(7003)2703031200', { gtin, expiry: '2027-03-03' }],
  ['(01)04000000000013(16)270101(15)270202', { gtin, expiry: '2027-02-02' }],
  ['(01)04000000000013(17)270230', { gtin }],
  ['(01)04000000000013(17)270015', { gtin }],
  ['(01)04000000000013(17)2702011', { gtin }],
  ['(01) 04000000000013 (30) 12 (10) L7', { gtin, quantity: 12, lot: 'L7' }],
  ['(02)04000000000013(37)99999999', { gtin, quantity: 99_999_999 }],
  ['(01)04000000000013(30)123456789', { gtin }],
  ['(01)04000000000013(30)1x', { gtin }],
  ['00123456789012345675010400000000001310L7', { gtin, lot: 'L7' }],
  ['01040000000000132001310300050041012345678901280412345678901234561127010110L7', { gtin, lot: 'L7' }],
  ['010400000000001310L7<fnc1>21S1', { gtin, lot: 'L7', serial: 'S1' }],
  ['HTTP://EXAMPLE.ORG/gtin/4000000000013/ser/S1#top', { gtin, serial: 'S1' }],
  ['>[)>05\x1d0104000000000013\x04', { gtin }],
  ['[)>\x1e06\x1d30PDK-1\x1d1TL7\x1dSS1\x1d14D20280231\x1dQx', { partNumber: 'DK-1', lot: 'L7', serial: 'S1' }],
  ['{pc:C9, productModel: NE555 ,qty:0.25}', { partNumber: 'NE555', quantity: 0.25 }],
  ['qty:3 CPN:OWN-1', { partNumber: 'OWN-1', quantity: 3 }],
  ['QTY:1234567890 PN:A-1', { partNumber: 'A-1' }],
  ['010400000000001317280', {}],
  ['0104000000000013AB7', {}],
  ['010400000000001310', {}],
  ['Box (01)04000000000013', {}],
  ['https://example.org/01/4000000000013/10/%E0', {}],
  ['see https://example.org/01/4000000000013', {}],
  ['[)>\x1e07\x1d1PABC-1', {}],
  ['Box\x1d06\x1d1PABC-1', {}],
  ['{pc:C9,qty:10', {}],
  ['(pc:C9,qty:10}', {}],
  ['{qty:10}', {}],
  ['QTY:10', {}],
  ['Order QTY:10 PN:A-1', {}],
  ['{colour:red}', {}],
  ['PN:A-1', {}],
  ['0104000000000014', {}],
  ['CAB-0042', {}],
])('%j says %o', (scanned, label) => {
  expect(parseLabel(scanned)).toStrictEqual(label);
});

test.each([
  ['EAN-8', '96385074', '00000096385074'],
  ['EAN-8 that could be UPC-E', '12345670', '00000012345670'],
  ['UPC-E that ends in 0', '01234505', '00012000003455'],
  ['UPC-E that ends in 2', '01234523', '00012200003453'],
  ['UPC-E that ends in 3', '01234531', '00012300000451'],
  ['UPC-E that ends in 4', '01234543', '00012340000053'],
  ['UPC-E that ends in 5', '01234558', '00012345000058'],
  ['UPC-E that starts with 1', '11234502', '00112000003452'],
  ['eight digits that start with 2 and pass only as UPC-E', '21234509', undefined],
  ['eleven digits', '12345678905', undefined],
  ['fifteen digits', '004000000000013', undefined],
])('%s: %s is the product number %s', (_, scanned, number) => {
  expect(parseLabel(scanned).gtin).toBe(number);
});

test.each([
  [' ]C1cab-1 ', 'cab-1', ['cab-1']],
  ['96385074', '96385074', ['96385074', '00000096385074']],
  ['4 000000 000013', gtin, ['4 000000 000013', gtin]],
  ['010400000000001310AB7', gtin, ['010400000000001310AB7', gtin]],
  ['[)><RS>06<GS>30PDK-1<GS>POWN-1<GS>1PABC-1', undefined, ['ABC-1', 'OWN-1', 'DK-1']],
])('of %j, %j is kept as a barcode, and %j are looked up', (scanned, lasting, numbers) => {
  expect([lastingCode(scanned), numbersIn(scanned)]).toEqual([lasting, numbers]);
});

test.each([']E0', 'A]E01', ']001'])('%j has no symbology id to take off', (scanned) => {
  expect(cleanScan(scanned)).toBe(scanned);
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
