"""The loudspeaker and the voice."""
