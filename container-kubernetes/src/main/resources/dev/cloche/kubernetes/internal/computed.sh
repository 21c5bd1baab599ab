# Prints the container's processor time, in microseconds. Under gVisor there may be no control group.
group=/sys/fs/cgroup
if [ -f $group/cpu.stat ]; then
  sed -n 's/^usage_usec //p' $group/cpu.stat
elif [ -f $group/cpuacct/cpuacct.usage ]; then
  echo $(($(cat $group/cpuacct/cpuacct.usage) / 1000))
else
  cat /proc/[0-9]*/stat 2>/dev/null | sed 's/.*) //' | {
    ticks=0
    while read -r _ _ _ _ _ _ _ _ _ _ _ user system children_user children_system _; do
      ticks=$((ticks + user + system + children_user + children_system))
    done
    echo $((ticks * 10000))
  }
fi
