import { MAX_PHOTO_BYTES } from '@ainventory/contract';

export function refuseIfTooLarge({ name, size }: File): void {
  if (size > MAX_PHOTO_BYTES)
    throw new Error(`${name} is too large: it has more than ${MAX_PHOTO_BYTES / 1024 ** 2} MB. Use a smaller one.`);
}
