"""`lunarcade mods`: list a game's mods, and enable or disable them. No mod's code is run."""

import argparse
from pathlib import Path

from lunarcade.assets.files import folded
from lunarcade.assets.library import ARCADE_PREFIX, assets_of
from lunarcade.assets.manifest import read_manifest
from lunarcade.cli.flags import Commands, add_save_dir
from lunarcade.cli.games import demos
from lunarcade.core.errors import ProjectError
from lunarcade.game.scenes import scene_folders
from lunarcade.mods.assets import ARCADE_FOLDER
from lunarcade.mods.catalog import Catalog, mods_folder
from lunarcade.mods.package import Package
from lunarcade.saves.identity import Identity
from lunarcade.saves.player_folder import PlayerFolder


def add_command(commands: Commands) -> None:
    mods = commands.add_parser("mods", help="list a game's mods, and enable or disable them")
    mods.add_argument("game", type=Path, metavar="GAME", help="a game's folder, or a demo's name")
    for verb in "enable", "disable":
        mods.add_argument(
            f"--{verb}", action="append", default=[], metavar="ID", help=f"{verb} a mod"
        )
    add_save_dir(mods)
    mods.set_defaults(command=_mods, verbose=False)


def _mods(args: argparse.Namespace) -> int:
    folder = args.game if args.game.exists() else demos().get(str(args.game), args.game)
    manifest = read_manifest(folder)
    if mods_folder(folder) is None:
        raise ProjectError(f"{folder} takes no mods; give it a folder named mods")
    own = PlayerFolder(Identity(manifest, folder.resolve()))
    players = args.save_dir or own.open()
    catalog = Catalog(folder, players, manifest.version)
    for wanted, names in (False, args.disable), (True, args.enable):
        for name in names:
            catalog.choose(name, wanted, {})
    if not args.save_dir:
        own.close()
    owners: dict[str, str] = {}
    mods = catalog.describe({})
    width = max((len(f"{mod.id} {mod.version}") for mod in mods), default=0)
    for place, mod in enumerate(mods, 1):
        number = f"{place}." if mod.state == "enabled" else ""
        reason = f": it {mod.reason}" if mod.reason else ""
        print(f"{number:>4} {f'{mod.id} {mod.version}':{width}}  {mod.state}{reason}")
        for kind, name in _offered(catalog.mods[mod.id].package) if number else ():
            key = f"{kind} {folded(name)}"
            if earlier := owners.get(key) or (_game_has(folder, kind, name) and "the game"):
                print(f"       overrides the {kind} {name} of {earlier}")
            elif kind == "scene":
                print(f"       adds the scene {name}")
            owners[key] = f"'{mod.id}'"
    print(f"{'Your own' if mods else 'There are no mods. Your own'} mods go in {players / 'mods'}")
    return 0


def _offered(package: Package) -> list[tuple[str, str]]:
    scenes = [name[:-4] for name in package.names_under("scenes") if name.lower().endswith(".lua")]
    return [("scene", name) for name in scenes] + [
        (
            "asset",
            ARCADE_PREFIX + name.removeprefix(ARCADE_FOLDER)
            if name.startswith(ARCADE_FOLDER)
            else name,
        )
        for name in package.names_under("assets")
    ]


def _game_has(folder: Path, kind: str, name: str) -> bool:
    if kind == "scene":
        return any(scene_folders(folder).find(name + suffix) for suffix in (".lua", ".py"))
    return assets_of(folder).has_own(name)
