# A container's first process. It runs as another user than the guest, which so cannot disturb it.
# It ends after $1 seconds, or when the JVM that holds its standard input does.
exec 3<&0
trap 'exit 0' TERM
(read -r _ <&3; kill -TERM 1) &
(sleep "$1"; kill -TERM 1) &
wait
