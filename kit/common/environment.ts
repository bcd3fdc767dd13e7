/** Test runners, npm and CI set these variables. A program that saw them would not behave as it does for a person. */
export const NOT_INHERITED =
  /^(CI|CONTINUOUS_INTEGRATION|GITHUB_ACTIONS|FORCE_COLOR|NO_COLOR|DEBUG_COLORS|COLUMNS|LINES|TMUX|INIT_CWD|npm_(package|lifecycle)_.*|npm_config_local_prefix)$/;

/** Returns the variables of this process that a program under test inherits. */
export function inheritedEnvironment(): Record<string, string | undefined> {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !NOT_INHERITED.test(name)));
}
