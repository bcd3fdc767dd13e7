import { first } from './first.ts';

export const BATCHES = { first };
