import { messageOf } from '../../dist/common/index.js';
import { eachCompiled } from './each-compiled.ts';

/* Shows that the specs which aInventory's flows compile to pass, without the kit. */

try {
  await eachCompiled(async ({ spec, run }) => {
    await run(spec);
    console.log(`ok ${spec}`);
  });
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
}
