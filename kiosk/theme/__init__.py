"""The house style: a museum's own colours, logo, font and cards. Nothing here needs pygame."""
