"""From node trees to quads and the order of their draw calls. No OpenGL."""
