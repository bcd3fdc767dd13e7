import { type ImportField, searchKey } from '@ainventory/contract';

/* The titles that people and programs give to columns. In a list, a title has no spaces, and the likeliest is first. */

/** Case, accents, spaces and punctuation do not count. */
export function titleKey(title: string): string {
  return searchKey(title).replace(/[^\p{L}\d]/gu, '');
}

/** A remark, as in "Quantity (pcs)", is not part of the title. The sign in "Item #" is. */
export function keyOf(title: string): string {
  return titleKey(title.replace(/(?<=\S) ?[([][^([]*[)\]]$/, '').replace(/(?<=\S) ?(#|№|n°):?$/i, ' no'));
}

export function remarkOf(title: string): string {
  return /\S ?[([]([^([]*)[)\]]$/.exec(title)?.[1]?.trim() ?? '';
}

const keysByList = new Map<string, string[]>();

/** The keys of the titles in a list. */
export function keysOf(list = ''): string[] {
  const keys = keysByList.get(list) ?? [...new Set(list.split(/\s+/).map(titleKey).filter(Boolean))];
  keysByList.set(list, keys);
  return keys;
}

/** Columns that each hold one step of a place, the outermost first. */
export const PLACE_LEVELS = [
  'site campus school branch store warehouse depot standort filiale lager entrepôt dépôt magasin almacén bodega magazzino magazijn magazyn armazém sklad склад 仓库 倉庫',
  'building gebäude haus halle bâtiment edificio gebouw budynek',
  'parentlocation parentplace mainlocation',
  'floor etage stockwerk planta piso verdieping piętro',
  `location place storedin where room classroom storeroom stockroom office lab
   location1 loc
   lagerort ort raum zimmer emplacement lieu localisation salle local ubicación lugar sala aula ubicazione posizione stanza
   locatie ruimte lokalizacja miejsce localização plats placering sijainti umístění konum место местохранения 位置 场所 場所 保管場所`,
  'sublocation location2 area zone bereich zona',
  'location3 aisle row gang reihe allée pasillo',
  'rack bay cabinet cupboard closet locker freezer fridge regal schrank armoire rayon armario estantería armadio kast szafa regał стеллаж',
  'column',
  'level shelf shelflocation locationshelf fach étagère estante scaffale ripiano plank schap półka prateleira hylla полка 货架 棚',
  'drawer schublade tiroir cajón cassetto lade szuflada gaveta',
  'bin binlocation locationbin shelfbin box container tote tray lagerplatz kiste behälter bac boîte casier caja scatola doos bak caixa ящик',
  'compartment slot position',
];
/** These are steps of a place only beside a surer one. */
export const UNSURE_LEVELS = 'row column level office lab container position';

/** Titles of a description of what a thing is. In a file with no names, it serves as the name. */
export const ITEM_DESCRIPTIONS = `description itemdescription productdescription partdescription salesdescription desc shortdescription
  beschreibung descripción descrizione descrição omschrijving beschrijving opis beskrivning beskrivelse kuvaus popis açıklama
  описание 描述 説明`;

/** These are the name in a file that has no other name, code or description. Elsewhere they are a property. */
export const UNSURE_NAMES = 'device gerät asset supply compound material model';

/** Several of these make one description, in this order. */
export const DESCRIPTIONS = `${ITEM_DESCRIPTIONS}
  details notes note comment comments remark remarks bemerkung bemerkungen notiz notizen kommentar anmerkung remarque remarques
  commentaire commentaires notas observaciones observações opmerking opmerkingen uwagi poznámka примечание 备注 備考`;

/**
 * The quantity of an order or a delivery note. In a ledger, which also has one of `TAKEN_OUT`, it is only what came in.
 */
export const DELIVERED = `quantityreceived qtyreceived quantityshipped qtyshipped shippedquantity orderqty orderquantity
  quantityordered qtyordered orderedquantity received shipped ordered`;
export const TAKEN_OUT = /^(qty|quantity|stock)?(issued|used|sold|consumed|out)(qty|quantity)?$|^opening/;
/** These say how much there is in some files, and in others what it costs or whether there is any. */
export const UNSURE_AMOUNTS = 'amount total balance number actual';
export const UNSURE_FLAGS = 'instock available auflager vorrätig verfügbar enstock disponible opvoorraad';

export const TITLES: Partial<Record<ImportField, string>> = {
  name: `name itemname productname partname articlename entryname assetname productservicename désignation libellé item product
    article title artikelname
    artikelbezeichnung produktname bezeichnung artikel produkt gegenstand nom nomduproduit produit nombre
    producto artículo nome prodotto articolo produto naam productnaam artikelnaam nazwa nazwaproduktu namn benämning navn nimi
    název ürün ürünadı название наименование товар 名称 品名 商品名 equipment component tool chemical displayname part
    equipmentname componentname toolname chemicalname reagentname materialname devicename supplyname reagent antibody substance
    consumable ingredient werkzeug bauteil`,
  partNumber: `manufacturerpartnumber manufacturepartnumber manufacturerpartno mfrpartnumber mfrpartno mfgpartnumber mfgpartno
    mfrno mpn herstellerteilenummer herstellernummer partnumber partno partnr partnum pn sku skucode internalreference
    defaultcode modelnumber modelno itemnumber itemno itemcode articlenumber articleno productcode productnumber productno
    stockcode stocknumber stockno partcode catalognumber cataloguenumber catalogno catno artikelnummer artikelnr artnr
    teilenummer internereferenz référenceinterne référence réf referencia código codice codicearticolo artikelcode
    inventoryid toolid inventarnummer varenummer kod артикул 型号 型番 品番 code`,
  barcodes: `barcodes barcode ean ean13 upc gtin eancode upccode barcodenumber upcean eanupc gtinupceanorisbn isbn strichcode
    codebarres codebarre códigodebarras codiceabarre streepjescode kodkreskowy streckkod barkod штрихкод 条码 条形码 jancode`,
  quantity: `quantity qty quantityonhand qtyonhand onhand onhandquantity onhandqty stockonhand quantityinstock qtyinstock
    unitsinstock stockquantity stockqty inventoryquantity currentstock currentquantity currentqty stocklevel stockcount stock
    count counted countedquantity countedqty qtycounted physicalcount physicalqty actualqty actualquantity actualcount
    qnty qtty menge anzahl stückzahl bestand lagerbestand istbestand quantité qté
    quantitéenstock cantidad cant existencias quantità qtà giacenza quantidade qtd qtde estoque aantal voorraad ilość antal
    antall määrä množství počet miktar adet количество колво остаток 数量 库存 在庫 在庫数 quantityavailable qtyavailable
    availablequantity availableqty closingstock endingstock stockbalance endbestand restbestand remaining left
    ${DELIVERED} pieces pcs stück howmany inventory
    ${UNSURE_FLAGS} ${UNSURE_AMOUNTS}`,
  unit: `unit units uom unitofmeasure unitofmeasurement stockuom amountinstockunits einheit mengeneinheit maßeinheit me unité unitédemesure unidad
    unidaddemedida unità unidade eenheid jednostka enhet enhed yksikkö jednotka birim едизм единица 单位 単位`,
  minimum: `minimum min minimumquantity minquantity minqty minimumstock minstock minlevel minimumlevel minstocklevel
    minimumstocklevel reorderlevel reorderpoint reorderat reorderthreshold minimumqty mintostock
    lowstockamount parlevel mindestbestand meldebestand stockminimum stockmin
    stockmínimo mínimo scortaminima estoquemínimo minimumvoorraad`,
  category: `category categoryname productcategory itemcategory categories itemgroup productgroup kategorie warengruppe
    produktkategorie catégorie famille categoría kategoria kategori категория 分类 类别 カテゴリ`,
  stock: 'stockbyplace',
  archived: 'archived',
  id: 'id',
  otherPartNumbers: 'otherpartnumbers',
  baseline: 'ainventorybaseline',
};

/** A word that makes a longer title, such as "Qty left", one of a quantity. */
export const QUANTITY_WORD = /qty|quantit|menge|anzahl|bestand|cantidad|aantal|onhand|instock|^stock|stock$/;
/** A word that makes it the title of another amount than the stock. */
export const OTHER_AMOUNT =
  /min|max|reorder|order|per|pack|box|case|mult|low|safety|target|system|expected|soll|melde|reserv|commit|alloc|incoming|forecast|sold|used|need|requi|alert|enabled|manage|track|status|date|code|id$|no$|number|ref(erence)?$/;
/** "Stock room" says where the stock is, also in a building whose rooms have numbers. "Stock Van" is an amount. */
export const PLACE_OF_STOCK =
  /^stock(room|loc|location|place|area|zone|aisle|row|rack|bay|shelf|drawer|bin|slot|position)$/;
export const MONEY_WORD =
  /price|cost|budget|value|msrp|subtotal|preis|kosten|wert|betrag|prix|cout|montant|valeur|precio|importe|valor|prezzo|preco|prijs|bedrag|cena|pris|hinta|цена|价|価/;
export const CURRENCY = /\p{Sc}|(?<!\p{L})(eur|euros?|usd|gbp|chf|cad|aud|sek|nok|dkk|pln|czk|jpy|kr|zł)(?!\p{L})/iu;

/** What tells one variant of a product from another. It is kept in the description. */
export const VARIANTS = `size colour color variant variants variantname variantvalues variation variationname length flavour flavor
  thickness width height diameter dimensions containersize packsize unitsize
  größe groesse farbe variante länge taille couleur longueur talla tamaño taglia colore tamanho cor maat kleur rozmiar kolor
  storlek färg размер цвет 颜色 尺码 サイズ 色`;
export const NUMBERED_VARIANT = /^(option\d+value|optionvalue\d+|attribute\d+(option|values?))$/;

/** Rows that differ in one of these are different things, though they have one part number. */
export const DISTINCTIONS = `manufacturer hbmanufacturer brand make model package footprint material hersteller marke modell fabricant
  marque modèle fabricante marca modelo merk`;
export const SERIAL = /serial|seriennummer|numerodeserie|^sn$/;

/** These are about a lot, a count or a line of the file, and not about what the thing is. */
export const ABOUT_A_LOT =
  /date|datum|fecha|expir|mhd|bestbefore|updated|created|modified|^(lot|batch|charge)(no|nr|number|code)?$|(counted|checked)by|^(no|nr|index|line|lineno|row|pos|position|)$|^last|^max(imum)?(stock|level)?$|^(reorder|variance|difference|expected)|^(sub|line|grand|net|gross)?(total|amount)$/;
/** A value can also be that of a resistor. These titles are those of a sum of money. */
export const STOCK_VALUE = /^(stock|inventory|total|net|book|lager|gesamt|waren)(value|wert|cost|price|preis)$/;
/** The size of a pack is a property of the thing, and no amount of stock. */
export const PACK_SIZE = /per|pack|box|case/;
