# Prints 1 if the address $1 accepts a connection on the port $2 within a second, and 0 if it does not.
if command -v bash >/dev/null; then
  # The second is counted from within, so that a slow start is not taken for a closed network.
  # shellcheck disable=SC2016 # The inner shell expands them.
  bash -c '{ sleep 1; kill $$; } & exec 3<>"/dev/tcp/$0/$1"' "$1" "$2"
elif command -v nc >/dev/null; then
  nc -w 1 "$1" "$2" </dev/null
else
  exit 1
fi >/dev/null 2>&1
case $? in
  0) echo 1 ;;
  1 | 143) echo 0 ;;
esac
