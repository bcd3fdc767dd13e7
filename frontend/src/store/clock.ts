import type { ClockReading } from '@ainventory/contract';
import { v4 as uuid } from 'uuid';

export type Clock = () => ClockReading;

const page = uuid();

export const readClock: Clock = () => ({ wall: Date.now(), ticks: Math.round(performance.now()), page });
