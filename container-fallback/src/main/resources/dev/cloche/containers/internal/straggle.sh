# Stays for up to two seconds while another process has this one's output, since Podman cuts it at the exit.
is_shared() {
  for process in /proc/[0-9]*; do
    # shellcheck disable=SC3013 # Every shell has -ef.
    if [ "$process" != "/proc/$$" ] && [ "$process/fd/1" -ef "/proc/$$/fd/1" ]; then return 0; fi
  done
  return 1
}
waits=0
while [ $((waits += 1)) -le 40 ] && is_shared; do sleep 0.05 2>/dev/null; done
