# The guard supplies $question and is_at_risk, for a call that cannot be judged. If needs_git succeeds, ask_git runs
# while node starts, which spares node from starting git itself. It calls ask_ahead for each question.

# ask_ahead ARGUMENT...: prints the question on one line, then the answer of git, then two NULs.
ask_ahead() {
  printf '%s\n' "$*"
  git "$@" </dev/null
  printf '\0\0'
} 2>/dev/null

# For a subshell. A guard leaves the threads of V8 idle, and each takes time to start.
start_cached() { exec node --v8-pool-size=1 -e '@START_CACHED@' -- "$guard" "$@" <<<"$payload"; }

# cannot_judge CAUSE STATUS: blocks a call that is at risk, and leaves any other with STATUS.
cannot_judge() {
  if is_at_risk; then
    printf '%s\n' "Blocked: @NAME@ cannot tell whether $question, because $1." >&2
    echo 'Do not work around it: tell the user, who can repair the hook or run the command.' >&2
    exit 2
  fi
  printf '%s\n' "@NAME@ cannot check commands, because $1." >&2
  exit "$2"
}

run_guard() {
  # Git Bash may rewrite an argument that is code.
  case $OSTYPE in
    msys* | cygwin*) node "$guard" "$@" <<<"$payload" ;;
    *) if needs_git; then ask_git | start_cached "$@" --git-answers 3<&0; else (start_cached "$@"); fi ;;
  esac
  status=$?
  case $status in 0 | 2) exit "$status" ;; esac
  cannot_judge "node exited with status $status" 1
}

case " $* " in
  *' --check '*) ;;
  *)
    set -f
    LC_ALL=C
    is_harmless && [ -f "$guard" ] && exit 0
    [ -f "$guard" ] || cannot_judge "$guard is missing" 1
    set +f
    unset IFS
    ;;
esac

if command -v node >/dev/null; then run_guard "$@"; fi

# Bash reads a script as it goes, so the rest costs nothing when node is on PATH.
# include ../runtime/find-node.sh

find_node && run_guard "$@"
case " $* " in *' --check '*) fail_without_node ;; esac

rough_check='
# include ./rough-check.awk
# include ../@NAME@/rough-check.awk
'
PATH=$PATH:/usr/bin:/bin
export git_config options
git_config=$(git config --get-regexp '^(alias\..*|remote\..*\.(push|mirror)|remote\.pushdefault|push\.default|branch\..*\.merge)$' 2>/dev/null)
case " $* " in
  *' --branches='*)
    git_config="$git_config${newline}HEAD $(git symbolic-ref --quiet --short HEAD 2>/dev/null)"
    git_config="$git_config${newline}previous $(git rev-parse --abbrev-ref '@{-1}' 2>/dev/null)"
    git_config="$git_config$newline$(git for-each-ref --format='%(refname) exists' refs/heads 2>/dev/null)"
    ;;
esac
options=$(printf '%s\n' "$@")
reason=$(LC_ALL=C awk "$rough_check" <<<"$payload")
case $? in
  0) tell_once 'only checks roughly' ;;
  10)
    printf '%s\n' "$reason" 'Only a rough check was possible, because node is not on PATH.' >&2
    exit 2
    ;;
  *) cannot_judge 'node is not on PATH' 0 ;;
esac
