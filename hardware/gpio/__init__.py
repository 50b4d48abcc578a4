"""The header's pins and SPI, through gpiozero."""
