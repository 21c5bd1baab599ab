# One operation, $1, on the absolute path $2. Status 44 means that there is no such file.
operation=$1 path=$2
refuse() {
  echo "$1" >&2
  exit "${2:-1}"
}

# A write that fails leaves the old file as it was: it goes to one beside it, named by $3, of $4 bytes.
case $operation in
  write | receive | commit | unpack | discard)
    [ ! -d "$path" ] && [ "${path%/}" = "$path" ] || refuse "it is a folder"
    [ ! -L "$path" ] || path=$(readlink -f "$path" || echo "$path")
    partial=${path%/*}/.cloche-$3
    ;;
  make) ;;
  *) [ -e "$path" ] || [ -L "$path" ] || refuse "there is no such file." 44 ;;
esac

give_up() {
  rm -f "$partial"
  refuse "$1"
}

check_whole() { [ "$(stat -c %s "$partial")" = "$1" ] || give_up "the disk is full"; }

commit() {
  check_whole "$1"
  [ ! -f "$path" ] || chmod "$(stat -L -c %a "$path")" "$partial"
  mv -f "$partial" "$path"
}

# Of a mount, rm and mv would take all the contents before they failed.
check_not_mount() {
  [ -L "$path" ] || [ "$(stat -c %d "$path")" = "$(stat -L -c %d "$(dirname "$path")")" ] ||
    refuse "only what is in it can be $1"
}

case $operation in
  read)
    [ -f "$path" ] || refuse "it is not a regular file"
    cat "$path"
    ;;
  write)
    mkdir -p "${path%/*}/" && head -c "$4" >"$partial" || give_up ""
    commit "$4"
    ;;
  receive) mkdir -p "${path%/*}/" && sed '/^$/q' | base64 -d >"$partial" ;;
  commit) commit "$4" ;;
  discard) rm -f "$partial" ;;
  unpack)
    check_whole "$4"
    folder=$5
    set -- -f "$partial"
    if gzip -t <"$partial" 2>/dev/null; then set -- "$@" -z; fi
    tar -t "$@" >/dev/null && mkdir -p "$folder" || give_up ""
    # The folder itself may be another user's, whose mode and times cannot be set.
    if tar --version 2>/dev/null | grep -q GNU; then set -- --anchored --no-recursion --exclude=. --recursion "$@"; fi
    tar -x -m -o "$@" -C "$folder" || give_up ""
    rm -f "$partial"
    ;;
  pack)
    [ -d "$path" ] || refuse "it is not a folder"
    tar -c -z -C "$path" .
    ;;
  list)
    [ -d "$path" ] || refuse "it is not a folder"
    # No name has a slash, so one ends each entry.
    cd "$path" && find . -mindepth 1 -maxdepth 1 -exec stat -c '%f %s %n/' {} +
    ;;
  make) mkdir -p "$path" ;;
  move)
    check_not_mount moved
    [ ! -d "$3" ] || refuse "there is a folder at its new path"
    mkdir -p "$(dirname "$3")" && mv -f "$path" "$3"
    ;;
  delete)
    check_not_mount deleted
    rm -rf "$path"
    ;;
esac
