/* What a script has above its checkpoints. Its own variables start with `flow_`, to keep clear of the environment's. */

import { NOT_INHERITED } from '../../../terminal/index.ts';

export const SET_UP = `flow_folder=$(CDPATH= cd -P -- "$(dirname -- "$0")" && pwd) || exit 2
flow_scratch=$(mktemp -d) || exit 2
flow_passed=0 flow_skipped=0 flow_job= flow_timer=
# A command gets a process group, so that what it started ends with it.
flow_setsid=$(command -v setsid) || set -m
trap 'stop; rm -rf "$flow_scratch"' EXIT
trap 'exit 2' HUP INT TERM`;

export const ALWAYS = `checkpoint() {
  flow_title=$1 flow_given= flow_cwd=$flow_folder flow_code=0 flow_contains= flow_seconds=30
}

stop() {
  [ -z "$flow_job" ] || { kill -s KILL -- "-$flow_job" "$flow_job" $flow_timer; wait; } 2>/dev/null
  flow_job=
}

fail() {
  printf 'FAIL %s\\n' "$flow_title"
  printf '%s\\n' "$1" | mask | sed 's/^/  /'
  printf '%s' "$2" | mask | tail -n 20 | awk '{ print "  | " $0 }'
  printf 'FAIL: %s\\n' "$flow_name"
  exit 1
}

run() {
  [ -d "$flow_cwd" ] || fail "There is no folder $flow_cwd."
  rm -f "$flow_scratch/code"
  sleep "$flow_seconds" &
  flow_timer=$!
  (
    unset ${NOT_INHERITED.source.match(/\b[A-Z][A-Z_]+/g)?.join(' ')}
    cd -P "$flow_cwd" || exit
    for flow_one in $flow_given; do eval "export $flow_one=\\"\\$flow_value_$flow_one\\""; done
    exec $flow_setsid sh -c 'sh -c "$0"; echo $? >"$1"; kill -s KILL "$2"' "$1" "$flow_scratch/code" "$flow_timer"
  ) </dev/null >"$flow_scratch/output" 2>&1 &
  flow_job=$!
  wait "$flow_timer" 2>/dev/null
  flow_timer=
  stop
  flow_output=$(tr -d '\\r\\000' <"$flow_scratch/output" | LC_ALL=C sed "s/$(printf '\\033')\\[[0-9;?]*[A-Za-z]//g"; echo .)
  flow_output=\${flow_output%.}
  [ -s "$flow_scratch/code" ] || fail "The command did not end within $flow_seconds s." "$flow_output"
  read -r flow_exit <"$flow_scratch/code"
  [ "$flow_exit" = "$flow_code" ] ||
    fail "The command exited with code $flow_exit, where $flow_code was expected." "$flow_output"
  case $flow_output in
    *"$flow_contains"*) printf 'ok   %s\\n' "$flow_title" ;;
    *) fail "The command did not print \\"$flow_contains\\"." "$flow_output" ;;
  esac
  flow_passed=$((flow_passed + 1))
}

finish() {
  [ "$flow_skipped" = 0 ] && flow_verdict=PASS || flow_verdict=PARTIAL
  printf '%s: %s\\n' "$flow_verdict" "$flow_name"
  [ "$flow_passed" != 0 ] || exit 2
}`;

export const FUNCTIONS = {
  give: `give() {
  flow_given="$flow_given $1"
  eval "flow_value_$1=\\$2"
}`,

  folder: `folder() {
  case $1 in
    /*) flow_cwd=$1 ;;
    *) flow_cwd=$flow_cwd/$1 ;;
  esac
}`,

  exit_code: 'exit_code() { flow_code=$1; }',
  contains: 'contains() { flow_contains=$1; }',
  seconds: 'seconds() { flow_seconds=$1; }',

  missing: `missing() {
  echo "The flow needs the environment variable $1, which is not set." >&2
  exit 2
}`,

  skip: `skip() {
  printf 'skip %s (%s)\\n' "$flow_title" "$1"
  flow_skipped=$((flow_skipped + 1))
}`,

  installed: `installed() (
  case $1 in */*) [ -f "$1" ] && [ -x "$1" ]; exit ;; esac
  set -f
  IFS=:
  for flow_one in $PATH; do [ -f "\${flow_one:-.}/$1" ] && [ -x "\${flow_one:-.}/$1" ] && exit; done
)`,
};

/** The filter that keeps these variables' values out of a failure. */
export function maskFunction(secrets: string[]): string {
  if (secrets.length === 0) return 'mask() { cat; }';
  return `mask() {
  awk '{ text = text $0 "\\n" } END {
    split("${secrets.join(' ')}", names)
    for (each in names) {
      secret = ENVIRON[names[each]]
      for (done = ""; secret != "" && (at = index(text, secret)); text = substr(text, at + length(secret)))
        done = done substr(text, 1, at - 1) "***"
      text = done text
    }
    printf "%s", text
  }'
}`;
}
