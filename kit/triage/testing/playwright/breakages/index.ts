import { ainventory } from './ainventory.ts';
import { first } from './first.ts';
import { second } from './second.ts';

export const BATCHES = { first, second, ainventory };
