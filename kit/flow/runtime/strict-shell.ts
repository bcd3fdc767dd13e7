/**
 * This bash code makes the script in `$2` end at its first command that fails.
 *
 * It does not use `pipefail`, which would make `if big | grep -q error` false when grep closes the pipe. A trap looks
 * at the statuses of each pipe instead, and accepts 141, which is that of a writer whose reader has left.
 */
const STRICT_SETUP = `flow_script=$2 flow_last= flow_level=0
flow_fail() {
  echo "A command $1 exited with code $2." >&2
  # The status of a substitution, as in test "$(a | b)", would be lost.
  [ "$BASH_SUBSHELL" = 0 ] || kill -s USR1 $$
  exit "$2"
}
flow_check() {
  local last=\${flow_last//> />} end=$';\\n' status
  local after=\${flow_script//> />} allowed= chained=
  local chain="^ *&&([^$end|]|[|][^|])*[$end][[:space:]]*[^$end ]+"
  local condition="[$end][[:space:]]*(then|do|[})].*)\\$|&& *(break|continue|exit|return)"
  # What follows the last command in the script tells whether its failure is provided for.
  while [[ $last && $after = *"$last"* ]]; do
    after=\${after#*"$last"}
    [[ $allowed != no && $after =~ ^\\ *[|][|]\\ *(true|:) ]] && allowed=yes || allowed=no
    [[ $chained != no && $after =~ $chain && ! $BASH_REMATCH =~ $condition ]] && chained=yes || chained=no
  done
  [[ $allowed = yes ]] && return
  for status in "\${@:1:$#-1}"; do [[ $status = 0 || $status = 141 ]] || flow_fail 'in a pipe' "$status"; done
  # "set -e" overlooks the failure of a in "a && b; c".
  [[ \${!#} = 0 || $chained != yes ]] || flow_fail 'before "&&"' "\${!#}"
}
flow_next() {
  [[ $BASH_COMMAND = flow_check* ]] && return
  [[ \${*:1:$#-1} = *[1-9]* ]] && flow_check "\${@:1:$#-1}"
  flow_last=$BASH_COMMAND
  [ "$flow_level" = "$BASH_SUBSHELL" ] || trap 'flow_check "\${PIPESTATUS[@]}"' EXIT
  flow_level=$BASH_SUBSHELL
}
# Python and curl report a closed pipe as an error of their own, so head lets its writer go on for a while.
head() {
  command head "$@" || return
  [[ -p /dev/stdin && $* =~ ^(-[-a-z=]*\\ ?[0-9]*\\ ?)*$ ]] || return 0
  (
    trap - DEBUG EXIT
    command head -c 10000000 <&0 & reader=$!
    { sleep 2; kill "$reader"; } <&- &
    wait "$reader" || true
    kill $! || true
  ) >/dev/null 2>&1
}
shopt -s xpg_echo inherit_errexit 2>/dev/null
trap 'exit 1' USR1
trap 'flow_next "\${PIPESTATUS[@]}" "$_"' DEBUG RETURN
set -eT --`;

/** bash runs this with the set-up in `$1`. It is one line, so that errors have the line numbers of the script. */
const STRICT_MAIN = `eval "$1"; eval "$flow_script"$'\\n\\nexit $?'`;

/** Returns the arguments with which bash runs a script strictly. */
export const strictArguments = (script: string): string[] => ['-c', STRICT_MAIN, 'bash', STRICT_SETUP, script];
