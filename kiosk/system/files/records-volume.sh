#!/bin/sh
# Written by `nimatron protect`. Runs at each boot, before the exhibit.
# Under the read-only overlay, it puts the exhibit's folder on a volume that lasts.
# Without the overlay, it moves the folder back. After a power cut, it starts again.
set -eu
volume=@volume@
state=@state@

mount_volume() {
    e2fsck -p "$volume" || e2fsck -y "$volume" || [ $? -lt 4 ]  # 1 to 3 mean "repaired"
    mount -o loop,noatime "$volume" "$1"
}

if [ "$(findmnt --noheadings --output FSTYPE /)" = overlay ]; then
    # If this fails, the exhibit must report that it cannot save, and not save to memory.
    trap 'mount --bind --read-only "$state/nimatron" "$state/nimatron"' EXIT
    mkdir -p "$state/nimatron"
    chown @user@: "$state/nimatron"
    if [ ! -e "$volume" ]; then
        # Every block is written now, so that the boot partition's tables never change later.
        dd if=/dev/zero of="$volume.new" bs=1M count=@mb@ status=none
        mke2fs -q -t ext4 -b 4096 -N 1024 -m 0 -E nodiscard -d "$state" "$volume.new"
        sync
        mv "$volume.new" "$volume"
        sync
    fi
    mount_volume "$state"
    trap - EXIT
elif [ -e "$volume" ]; then
    mounted=$(mktemp --directory --tmpdir=/run)
    mount_volume "$mounted"
    rm -rf "$state.new"
    cp -a "$mounted" "$state.new"
    umount "$mounted"
    rmdir --ignore-fail-on-non-empty "$mounted" "$state.new/lost+found" || true
    sync
    if [ -e "$state" ]; then
        rm -rf "$state.old"
        mv "$state" "$state.old"
    fi
    mv "$state.new" "$state"
    sync
    rm "$volume"
    sync
fi
