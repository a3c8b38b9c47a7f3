"""Python's side of loading ahead. What a game calls is in scripts/loading.lua."""

from lunarcade.assets.library import current_assets
from lunarcade.assets.loading import preload
from lunarcade.core.errors import AssetError
from lunarcade.core.listeners import CustomListener, DirectorEvent
from lunarcade.lua.declare import private_api
from lunarcade.lua.host import LuaHost
from lunarcade.lua.wire import Reference


@private_api.function("preload", mods=False)
def preload_images(host: LuaHost, names: list[str], on_progress: Reference) -> None:
    try:
        loading = preload(map(current_assets().image_key, names))
    except AssetError as error:
        host.tolerate(error)
        loading = preload([])

    def report(event: object) -> None:
        if loading.done:
            listener.remove()
        on_progress(loading.progress, loading.done)

    listener = host.director.events.add_listener(CustomListener(DirectorEvent.BEFORE_DRAW, report))
    listener._engines_own = True
