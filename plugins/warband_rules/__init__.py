"""The bundled rule plugins. Each is an entry point, like anybody else's."""
