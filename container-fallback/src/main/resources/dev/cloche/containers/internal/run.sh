# Runs a command for the task whose folder is $1, in the directory $2. If $3 is true there is standard
# input, in lines of base64 that end with an empty one. A pipe named `input` in the folder has more.
folder=$1 has_input=$3
cd "$2" 2>/dev/null || {
  echo "The working directory $2 does not exist." >&2
  exit 2
}
shift 3
if [ "$1" = sh ] && command -v bash >/dev/null; then
  shift
  set -- bash "$@"
fi

feed() {
  [ "$has_input" = false ] || sed '/^$/q' | base64 -d
  [ -p "$folder/input" ] || return
  # This writer keeps the input from ending, until someone opens `close`.
  { cat "$folder/close"; rm -f "$folder/input" "$folder/close"; } >"$folder/input" &
  cat "$folder/input"
}

if [ "$has_input" = true ] || [ -p "$folder/input" ]; then
  { feed <&3 2>/dev/null & } 3<&0 | "$@"
else
  "$@" </dev/null
fi
status=$?
if [ -p "$folder/close" ]; then (: <>"$folder/close") 2>/dev/null; fi
exit $status
