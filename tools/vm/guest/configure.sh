#!/bin/sh
# Runs in the guest's tree: makes Debian look like Raspberry Pi OS Lite where the exhibit can tell.
set -eu

# The guest has no network, so the packages that `make install` asks for are installed here.
apt-get update
apt-get install --yes "$@"
apt-get clean

for group in gpio spi; do groupadd --force --system $group; done
cat > /etc/udev/rules.d/99-pi.rules << END
SUBSYSTEM=="gpio", GROUP="gpio", MODE="0660"
SUBSYSTEM=="spidev", GROUP="spi", MODE="0660"
END
echo virtual_pi > /etc/modules-load.d/virtual-pi.conf
echo 'kernel.printk = 3 4 1 3' > /etc/sysctl.d/98-rpi.conf
echo raspberrypi > /etc/hostname
echo '127.0.0.1 localhost raspberrypi' > /etc/hosts
mkdir -p /boot/firmware
cat > /etc/fstab << END
/dev/vda1 /boot/firmware vfat defaults 0 2
/dev/vda2 / ext4 defaults,noatime 0 1
END

cat > /etc/systemd/system/agent.service << END
[Unit]
DefaultDependencies=no
After=systemd-udev-trigger.service
StartLimitIntervalSec=0
[Service]
ExecStart=/usr/bin/python3 -IS /opt/guest/agent.py
Restart=always
RestartSec=1
[Install]
WantedBy=sysinit.target
END
systemctl enable agent
systemctl mask apt-daily.timer apt-daily-upgrade.timer e2scrub_all.timer e2scrub_reap.service

# In the guest, apt and pip see only local files.
echo 'deb [trusted=yes] file:/srv/debs ./' > /etc/apt/offline.list
printf '[global]\nno-index = true\nfind-links = /srv/share/wheels\n' > /etc/pip.conf

printf '%s\n' virtio_pci virtio_blk ext4 overlay > /etc/initramfs-tools/modules
printf 'MODULES=list\nRESUME=none\n' > /etc/initramfs-tools/conf.d/small
sed -i 's/^update_initramfs=.*/update_initramfs=no/' /etc/initramfs-tools/update-initramfs.conf
mkinitramfs -o /boot/initramfs "$(ls /lib/modules)"
