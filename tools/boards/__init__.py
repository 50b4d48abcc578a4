"""`make test-pi`: the exhibit on QEMU's Pi 3 and Pi 4, with the Broadcom drivers."""
