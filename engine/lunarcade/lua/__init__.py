"""The only importer of lupa: the Lua runtime, the boundary with it, and the bindings."""
