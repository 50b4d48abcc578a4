#!/bin/sh
# `make image`: turns a Raspberry Pi OS Lite image into one that boots to the exhibit, with sdm.
#
#   image.sh IMAGE [SDM OPTIONS]   writes nimatron.img
#   image.sh --script              prints the script that sdm runs inside the image
set -eu
project=$(cd "$(dirname "$0")/.." && pwd)
log=nimatron.img.log
finished="Nimatron is in the image."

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
        kiosk hardware tools/pi.sh tools/packages.txt Makefile README.md LICENSE \
        pyproject.toml constraints.txt | base64
    echo 'END'
    echo 'sh tools/pi.sh install'
    echo "echo '$finished'"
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

# sdm switches SSH on unless its plugin sshd is named, here or in a list of plugins (@FILE).
no_ssh='--plugin sshd:enablesvc=no'
for word in "$@"; do
    case $word in
        sshd* | --plugin=sshd*) no_ssh= ;;
        @* | --plugin=@*) if grep -qs '^[[:space:]]*sshd' -- "${word#*@}"; then no_ssh=; fi ;;
    esac
done

# sdm does not quote paths, so it works in a folder whose name has no space.
work=$(mktemp --directory /var/tmp/nimatron.XXXXXX)
trap 'rm -f "$work/card.img" "$work/install-nimatron" "$work/failed" nimatron.img.part; rmdir "$work"' EXIT
trap 'exit 1' HUP INT TERM
case $from in
    *.xz) xz --decompress --stdout -- "$from" > "$work/card.img" ;;
    *) cp -- "$from" "$work/card.img" ;;
esac
print_script > "$work/install-nimatron"
# By default, sdm would keep the script's messages inside the image.
# shellcheck disable=SC2086  # no_ssh is two words, or none
{
    sdm --customize --batch --extend --xmb 2048 --regen-ssh-host-keys --nowait-timesync --restart \
        --plugin 'disables:piwiz|cloudinit' $no_ssh \
        --plugin "runscript:script=$work/install-nimatron|stdout=/dev/stdout|stderr=/dev/stderr" \
        "$@" "$work/card.img" 2>&1 || touch "$work/failed"
} | tee "$log"
if [ -e "$work/failed" ] || ! grep -q "$finished" "$log"; then
    refuse "No image was made. The reason is near the end of $PWD/$log."
fi
# nimatron.img appears only when it is complete.
mv "$work/card.img" nimatron.img.part
mv nimatron.img.part nimatron.img
echo "Wrote nimatron.img. Write it to a card with Raspberry Pi Imager." >&2
