import { succeeds } from './shell.mjs';
import { installSystemPackages } from './system-packages.mjs';

/** The tests of a flow's evidence encode with ffmpeg, and read the result with ffprobe. One package has both. */
export async function ensureFfmpeg() {
  if (['ffmpeg', 'ffprobe'].every((program) => succeeds([program, '-version']))) return;
  await installSystemPackages('ffmpeg', { apt: ['ffmpeg'], dnf: ['ffmpeg-free'], brew: ['ffmpeg'] });
}
