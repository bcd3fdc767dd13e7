import type { Operation } from '@ainventory/contract';
import { formatQuantity } from '../ui/format.ts';

export function describeOperation(operation: Operation): string {
  if ('reverses' in operation && operation.reverses) return 'Undo a change';
  switch (operation.type) {
    case 'item.create':
      return `New item, ${formatQuantity(operation.item.quantity ?? 0)} in stock`;
    case 'item.update':
      return 'Edit details';
    case 'item.archive':
      return operation.archived ? 'Archive' : 'Bring back';
    case 'item.merge':
      return 'Merge with another item';
    case 'barcode.add':
      return `Add barcode ${operation.barcode}`;
    case 'barcode.remove':
      return `Remove barcode ${operation.barcode}`;
    case 'stock.adjust':
      return `${operation.delta > 0 ? 'Add' : 'Take'} ${formatQuantity(Math.abs(operation.delta))}`;
    case 'stock.count':
      return `Count ${formatQuantity(operation.quantity)}`;
    case 'stock.move':
      return `Move ${formatQuantity(operation.quantity)}`;
    case 'location.create':
      return 'New place';
    case 'location.update':
      return 'Edit place';
    case 'location.merge':
      return 'Merge with another place';
    case 'location.remove':
      return 'Remove place';
  }
}
