# One operation, $1, on the absolute path $2. Status 44 means that there is no such file.
# $3 is how many bytes to read or write. The output of a success ends with $4.
ending=$4
refuse() {
  echo "$1" >&2
  exit 1
}

[ "$1" = write ] || [ -e "$2" ] || [ -L "$2" ] || exit 44
case $1 in
  read)
    [ -f "$2" ] || refuse "it is not a regular file"
    head -c "$3" "$2"
    ;;
  write)
    # A write that fails leaves the old file as it was.
    [ ! -d "$2" ] && [ "${2%/}" = "$2" ] || refuse "it is a folder"
    [ ! -L "$2" ] || set -- "$1" "$(readlink -f "$2" || echo "$2")" "$3"
    partial=${2%/*}/.cloche-$$
    trap 'rm -f "$partial"' EXIT
    mkdir -p "${2%/*}/" && head -c "$3" >"$partial" || exit
    [ "$(stat -c %s "$partial")" = "$3" ] || refuse "the disk is full"
    [ ! -f "$2" ] || chmod "$(stat -L -c %a "$2")" "$partial"
    mv -f "$partial" "$2"
    ;;
  list)
    [ -d "$2" ] || refuse "it is not a folder"
    # No name has a slash, so one ends each entry.
    cd "$2" && find . -mindepth 1 -maxdepth 1 -exec stat -c '%f %s %n/' {} +
    ;;
  delete)
    # Of a mount, rm would delete all the contents before it failed.
    [ -L "$2" ] || [ "$(stat -c %d "$2")" = "$(stat -L -c %d "$(dirname "$2")")" ] ||
      refuse "only what is in it can be deleted"
    rm -rf "$2"
    ;;
esac && printf %s "$ending"
