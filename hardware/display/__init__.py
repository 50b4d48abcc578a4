"""The monitor, with its keyboard, touch screen and game pads, through SDL."""
