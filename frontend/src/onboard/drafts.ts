import type { FormValues } from '../ui/form.tsx';

/* What was typed into a suggestion outlasts a reload, a look at another screen and a second extraction. */

const keyOf = (photoId: string, index: number): string => `draft:${photoId}:${index}`;

export function readDraft(photoId: string, index: number): FormValues {
  try {
    return JSON.parse(sessionStorage.getItem(keyOf(photoId, index)) ?? '{}');
  } catch {
    return {};
  }
}

export function noteInDraft(photoId: string, index: number, { name, value }: { name: string; value: string }): void {
  try {
    sessionStorage.setItem(keyOf(photoId, index), JSON.stringify({ ...readDraft(photoId, index), [name]: value }));
  } catch {
    // With no storage left, the form itself still has it.
  }
}
