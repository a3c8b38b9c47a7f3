"""Give a running game the code, images and mods that have just been saved."""
