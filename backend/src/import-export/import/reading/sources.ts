import type { ImportField } from '@ainventory/contract';
import { DESCRIPTIONS, PLACE_LEVELS, TITLES } from './titles.ts';

/** How the files of one program are read. Titles are listed with spaces between them, and none within. */
export interface Source {
  name: string | null;
  /** The file has all titles of one of these lists. */
  signs: string[];
  /** The likeliest title first. */
  titles: Partial<Record<ImportField, string>>;
  /** Titles that count beside the likeliest one. */
  further?: Partial<Record<ImportField, RegExp>>;
  /** Titles that each hold one step of a place, the outermost first. */
  levels?: string[];
  /** Titles that together make the description. With them, sizes, colours and the like are kept in it too. */
  descriptions?: string;
  /** What divides the steps of a path, if not ` / `. */
  pathSeparator?: string | RegExp;
  /** The title of a quantity that is for one place, which is the pattern's group. */
  quantityInPlace?: RegExp;
  /** Rows of one item in one place are lots, which add up. */
  hasLots?: boolean;
  /** With `hasLots`, the titles of the fields that a user has added. They can tell two things apart. */
  customFields?: RegExp;
  /** A row is one tagged thing, with a quantity of 1. */
  hasAssets?: boolean;
  /** The title of a column that the variants of a product share. Only the first of them has the name. */
  productTitle?: string;
  /** Rows with this word under this title are no items. */
  noItem?: { title: string; word: string };
}

const ANY: Source = {
  name: null,
  signs: [],
  titles: TITLES,
  further: { barcodes: /^((barcode|ean|upc|gtin)\d*|barcodeqr\ddata)$/ },
  levels: PLACE_LEVELS,
  descriptions: DESCRIPTIONS,
};

/** Only here is an id that the server does not know kept, and a quantity the total over all places. */
export const OWN_EXPORT: Source = {
  name: 'aInventory',
  signs: ['ainventorybaseline', 'id stockbyplace', 'id barcodes partnumber', 'id barcodes archived'],
  titles: { ...TITLES, location: 'location place', description: DESCRIPTIONS },
  further: ANY.further,
};

const SNIPE_IT = { partNumber: 'modelnumber modelno itemnumber itemno', category: 'category', description: 'notes' };

const ODOO = {
  ...ANY,
  name: 'Odoo',
  titles: { ...TITLES, partNumber: 'internalreference', quantity: `${TITLES.quantity} inventoriedquantity`, id: '' },
  pathSeparator: '/',
};

const PROGRAMS: Source[] = [
  OWN_EXPORT,
  {
    name: 'Homebox',
    signs: ['hbname'],
    titles: {
      name: 'hbname',
      partNumber: 'hbmodelnumber',
      barcodes: 'hbbarcode',
      quantity: 'hbquantity',
      location: 'hblocation',
      archived: 'hbarchived',
    },
    descriptions: 'hbdescription hbnotes',
    // The slash of a fraction, as in `Bolts 1/4"`, divides nothing.
    pathSeparator: /(?<!\d)\/|\/(?!\d)/,
    hasLots: true,
    customFields: /^hbfield/,
  },
  {
    name: 'Snipe-IT',
    signs: ['assettag model', 'assettag modelname'],
    titles: {
      ...SNIPE_IT,
      name: 'assetname itemname name',
      barcodes: 'assettag',
      location: 'location defaultlocation',
    },
    // Most assets have no name of their own.
    further: { name: /^model(name)?$/ },
    hasAssets: true,
  },
  {
    name: 'Snipe-IT',
    signs: ['ordernumber purchasecost category', 'minqty total remaining', 'minqty total avail'],
    titles: {
      ...TITLES,
      ...SNIPE_IT,
      name: 'itemname name accessoryname consumablename componentname',
      quantity: 'remaining avail available qty quantity total',
      minimum: 'minamount minqty minamt',
      id: '',
    },
    levels: PLACE_LEVELS,
    hasLots: true,
  },
  {
    name: 'Part-DB',
    signs: ['name minamount', 'name partlots0amount', 'name storagelocation mpn', 'name footprint storagelocation'],
    titles: {
      name: 'name',
      partNumber: 'manufacturerproductnumber mpn ipn',
      barcodes: 'gtin',
      quantity: 'partlots0amount quantity amount instock totalinstock',
      unit: 'partunitunit partunitname partunit',
      minimum: 'minamount',
      category: 'categoryname category',
      location: 'partlots0storagelocationfullname storagelocation storelocation',
    },
    descriptions: 'description notes comment',
    further: { quantity: /^partlots\d+amount$/, location: /^partlots\d+storagelocationfullname$/ },
    pathSeparator: '->',
    hasLots: true,
  },
  {
    name: 'InvenTree',
    signs: ['part partname stocklocation', 'stockitemid partname', 'ipn minimumstock'],
    // Its plain Part, Category and Stock Location are numbers of records.
    titles: {
      name: 'partname name',
      partNumber: 'supplierpartmpn partipn ipn supplierpartsku',
      quantity: 'quantity instock totalstock',
      unit: 'units partunits',
      minimum: 'minimumstock',
      category: 'categoryname',
      location: 'locationpath locationpathstring locationname defaultlocationname',
      description: 'partdescription description',
    },
    pathSeparator: '/',
    hasLots: true,
  },
  {
    ...ANY,
    name: 'Sortly',
    signs: ['entryname entrytype', 'entryname primaryfolder', 'entryname subfolderlevel1'],
    levels: ['primaryfolder mainfolder folder', ...[1, 2, 3, 4].map((level) => `subfolderlevel${level}`)],
    noItem: { title: 'entrytype', word: 'folder' },
    hasLots: true,
    customFields: /^(?!sid$|entry|photo|tags$|barcode|attribute|itemgroup|price$|value$)/,
  },
  {
    ...ANY,
    name: 'Loyverse',
    signs: ['handle sku soldbyweight'],
    quantityInPlace: /^in stock \[(.+)]$/i,
    productTitle: 'handle',
  },
  {
    ...ANY,
    name: 'Shopify',
    signs: ['handle option1value', 'handle variantsku', 'urlhandle title'],
    titles: {
      ...TITLES,
      name: 'title name',
      partNumber: 'variantsku sku',
      barcodes: 'variantbarcode barcode',
      quantity: `variantinventoryqty inventoryquantity onhand available ${TITLES.quantity}`,
      category: 'type productcategory category',
    },
    // Its description is a page of HTML.
    descriptions: '',
    productTitle: 'handle urlhandle',
  },
  {
    ...ANY,
    name: 'WooCommerce',
    signs: ['type sku instock stock'],
    titles: { ...TITLES, partNumber: 'sku', quantity: 'stock', id: '' },
    descriptions: 'shortdescription',
    noItem: { title: 'type', word: 'variable' },
  },
  {
    ...ANY,
    name: 'Square',
    signs: ['token itemname variationname'],
    quantityInPlace: /^current quantity (.+)$/i,
  },
  { ...ODOO, signs: ['product location inventoriedquantity', 'product location lotserialnumber'], hasLots: true },
  { ...ODOO, signs: ['internalreference'] },
  {
    ...ANY,
    name: "a distributor's order",
    signs: ['digikeypartno', 'digikeypartnumber', 'lcscpartnumber', 'lcscpartno', 'mouserno', 'mouserpartnumber'],
    titles: {
      ...TITLES,
      partNumber: `${TITLES.partNumber} digikeypartno digikeypartnumber lcscpartnumber lcscpartno mouserno mouserpartnumber`,
    },
    hasLots: true,
  },
  {
    ...ANY,
    signs: ['assettag'],
    further: { barcodes: /^(assettag|barcode)$/ },
    hasAssets: true,
  },
  {
    ...ANY,
    signs: ['model serialnumber', 'model serialno', 'model serial', 'model sn', 'model servicetag'],
    titles: { ...TITLES, name: `${TITLES.name} model` },
    further: { barcodes: /^(serial(number|no)?|sn|servicetag|barcode)$/ },
    hasAssets: true,
  },
];

export function sourceOf(keys: string[]): Source {
  const hasAll = (sign: string): boolean => sign.split(' ').every((key) => keys.includes(key));
  return PROGRAMS.find(({ signs }) => signs.some(hasAll)) ?? ANY;
}
