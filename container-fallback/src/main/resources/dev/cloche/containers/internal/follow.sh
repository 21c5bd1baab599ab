# Writes what keep.sh keeps in the folder $1 as it comes, and exits as its command did.
folder=$1

# Sets `next` to the oldest of a stream's files after the one numbered $2, if there is one.
find_next() {
  next=
  for file in "$folder/$1".*; do
    number=${file##*.}
    if [ -f "$file" ] && [ "$number" -gt "$2" ] && [ "$number" -lt "${next:-999999999}" ]; then next=$number; fi
  done
}

copy() {
  current=-1
  exec 4</dev/null
  while :; do
    has_ended=false
    if [ -e "$folder/status" ] || [ ! -d "$folder" ]; then has_ended=true; fi
    find_next "$1" "$current"
    cat <&4
    if [ -n "$next" ]; then
      current=$next
      { command exec 4<"$folder/$1.$next"; } 2>/dev/null
    elif $has_ended; then
      return
    else
      sleep 0.1
    fi
  done
}

# Its input ends when its JVM has gone.
exec 3<&0
{ cat <&3 && kill -9 0; } >/dev/null 2>&1 &
copy stderr >&2 &
(copy stdout)
wait $!
read -r status <"$folder/status"
exit "${status:-1}"
