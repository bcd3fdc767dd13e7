import { defineConfig } from 'soundstage';
import { query } from './e2e/database.js';

export default defineConfig({
  composeFile: 'compose.yml',
  baseUrlService: 'web',
  workflows: [
    {
      name: 'lending',
      envFile: 'db/login.env',
      async seed(stack) {
        await query(stack, "INSERT INTO tools VALUES ('Drill'), ('Ladder'); CREATE TABLE seed AS TABLE tools");
      },
      async reset(stack) {
        await query(stack, 'TRUNCATE tools; INSERT INTO tools TABLE seed');
      },
    },
  ],
});
