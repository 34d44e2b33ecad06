# shellcheck shell=bash disable=SC1083,SC2016,SC2030,SC2031,SC2034,SC2086,SC2125,SC2141,SC2154,SC2194,SC2254
# A handler that starts node itself reads this file when node is not on PATH. Its `node` then leads back here.
case $0 in
  *.sh) ;;
  *)
    node() { script=${1%.cjs}.sh && shift && exec bash "$script" "$@"; }
    return
    ;;
esac
# To another shell the rest is a syntax error, whose exit code would block every command.
[ -n "$BASH_VERSION" ] || exec bash "$0" "$@"

# Starting node takes many times as long as this script. So this script passes a command that it fully understands
# and knows to be harmless, and node judges any other.
guard=${0%.sh}.cjs
command='' newline=$'\n'
not_plain='*[!-A-Za-z0-9_./:=@,+]*'

# Sets $payload to the input, and $command to its shell command. Fails if that is long or unusual.
read_command() {
  # The builtin spares a process, but is slow on long input.
  IFS= read -r -d '' -n 2048 payload && payload=$payload$(PATH=$PATH:/usr/bin:/bin cat)
  field='"command" *: *"(([^"\]|\\.)*)"'
  [ ${#payload} -le 8192 ] && [[ $payload =~ $field ]] || return 1
  command=${BASH_REMATCH[1]}
  case $command in *\\[u/r]*) return 1 ;; esac
  # shellcheck disable=SC2059
  printf -v command -- "${command//\%/%%}\n"
  current='$(git branch --show-current)'
  case $command in *"$current"*) command=${command/"origin $current"/origin HEAD} command=${command/origin \""$current"\"/origin HEAD} ;; esac
  case $payload in *'"PowerShell"'*) return 1 ;; *"\"cwd\":\"$PWD\""*) ;; *) is_elsewhere=1 ;; esac
}

# Sets $text to $1 without quotes and backslashes. In bash 3.2, to replace a [set] takes seconds on a long text.
remove_quoting() {
  local IFS=\\\'\"\`
  set -f
  printf -v text %s $1 ' '
}

# include ./front-split.sh

# include ./front-check.sh
