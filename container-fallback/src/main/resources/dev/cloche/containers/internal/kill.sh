# Kills each process that has $1 in its environment, with its group. A second pass finds late forks.
for _ in 1 2; do
  for file in $(grep -l "$1" /proc/[0-9]*/environ 2>/dev/null); do
    process=${file#/proc/}
    process=${process%/environ}
    kill -9 "-$process" 2>/dev/null
    kill -9 "$process" 2>/dev/null
  done
done
exit 0
