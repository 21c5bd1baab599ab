# Writes a task's outcome, from the folder $1, as a tar archive. If $2 is true the container was the
# task's own: its files follow, and standard error gets its peak memory and how many disks are full.
cd / || exit
if [ "$2" != true ]; then
  {
    tar -c "${1#/}/out"
    if read -r channel <"$1/channel"; then kill -9 "-$channel"; fi
    if [ -e "$1/status" ]; then rm -f "$1/channel" "$1/resize"; else rm -rf "$1"; fi
  } 2>/dev/null
  exit 0
fi
kill -9 -1 2>/dev/null
{ read -r peak </sys/fs/cgroup/memory.peak || read -r peak </sys/fs/cgroup/memory/memory.max_usage_in_bytes; } 2>/dev/null
# A disk is full if it has no blocks, or no more files. gVisor does not count files.
echo "${peak:-0} $(stat -f -c '%a %d %c' /work /tmp | grep -cE '^0 | 0 [1-9]')" >&2
{
  chmod -R u+rX /work
  [ -d "$1/out" ] || mkdir -p "$1/out"
  tar -c "${1#/}/out" work
} 2>/dev/null
exit 0
