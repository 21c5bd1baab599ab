# One operation, $1, on the process or the interpreter whose folder is $2.
refuse() {
  echo "$1" >&2
  exit 1
}

case $1 in
  kept) ls "$2"/stdout.* >/dev/null 2>&1 ;;
  send)
    [ -p "$2/input" ] || refuse "the process has ended, is not interactive, or has had its input closed"
    head -c "$3" >"$2/input" || refuse "the process has stopped reading"
    ;;
  close)
    [ -p "$2/close" ] || exit 0
    : >"$2/close"
    while [ -p "$2/input" ]; do sleep 0.01; done
    ;;
  resize)
    [ -p "$2/resize" ] || refuse "the process has ended, or has no terminal"
    echo "$3" 1<>"$2/resize"
    ;;
  reset)
    {
      read -r pid <"$2/pid" || exit 0
      kill -9 "-$pid"
      echo "1 gone" 1<>"$2/endings"
      rm -f "$2/pid"
    } 2>/dev/null
    ;;
  port)
    # Here $2 is a port in hexadecimal, and $3 how many hundredths of a second to wait for it.
    now() { read -r uptime _ </proc/uptime && now=$((${uptime%.*} * 100 + 1${uptime#*.} - 100)); }
    now
    end=$((now + $3))
    until grep -qs ":$2 0*:0000 0A" /proc/net/tcp /proc/net/tcp6; do
      now
      [ "$now" -lt "$end" ] || exit 1
      sleep 0.05
    done
    ;;
esac
