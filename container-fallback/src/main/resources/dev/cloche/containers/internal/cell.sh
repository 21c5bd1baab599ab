# Has the interpreter whose folder is $2 run the cell whose folder is $1. The other arguments start it.
cell=$1 home=$2
shift 2

# The lock leads to its holder, so that it dangles if that is killed.
until ln -sn "/proc/$$/fd" "$home.lock" 2>/dev/null; do
  if [ -e "$home.lock" ]; then sleep 0.05; else rm -f "$home.lock"; fi
done

is_new=false
if ! { read -r pid <"$home/pid" && kill -0 "$pid"; } 2>/dev/null; then
  is_new=true
  rm -rf "$home"
  mkdir "$home" && cp -R "$cell"/* "$home" && mkfifo "$home/cells" "$home/endings" || exit
fi
# A pipe that is opened both ways never blocks its opener.
exec 8<>"$home/cells" 9<>"$home/endings"
if $is_new; then
  CLOCHE_TASK='' setsid /bin/sh -c '"$@" "$0"; status=$?; rm "$0/pid"; echo "$status gone" >&9' "$home" "$@" \
    </dev/null >/dev/null 2>&1 &
  pid=$!
  echo "$pid" >"$home/pid"
fi
echo "$pid" >"$cell/interpreter"

exec 3<>"$cell/stdout" 4<"$cell/stdout" 5<>"$cell/stderr" 6<"$cell/stderr" 7<&0
cat <&4 3>&- 5>&- &
cat <&6 >&2 3>&- 5>&- &
(exec >/dev/null 2>&1 3>&- 5>&- && cat <&7 >"$cell/stdin") &
feeder=$!

echo "$cell" >&8
while read -r status name <&9 && [ "$name" != "$cell" ] && [ "$name" != gone ]; do :; done
kill "$feeder" 2>/dev/null
rm -f "$home.lock"
exit "$status"
