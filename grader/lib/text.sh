# shellcheck shell=bash
# Reading a file of a student's. Needs files.sh, for the limit.

# as_text FILE: prints it as UTF-8 with LF line ends and no BOM, however an editor saved it.
as_text() {
  local LC_ALL=C encoding='' start='' tidy='1s/^\xef\xbb\xbf//; s/\r*$//; s/\r/\n/g'
  # The first two bytes, or just one if a NUL follows it.
  IFS= read -rd '' -n 2 start <"$1" || start=''
  case $start in
    $'\xff\xfe' | $'\xfe\xff') encoding=UTF-16 ;;
    [\ -~]) encoding=UTF-16LE ;;
    *) iconv -f UTF-8 -t UTF-8 "$1" &>/dev/null || encoding=CP1252 ;;
  esac
  if [[ -z $encoding ]]; then
    LC_ALL=C sed "$tidy" <"$1"
  else
    { iconv -c -f "$encoding" -t UTF-8 "$1" 2>/dev/null || true; } | LC_ALL=C sed "$tidy"
  fi
}

# file_state PATH: prints missing, unreadable, huge or usable.
file_state() {
  if [[ ! -e $1 ]]; then
    echo missing
  elif [[ ! -f $1 || ! -r $1 ]]; then
    echo unreadable
  elif (($(stat -Lc %s "$1") > FILE_BYTES)); then
    echo huge
  else
    echo usable
  fi
}
