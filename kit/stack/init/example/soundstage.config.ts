import { defineConfig } from 'soundstage';

export default defineConfig({
  composeFile: 'compose.yml',
  baseUrlService: 'web',
  // Each workflow gets a stack of its own, and runs the specs whose file names start with its name.
  workflows: [
    {
      name: 'notes',
      // Runs before every test.
      async reset(stack) {
        await fetch(`${stack.url('web')}/notes`, { method: 'DELETE' });
      },
    },
  ],
});
