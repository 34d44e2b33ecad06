# shellcheck shell=sh disable=SC2086,SC2141
# Starting node takes ten times as long as this script, so node sees only the commands that may run git.
guard=${0%.sh}.cjs
case " $* " in *' --check '*) exec node "$guard" --check ;; esac

set -f
LC_ALL=C
payload=$(PATH=$PATH:/usr/bin:/bin cat)

# Sets $text to the command without its quotes and backslashes, so that g"i"t reads as git.
read_command() {
  text='' place=outside IFS='"'
  if [ ${#payload} -gt 16384 ]; then
    # Too long to walk in a shell loop: take everything from the command on.
    case $payload in *'"command"'*) text=${payload#*'"command"'} ;; esac
  else
    for piece in $payload; do
      case $place,$piece in
        outside,command) place=key ;;
        key,*:*) place=value ;;
        value,*\\) text=$text$piece ;;
        value,*) text=$text$piece place=outside ;;
        *) place=outside ;;
      esac
    done
  fi
  case $text in '' | *\\u00[2-7]* | *\$\'*\\*) is_encoded=true ;; *) is_encoded=false ;; esac
  text=${text:-$payload}
  IFS=\\\'\"\`
  set -- $text
  IFS=
  text="$*"
}

# A backslash and a line break inside a word leave an n behind.
mentions_git() {
  case $text in *[Gg][Ii][Tt]* | *gnit* | *gint* | *gnint*) return 0 ;; esac
  return 1
}

mentions_push() {
  case $text in *[Pp][Uu][Ss][Hh]*) return 0 ;; esac
  return 1
}

may_run_git() {
  if $is_encoded || mentions_git; then return 0; fi
  # An expansion may spell the program's name.
  case $text in *[\$\{]*) mentions_push ;; *) return 1 ;; esac
}

# cannot_judge CAUSE STATUS: blocks what may be a push, and leaves the rest with STATUS.
cannot_judge() {
  if mentions_git && mentions_push; then
    printf '%s\n' "Blocked: block-force-push cannot tell whether this is a force push, because $1." \
      'Do not work around it: tell the user, who can repair the hook or run the command.' >&2
    exit 2
  fi
  printf '%s\n' "block-force-push cannot check commands, because $1." >&2
  exit "$2"
}

read_command
[ -f "$guard" ] || cannot_judge "$guard is missing" 1
may_run_git || exit 0
command -v node >/dev/null || cannot_judge 'node is not on PATH' 0

printf '%s' "$payload" | node "$guard" "$@"
code=$?
case $code in 0 | 2) exit "$code" ;; esac
cannot_judge "node exited with status $code" 1
