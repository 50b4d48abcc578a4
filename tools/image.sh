#!/bin/sh
# `make image`: turns a Raspberry Pi OS Lite image into one that boots to the exhibit, with sdm.
#
#   image.sh IMAGE [SDM OPTIONS]   writes nimatron.img
#   image.sh --script              prints the script that sdm runs inside the image
set -eu
project=$(cd "$(dirname "$0")/.." && pwd)

refuse() {
    echo "$1" >&2
    exit 1
}

# One file that carries the project, because sdm copies only the script into the image.
print_script() {
    echo '#!/bin/sh'
    echo 'set -eu; mkdir -p /usr/local/src/nimatron; cd /usr/local/src/nimatron'
    echo "base64 --decode << 'END' | tar --extract --gzip --no-same-owner"
    tar --create --gzip --exclude=__pycache__ --directory "$project" \
        kiosk hardware tools/pi.sh tools/packages.txt Makefile README.md pyproject.toml | base64
    echo 'END'
    echo 'sh tools/pi.sh install'
}

if [ "${1-}" = --script ]; then
    print_script
    exit
fi
[ -f "${1-}" ] || refuse "Name the 64-bit Raspberry Pi OS Lite image: sudo make image FROM=FILE.img.xz"
command -v sdm > /dev/null || refuse "This needs sdm: https://github.com/gitbls/sdm"
[ "$(id -u)" = 0 ] || refuse "This needs root: sudo make image FROM=$1"
from=$1
shift

# nimatron.img appears only when it is complete.
work=$(mktemp --directory "$PWD/image.XXXXXX")
trap 'rm -f "$work/card.img" "$work/install-nimatron"; rmdir "$work"' EXIT
case $from in
    *.xz) xz --decompress --stdout -- "$from" > "$work/card.img" ;;
    *) cp -- "$from" "$work/card.img" ;;
esac
print_script > "$work/install-nimatron"
sdm --customize --batch --extend --xmb 2048 --regen-ssh-host-keys --nowait-timesync --restart \
    --plugin disables:piwiz --plugin "runscript:script=$work/install-nimatron" \
    "$@" "$work/card.img"
mv "$work/card.img" nimatron.img
echo "Wrote nimatron.img. Write it to a card with Raspberry Pi Imager." >&2
