# A pod's first process. It has the guest's user, but the kernel drops the signals for which it has no
# handler. If $1 is true, it ends when the JVM that holds its standard input does. Waiting for a child
# also reaps the orphans.
exec >/dev/null 2>&1
if [ "$1" = true ]; then
  until cat; do :; done
else
  while :; do sleep 86400; done
fi
