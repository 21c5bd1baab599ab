# A pod's first process. It has the guest's user, but the kernel drops the signals for which it has no
# handler. If $1 is true, it ends when the JVM that holds its standard input does. Waiting for a child
# also reaps the orphans.
if [ "$1" = true ]; then
  # Its output stays open, since a runtime would take the end of that for the end of the input too.
  until cat >/dev/null 2>&1; do :; done
else
  exec >/dev/null 2>&1
  while :; do sleep 86400; done
fi
