/** Settings for the tools that would otherwise install something by themselves. */
const SETTINGS = {
  COREPACK_ENABLE_NETWORK: '0',
  COREPACK_ENABLE_AUTO_PIN: '0',
  // npx
  npm_config_yes: 'false',
  npm_config_update_notifier: 'false',
  pnpm_config_verify_deps_before_run: 'false',
  // Selenium Manager
  SE_OFFLINE: 'true',
  SE_AVOID_STATS: 'true',
  GOPROXY: 'off',
  GOTOOLCHAIN: 'local',
};

/** A user who has set one of them has decided otherwise. */
export const NO_DOWNLOADS = Object.fromEntries(Object.entries(SETTINGS).filter(([name]) => !(name in process.env)));
