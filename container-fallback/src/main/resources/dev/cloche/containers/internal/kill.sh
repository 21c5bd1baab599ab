# Kills each process that has $1 in its environment, with its group, and the interpreter of the task
# whose folder is $2. A second pass finds late forks.
{
  if read -r interpreter <"$2/interpreter"; then kill -9 "-$interpreter"; fi
  for _ in 1 2; do
    for file in $(grep -l "$1" /proc/[0-9]*/environ); do
      process=${file#/proc/}
      process=${process%/environ}
      kill -9 "-$process"
      kill -9 "$process"
    done
  done
  rm -f "$2/input" "$2/close" "$2/resize"
  # Whoever follows a kept process is told.
  if ls "$2"/stdout.* >/dev/null && [ ! -e "$2/status" ]; then
    touch "$2/out/stopped"
    echo 1 >"$2/status"
  fi
} 2>/dev/null
exit 0
