"""`make test-vm`: the installed exhibit, tested from outside in a virtual Pi under QEMU."""
