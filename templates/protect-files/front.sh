# include ../guard/front-start.sh

question='this changes a protected file'
# This script knows only the default paths. With others, node sees every command that writes.
case " $* " in *' --paths='*) has_own_paths=1 ;; *) has_own_paths='' ;; esac

# Whether the text may name a file that is protected by default. Some file systems ignore case.
looks_protected() {
  shopt -s nocasematch
  case "$1 " in
    *.env[!a-z]* | *.git[!a-z]* | *id_[rde][scd][a2sd]* | *[-.]lock* | *shrinkwrap* | *.sum* | *.resolved* | *pylock*) found=0 ;;
    *.pem* | *.key[!a-z]* | *.p12* | *.pfx* | *.ppk* | *.jks*) found=0 ;;
    *) found=1 ;;
  esac
  shopt -u nocasematch
  return $found
}

# Whether the path is plain, has no protected name, and leads through no link.
can_write() {
  [ -z "$has_own_paths" ] || return 1
  case $1 in .env.example | .env.sample | .env.template) ;; *) ! looks_protected "$1" || return 1 ;; esac
  case $1 in '' | $not_plain | *[!.]/..*) return 1 ;; /*) ;; *) needs_place=1 ;; esac
  path=$1
  while [ "$path" != /tmp ]; do
    [ ! -L "$path" ] || return 1
    case $path in */*) path=${path%/*} ;; *) break ;; esac
  done
}

# check_files PROGRAM WORD...
check_files() {
  program=$1 folder='' mentions=0
  shift
  case $program in cp | mv) [ $# -lt 2 ] || [ ! -d "${!#}" ] || folder=${!#} ;; esac
  for word; do
    case $word in
      -*[!rRfpva]* | -) return 1 ;;
      -*) ;;
      "$folder") ((++mentions == 1)) && can_write "$word" || return 1 ;;
      *\**) [ $program != git ] && check_glob "$word" || return 1 ;;
      *) check_file "$word" || return 1 ;;
    esac
  done
}

check_glob() {
  case ${1//\*/} in $not_plain) return 1 ;; esac
  needs_place=1
  set +f
  set -- "$1" $1
  set -f
  [ "$1" != "$2" ] || [ -e "$1" ] || return 0
  shift
  [ $# -le 20 ] || return 1
  for match; do check_file "$match" || return 1; done
}

# A folder would have to be searched, unless it is a generated one that rm deletes.
check_file() {
  can_write "$1" || return 1
  [ -z "$folder" ] || { can_write "$folder/${1##*/}" && [ ! -d "$folder/${1##*/}" ]; } || return 1
  case $program/${1#./}/ in
    *..*) [ ! -d "$1" ] ;;
    rm/node_modules/* | rm/dist/* | rm/build/* | rm/target/* | rm/coverage/* | rm/.next/* | rm/.venv/*) ;;
    *) [ ! -d "$1" ] ;;
  esac
}

check_sed() {
  has_option iI in "$@" || return 0
  while case $1 in -i | -i.bak | -E) ;; *) false ;; esac do shift; done
  case $1 in -* | *[?{]*) return 1 ;; esac
  shift && check_files sed "$@"
}

check_program() {
  case $1 in
    rm | cp | mv | tee | touch | chmod) check_files "$@" ;;
    find) ! has_word "$*" -delete ;;
    sed) shift && check_sed "$@" ;;
    perl | ruby | awk | gawk | yq) ! has_option i in "$@" ;;
    curl | wget | sort) words="$* " && ! has_option oO out ${words/ -o \/dev\/null / } ;;
    unlink | rimraf | trash | trash-put | del | erase | rd | shred | install | scp | ln | rsync | sponge) return 1 ;;
    dos2unix | unix2dos | truncate | ed | ex | vi | vim | nvim | nano | chown | gsed | sd | dd | patch) return 1 ;;
    tar) case $2 in *[?{x]*) false ;; [ct]* | -[ct]*) ! has_option x ex "$@" ;; *) false ;; esac ;;
    gzip | bzip2 | xz | ssh-keygen | openssl) return 1 ;;
  esac
}

check_git() {
  case $1 in
    rm) [ "$2" = --cached ] || { shift && check_files git "$@"; } ;;
    mv) check_files "$@" ;;
    clean) [ "$2" = -n ] ;;
    apply) return 1 ;;
    stash) case $2 in pop | apply | list | show | drop) ;; *) ! has_option a al "$@" ;; esac ;;
    checkout | restore)
      if [ "$1 $2" = 'checkout -b' ] && [ $# -le 3 ]; then ! has_word "$*" && return; fi
      shift
      for word; do can_write "$word" || return 1; done
      ;;
  esac
}

check_whole() {
  if [ -n "$needs_place" ]; then cd -P . && ! looks_protected "$PWD" || return 1; fi
  [ -n "$is_complex" ] || return 0
  remove_quoting "$command"
  [ -z "$has_own_paths" ] && ! looks_protected "$text"
}

needs_git() { false; }

is_at_risk() {
  field='"(file|notebook)_path" *: *"([^"]*)"'
  if [[ ${payload:0:8192} =~ $field ]]; then looks_protected "${BASH_REMATCH[2]}"; else looks_protected "${command:-$payload}"; fi
}

# include ../guard/front-end.sh
