import { withStacks } from 'soundstage';
import soundstage from './soundstage.config.js';

export default withStacks(soundstage, { testDir: 'e2e' });
