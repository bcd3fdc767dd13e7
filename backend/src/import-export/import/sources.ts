import { type ImportField, searchKey } from '@ainventory/contract';

/** How the files of one program are read. Titles are given as their `titleKey`, with spaces between. */
export interface Source {
  name: string | null;
  /** The file has all titles of one of these lists. */
  signs: string[];
  /** The likeliest title first. */
  titles: Partial<Record<ImportField, string>>;
  /** Titles that count beside the likeliest one. */
  further?: Partial<Record<ImportField, RegExp>>;
  /** What divides the steps of a path, if not ` / `. */
  pathSeparator?: string;
  /** Rows of one item in one place are lots, which add up. */
  hasLots?: boolean;
  /** A row is one tagged thing, with a quantity of 1. */
  hasAssets?: boolean;
}

/** Case, accents, spaces and punctuation do not count. */
export function titleKey(title: string): string {
  return searchKey(title).replace(/[^\p{L}\d]/gu, '');
}

const ANY: Source = {
  name: null,
  signs: [],
  titles: {
    name: 'name itemname productname partname articlename item product article title bezeichnung artikel nom designation nombre',
    partNumber:
      'partnumber partno partnr pn mpn manufacturerpartnumber sku modelnumber modelno itemnumber itemno itemcode articlenumber productcode artikelnummer artikelnr',
    barcodes: 'barcodes barcode ean ean13 upc gtin eancode strichcode codebarres',
    quantity:
      'quantity qty quantityonhand qtyonhand onhand quantityinstock qtyinstock stockquantity stockqty currentstock stocklevel instock stock count counted amount menge anzahl bestand quantite cantidad',
    unit: 'unit units uom unitofmeasure einheit unite unidad',
    minimum:
      'minimum min minimumquantity minquantity minqty minimumstock minstock reorderlevel reorderpoint mindestbestand',
    category: 'category categoryname kategorie categorie categoria',
    location: 'location place storagelocation locationname bin shelf lagerort ort emplacement ubicacion',
    description: 'description notes note comment comments beschreibung descripcion',
    stock: 'stockbyplace',
    archived: 'archived',
    id: 'id',
    baseline: 'ainventorybaseline',
  },
  further: { barcodes: /^(barcode|ean|upc|gtin)\d*$/ },
};

/** Only here is an id that the server does not know kept, and a quantity the total over all places. */
export const OWN_EXPORT: Source = {
  ...ANY,
  name: 'aInventory',
  signs: ['ainventorybaseline', 'id stockbyplace', 'id barcodes partnumber', 'id barcodes archived'],
};

const SNIPE_IT = { partNumber: 'modelnumber modelno itemnumber itemno', category: 'category', description: 'notes' };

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
      description: 'hbdescription hbnotes',
      archived: 'hbarchived',
    },
    hasLots: true,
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
      ...ANY.titles,
      ...SNIPE_IT,
      name: 'itemname name accessoryname consumablename componentname',
      quantity: 'remaining avail available qty quantity total',
      minimum: 'minamount minqty minamt',
      id: '',
    },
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
      description: 'description notes comment',
    },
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
];

export function sourceOf(keys: string[]): Source {
  const hasAll = (sign: string): boolean => sign.split(' ').every((key) => keys.includes(key));
  return PROGRAMS.find(({ signs }) => signs.some(hasAll)) ?? ANY;
}
