import type { ImportField } from '@ainventory/contract';

export const FIELD_NAMES: Record<ImportField, string> = {
  name: 'Name',
  partNumber: 'Part number',
  barcodes: 'Barcodes',
  quantity: 'Quantity',
  unit: 'Unit',
  minimum: 'Minimum',
  category: 'Category',
  location: 'Place',
  description: 'Description',
  stock: 'Stock by place',
  archived: 'Archived',
  id: 'aInventory ID',
  otherPartNumbers: 'Other part numbers',
  baseline: 'aInventory baseline',
};
