import { Dexie } from 'dexie';
import { config } from 'zod';

// The page's security policy forbids eval, and zod would try it.
config({ jitless: true });
// On localhost, where `npm start` serves the app, Dexie would record a stack trace for every query.
Dexie.debug = false;
