# Runs the command in the arguments after the first, which says whether there is standard input.
# The client never passes the end of input on, so it comes in base64 and ends with an empty line.
has_input=$1
shift
if [ "$1" = sh ] && command -v bash >/dev/null; then
  shift
  set -- bash "$@"
fi
if [ "$has_input" = true ]; then
  { { sed '/^$/q' | base64 -d; } <&3 2>/dev/null & } 3<&0 | "$@"
else
  "$@" </dev/null
fi
# Not the last command, so that this shell stays for kill.sh to find its group by.
exit $?
