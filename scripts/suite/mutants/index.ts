import type { Mutant } from '../mutation/planted/mutant.ts';
import { bugs as login } from './1-login.ts';
import { bugs as scanAdjust } from './2-scan-adjust.ts';
import { bugs as aiExtraction } from './3-ai-extraction.ts';
import { bugs as adminSettings } from './4-admin-settings.ts';
import { bugs as offlineSync } from './5-offline-sync.ts';

export const MUTANTS: Mutant[] = Object.entries({
  '1-login': login,
  '2-scan-adjust': scanAdjust,
  '3-ai-extraction': aiExtraction,
  '4-admin-settings': adminSettings,
  '5-offline-sync': offlineSync,
}).flatMap(([workflow, bugs]) => bugs.map((bug) => ({ ...bug, workflow })));
