# Writes a task's outcome, from the folder $1, as a tar archive. If $2 is true the container was the
# task's own: its files follow, and standard error gets its peak memory and what is left of its disks.
cd / || exit
if [ "$2" != true ]; then
  tar -c "${1#/}/out" 2>/dev/null
  rm -rf "$1"
  exit 0
fi
kill -9 -1 2>/dev/null
peak=$(cat /sys/fs/cgroup/memory.peak /sys/fs/cgroup/memory/memory.max_usage_in_bytes 2>/dev/null)
echo "${peak:-0} $(stat -f -c '%a %d' /work) $(stat -f -c '%a %d' /tmp)" >&2
exec 2>/dev/null
chmod -R u+rX /work
mkdir -p "$1/out"
tar -c "${1#/}/out" work
exit 0
