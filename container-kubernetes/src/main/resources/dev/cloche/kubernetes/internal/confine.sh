# Runs a command with at most $1 processes, and files of at most $2 blocks. Kubernetes has no cap on
# a pod's processes, so each pod has a user of its own, and that user's are capped. The cap on a file
# is for the termination log, which is on the node's disk.
# shellcheck disable=SC3045 # The shells differ in their letter for processes.
{ ulimit -u "$1" || ulimit -p "$1"; } 2>/dev/null && ulimit -f "$2" || exit 125
shift 2
exec "$@"
