#!/bin/sh
# Runs once in the guest's tree: builds the kernel module and python3-lgpio, which Debian lacks.
set -eu
cd /opt/guest
tools="gcc libc6-dev linux-headers-amd64 python3-dev python3-setuptools swig"
apt-get install --yes $tools

kernel=$(ls /lib/modules)
echo 'obj-m := virtual_pi.o' > Kbuild
make -C "/lib/modules/$kernel/build" M="$PWD" modules
install -D virtual_pi.ko "/lib/modules/$kernel/extra/virtual_pi.ko"
depmod "$kernel"

tar xf lgpio-*.tar.gz
(cd lgpio-*/ && PYPI=1 CFLAGS=-fpermissive python3 setup.py build --build-lib built)
mkdir -p deb/DEBIAN deb/usr/lib/python3/dist-packages /srv/debs
cp lgpio-*/built/* deb/usr/lib/python3/dist-packages
cat > deb/DEBIAN/control << END
Package: python3-lgpio
Version: 0.2.2
Architecture: amd64
Maintainer: Nimatron
Description: lgpio, built from its source on PyPI
END
dpkg-deb --build deb /srv/debs/lgpio.deb
cd /srv/debs
{
    cat /opt/guest/deb/DEBIAN/control
    echo "Filename: ./lgpio.deb"
    echo "Size: $(stat -c %s lgpio.deb)"
    echo "SHA256: $(sha256sum < lgpio.deb | cut -d' ' -f1)"
} > Packages

# A Pi may have no compiler, so the install must not find one here.
apt-get purge --yes --autoremove $tools
