def pytest_collection_modifyitems(items):
    """Start the build first, or the other workers would end up waiting for it."""
    items.sort(key=lambda item: item.path.name != "test_built_rocks.py")
