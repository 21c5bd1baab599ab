# Unpacks the $1 bytes of a tar archive at the root.
head -c "$1" | tar -x -m -C /
