# include ../guard/front-start.sh

question='this is a force push'
has_push=''
case " $* " in *' --branches='*) has_branches=1 ;; *) has_branches='' ;; esac

can_write() { :; }

check_program() { :; }

# A plain push names only remotes and branches.
check_git() {
  [ "$1" = push ] || return 0
  has_push=1 needs_place=1
  for word; do
    case $word in
      -u | -q | -v | --set-upstream | --tags | --follow-tags | --no-verify | --dry-run) ;;
      $not_plain | [!A-Za-z0-9]*) return 1 ;;
    esac
  done
}

check_whole() {
  [ -z "$is_complex" ] || ! is_at_risk || return 1
  case $command in
    *push*)
      # What looks harmful is blocked if it does not parse.
      looks_harmful='[+:][^ ]|-[a-z0-9]*[fd]|--m|--pru|force|mirror'
      if [[ $command =~ $looks_harmful ]]; then [ -z "$("$BASH" -n -c -- "$command" 2>&1)" ] || return 1; fi
      ;;
  esac
  [ -n "$has_push" ] || return 0
  git config --get-regexp '^remote\..*\.(push|mirror)$' >/dev/null 2>&1
  [ $? -eq 1 ]
}

# With all branches guarded, a forcing option settles it.
needs_git() {
  case $command in *git*push*) command -v git >/dev/null || return 1 ;; *) return 1 ;; esac
  case $command in *\ -f* | *\ --force[!-]*) [ -n "$has_branches" ] ;; esac
}

ask_git() {
  ask_ahead config --list --null --show-origin
  [ -z "$has_branches" ] || ask_ahead for-each-ref '--format=%(HEAD) %(refname) %(symref)' -- refs/heads
}

is_at_risk() {
  text=${command:-$payload}
  [ ${#text} -gt 8192 ] || remove_quoting "$text"
  case $text in *[Gg][Ii][Tt]*) ;; *) return 1 ;; esac
  case $text in *[Pp][Uu][Ss][Hh]*) ;; *) return 1 ;; esac
}

# include ../guard/front-end.sh
