"""The definition of every setting, in one class for each section of `config.toml`."""
