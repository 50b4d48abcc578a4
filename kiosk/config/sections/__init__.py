"""The definition of every setting, in one file for each section of `config.toml`."""
