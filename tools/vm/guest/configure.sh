#!/bin/sh
# Runs in the guest's tree: makes Debian look like Raspberry Pi OS Lite where the exhibit can tell.
set -eu

mkdir -p /boot/firmware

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

# The firmware's answers. The host puts what it read in config.txt on the kernel's command line.
cat > /usr/bin/vcgencmd << 'END'
#!/bin/sh
[ "$1" = get_config ] || exit 1
grep -o "firmware\\.$2=[0-9]*" /proc/cmdline | tail -n 1 | cut -d. -f2
END
mkdir -p /etc/initramfs/post-update.d
cat > /etc/initramfs/post-update.d/z50-firmware << 'END'
#!/bin/sh
cp "$2" /boot/firmware/initramfs8
END
chmod +x /usr/bin/vcgencmd /etc/initramfs/post-update.d/z50-firmware

printf '%s\n' virtio_pci virtio_blk ext4 > /etc/initramfs-tools/modules
printf 'MODULES=list\nRESUME=none\n' > /etc/initramfs-tools/conf.d/small
# The card's initramfs lacks the overlay, as when apt has missed a Pi's kernel.
chmod -x /usr/share/initramfs-tools/hooks/overlayroot
mkinitramfs -o /boot/initramfs "$(ls /lib/modules)"
chmod +x /usr/share/initramfs-tools/hooks/overlayroot
