# Runs a command so that it outlives this connection, for the task whose folder is $1. The latest of
# each stream is kept in numbered files. The file `status` appears at its end.
folder=$1
shift

keep() {
  number=0 size=0
  while dd bs=65536 count=16 >>"$folder/$1.$number" 2>/dev/null; do
    before=$size size=$(stat -c %s "$folder/$1.$number")
    [ "$size" -gt "$before" ] || return
    if [ "$size" -ge 262144 ]; then
      number=$((number + 1)) size=0
      : >"$folder/$1.$number"
      rm -f "$folder/$1.$((number - 3))"
    fi
  done
  cat >/dev/null
}

run() {
  "$@" 4>&-
  echo $? >"$folder/ending"
  # What it has left running may hold its streams open for good.
  { sleep 2 && mv "$folder/ending" "$folder/status"; } >/dev/null 2>&1 4>&- &
}

# shellcheck disable=SC2012 # The names are Cloche's own.
ls -t "${folder%/*}"/*/status 2>/dev/null | tail -n +65 | while read -r old; do rm -rf "${old%/*}"; done
exec 3<&0
{
  { run "$@" <&3 2>&1 >&4 | keep stderr; } 4>&1 | keep stdout
  mv "$folder/ending" "$folder/status"
} >/dev/null 2>&1 &
wait
