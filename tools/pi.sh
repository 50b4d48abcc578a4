#!/bin/sh
# `make install` and `make uninstall`: the packages and the venv. `nimatron install` does the rest.
set -eu
umask 022

venv=/opt/nimatron
packages=$(sed 's/#.*//' "$(dirname "$0")/packages.txt")

refuse() {
    echo "$1" >&2
    exit 1
}

# One that is running, or one that will start at the next boot, as in an image.
has_desktop() {
    [ "$(systemctl is-active display-manager 2> /dev/null)" = active ] || {
        [ -e /etc/systemd/system/display-manager.service ] &&
            [ "$(systemctl get-default)" = graphical.target ]
    }
}

install() {
    command -v apt-get > /dev/null || refuse "This installs on Raspberry Pi OS. To play here: make run"
    [ "$(getconf LONG_BIT)" = 64 ] || refuse "This system is 32-bit. Write Raspberry Pi OS Lite (64-bit) to the card with Raspberry Pi Imager, and install there."
    if has_desktop; then
        refuse "A desktop has the screen, so the exhibit cannot use it. Run 'sudo systemctl set-default multi-user.target', reboot, and install again. Or use Raspberry Pi OS Lite (64-bit)."
    fi
    apt-get update
    apt-cache show python3-lgpio > /dev/null 2>&1 ||
        refuse "apt has no python3-lgpio. Is this Raspberry Pi OS, Bookworm or later, and online?"
    # shellcheck disable=SC2086  # a word for each package
    DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends $packages
    /usr/bin/python3 -m venv --system-site-packages "$venv"
    "$venv/bin/pip" install --quiet --no-cache-dir --prefer-binary \
        --constraint "$(dirname "$0")/../constraints.txt" "$(dirname "$0")/.."
    "$venv/bin/nimatron" install
}

uninstall() {
    if [ -x "$venv/bin/nimatron" ]; then
        "$venv/bin/nimatron" uninstall
    else
        echo "There is no Nimatron in $venv." >&2
    fi
    rm -rf "$venv"
}

case ${1-} in
    install | uninstall) ;;
    *) refuse "Usage: $0 install|uninstall" ;;
esac
[ "$(id -u)" = 0 ] || refuse "This needs root: sudo make $1"
if grep -qs '^overlayroot / ' /proc/mounts; then
    refuse "The card is protected. First run 'nimatron protect --off', and reboot."
fi
"$1"
