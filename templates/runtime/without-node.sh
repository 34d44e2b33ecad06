# shellcheck shell=sh disable=SC2030,SC2031
# The command of the hook reads this file only when node is not on PATH. It finds Node, or else ends the hook quietly.
# include ./find-node.sh

if ! find_node; then
  # When hookrack tests a hook, a missing Node is a failure every time.
  [ -z "$HOOKRACK_TEST" ] || fail_without_node
  payload=$(PATH=$PATH:/usr/bin:/bin cat)
  case $HOOKS_ENABLED in [Ff][Aa][Ll][Ss][Ee]) exit 0 ;; esac
  # Claude Code shows no message on these events, so it is kept for a later one.
  case $payload in *'"hook_event_name":"Notification"'* | *'"hook_event_name":"StopFailure"'*) exit 0 ;; esac
  tell_once 'is off'
  exit 0
fi
