// SPDX-License-Identifier: GPL-2.0 OR MIT
// The parts of a Pi 4 that the exhibit uses: its GPIO chip, SPI0 and its model.
//
// /proc/virtual_pi/pins  Read: a character for each pin. 0 or 1 for an input, L or H for an output.
//                        Write "17 0" to pull GPIO 17 to ground, and "17 1" to let it go.
// /proc/virtual_pi/spi   Read: the last SPI transfers, oldest first, as "hertz hex" lines.
#include <linux/gpio/driver.h>
#include <linux/gpio/consumer.h>
#include <linux/gpio/machine.h>
#include <linux/irq.h>
#include <linux/irqdesc.h>
#include <linux/module.h>
#include <linux/platform_device.h>
#include <linux/proc_fs.h>
#include <linux/seq_file.h>
#include <linux/spi/spi.h>

#define MODEL "Raspberry Pi 4 Model B Rev 1.4"
#define PINS 28
#define KEPT_TRANSFERS 32

static bool spi;
module_param(spi, bool, 0444);  // what dtparam=spi=on does on a Pi
static bool persist_gpio_outputs = true;
module_param(persist_gpio_outputs, bool, 0644);  // as in a Pi's pinctrl driver

static bool output[PINS], driven[PINS], grounded[PINS];
static int first_irq;

static int get(struct gpio_chip *chip, unsigned pin) { return output[pin] ? driven[pin] : !grounded[pin]; }
static void set(struct gpio_chip *chip, unsigned pin, int level) { driven[pin] = level; }
static int as_input(struct gpio_chip *chip, unsigned pin) { output[pin] = false; return 0; }
static int as_output(struct gpio_chip *chip, unsigned pin, int level) { driven[pin] = level; output[pin] = true; return 0; }
static int direction(struct gpio_chip *chip, unsigned pin) { return output[pin] ? GPIO_LINE_DIRECTION_OUT : GPIO_LINE_DIRECTION_IN; }
static void release(struct gpio_chip *chip, unsigned pin) { output[pin] &= persist_gpio_outputs; }
static int to_irq(struct gpio_chip *chip, unsigned pin) { return first_irq + pin; }

static struct gpio_chip chip = {
	.label = "pinctrl-bcm2711", .owner = THIS_MODULE, .base = -1, .ngpio = PINS,
	.get = get, .set = set, .direction_input = as_input, .direction_output = as_output,
	.get_direction = direction, .to_irq = to_irq, .free = release,
};

static int show_pins(struct seq_file *file, void *unused)
{
	for (int pin = 0; pin < PINS; pin++)
		seq_putc(file, (output[pin] ? "LH" : "01")[get(&chip, pin)]);
	return 0;
}

static int open_pins(struct inode *inode, struct file *file) { return single_open(file, show_pins, NULL); }

static ssize_t write_pins(struct file *file, const char __user *from, size_t size, loff_t *offset)
{
	char line[16] = "";
	unsigned pin, level;

	if (copy_from_user(line, from, min(size, sizeof(line) - 1)) ||
	    sscanf(line, "%u %u", &pin, &level) != 2 || pin >= PINS)
		return -EINVAL;
	if (grounded[pin] != !level) {
		grounded[pin] = !level;
		generic_handle_irq_safe(first_irq + pin);
	}
	return size;
}

static const struct proc_ops pins_file = {
	.proc_open = open_pins, .proc_read = seq_read, .proc_write = write_pins, .proc_release = single_release,
};

static struct { u32 hertz, size; u8 data[4096]; } transfers[KEPT_TRANSFERS];
static unsigned transfer_count;
static DEFINE_MUTEX(transfers_lock);

static int transfer(struct spi_controller *bus, struct spi_device *device, struct spi_transfer *sent)
{
	guard(mutex)(&transfers_lock);
	typeof(&transfers[0]) kept = &transfers[transfer_count++ % KEPT_TRANSFERS];

	kept->hertz = sent->speed_hz;
	kept->size = sent->tx_buf ? min_t(u32, sent->len, sizeof(kept->data)) : 0;
	memcpy(kept->data, sent->tx_buf, kept->size);
	return 0;
}

static int show_spi(struct seq_file *file, void *unused)
{
	guard(mutex)(&transfers_lock);
	for (unsigned n = transfer_count - min(transfer_count, KEPT_TRANSFERS); n < transfer_count; n++) {
		typeof(&transfers[0]) kept = &transfers[n % KEPT_TRANSFERS];

		seq_printf(file, "%u ", kept->hertz);
		for (unsigned i = 0; i < kept->size; i++)
			seq_printf(file, "%02x", kept->data[i]);
		seq_putc(file, '\n');
	}
	return 0;
}

static int add_spi(struct device *board)
{
	struct spi_board_info spidev = { .modalias = "dh2228fv", .max_speed_hz = 125000000 };
	struct spi_controller *bus = spi_alloc_host(board, 0);

	bus->bus_num = 0;
	bus->num_chipselect = 1;
	bus->mode_bits = SPI_CPOL | SPI_CPHA | SPI_CS_HIGH | SPI_NO_CS;
	bus->transfer_one = transfer;
	gpiochip_request_own_desc(&chip, 8, "spi0 CS0", GPIO_ACTIVE_LOW, GPIOD_OUT_LOW);
	gpiochip_request_own_desc(&chip, 7, "spi0 CS1", GPIO_ACTIVE_LOW, GPIOD_OUT_LOW);
	return spi_register_controller(bus) ?: spi_new_device(bus, &spidev) ? 0 : -ENODEV;
}

static int show_revision(struct seq_file *file, void *unused) { return seq_write(file, "\x00\xc0\x31\x14", 4); }

static int show_model(struct seq_file *file, void *unused) { return seq_write(file, MODEL, sizeof(MODEL)); }

static int __init start(void)
{
	struct platform_device *board = platform_device_register_simple("virtual_pi", -1, NULL, 0);
	struct proc_dir_entry *folder = proc_mkdir("virtual_pi", NULL);
	struct proc_dir_entry *tree = proc_mkdir("device-tree", NULL);

	proc_create("pins", 0644, folder, &pins_file);
	proc_create_single("spi", 0444, folder, show_spi);
	proc_create_single("linux,revision", 0444, proc_mkdir("system", tree), show_revision);
	proc_create_single("model", 0444, tree, show_model);

	first_irq = irq_alloc_descs(-1, 1, PINS, NUMA_NO_NODE);
	if (first_irq < 0)
		return first_irq;
	for (int pin = 0; pin < PINS; pin++) {
		irq_set_chip_and_handler(first_irq + pin, &dummy_irq_chip, handle_simple_irq);
		irq_clear_status_flags(first_irq + pin, IRQ_NOREQUEST);
	}
	chip.parent = &board->dev;
	return gpiochip_add_data(&chip, NULL) ?: spi ? add_spi(&board->dev) : 0;
}

module_init(start);
MODULE_DESCRIPTION("GPIO and SPI of a virtual Raspberry Pi");
MODULE_LICENSE("Dual MIT/GPL");
