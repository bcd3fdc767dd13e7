import * as z from 'zod';
import { PROVIDERS } from './constants.ts';

export const PROVIDER_NAMES = { gemini: 'Gemini', claude: 'Claude' } as const;
export const provider = z.enum(PROVIDERS);
export type Provider = z.infer<typeof provider>;

export const MAX_PHOTO_BYTES = 20 * 1024 * 1024;
export const MAX_PHOTO_PIXELS = 64_000_000;
export const PHOTO_FORMATS = 'JPEG, PNG, WebP or HEIC';
/** Of one user: on a device, and unread on the server. */
export const MAX_WAITING_PHOTOS = 100;

/** What a photo is of. For a box, `name` is its label and the other fields are empty. */
export const extractionMode = z.enum(['items', 'boxes']);
export type ExtractionMode = z.infer<typeof extractionMode>;

export const extractedItem = z.object({ name: z.string(), partNumber: z.string(), category: z.string() });
export type ExtractedItem = z.infer<typeof extractedItem>;

export const extraction = z.object({
  id: z.string(),
  photoId: z.string(),
  mode: extractionMode,
  status: z.enum(['waiting', 'running', 'done', 'failed']),
  /** Who answered, once it is done. */
  provider: provider.nullable(),
  items: z.array(extractedItem),
  /** Why it failed, and what to do. */
  problem: z.string().nullable(),
});
export type Extraction = z.infer<typeof extraction>;
