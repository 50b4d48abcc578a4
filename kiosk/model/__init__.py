"""The plain data that passes between the layers. It imports no game, scene or view."""
