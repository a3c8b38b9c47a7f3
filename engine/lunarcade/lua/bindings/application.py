"""cc.Application: the system on which the game runs."""

import locale
import logging
import sys

from lunarcade.lua.declare import LuaClass, constants
from lunarcade.lua.host import LuaHost

log = logging.getLogger("lunarcade")

application_api = LuaClass("cc.Application", None)

_PLATFORMS = (
    "WINDOWS", "LINUX", "MAC", "ANDROID", "IPHONE", "IPAD", "BLACKBERRY", "NACL", "EMSCRIPTEN",
    "TIZEN", "WINRT", "WP8",
)  # fmt: skip
_LANGUAGES = {
    "en": "ENGLISH", "zh": "CHINESE", "fr": "FRENCH", "it": "ITALIAN", "de": "GERMAN",
    "es": "SPANISH", "nl": "DUTCH", "ru": "RUSSIAN", "ko": "KOREAN", "ja": "JAPANESE",
    "hu": "HUNGARIAN", "pt": "PORTUGUESE", "ar": "ARABIC", "nb": "NORWEGIAN", "pl": "POLISH",
    "tr": "TURKISH", "uk": "UKRAINIAN", "ro": "ROMANIAN", "bg": "BULGARIAN", "be": "BELARUSIAN",
}  # fmt: skip

constants("cc", {name: number for number, name in enumerate(_PLATFORMS)}, "PLATFORM_OS_")
constants("cc", {name: number for number, name in enumerate(_LANGUAGES.values())}, "LANGUAGE_")


@application_api.static("getTargetPlatform")
def get_platform(host: LuaHost) -> int:
    """Return cc.PLATFORM_OS_WINDOWS, cc.PLATFORM_OS_MAC or cc.PLATFORM_OS_LINUX."""
    name = {"win32": "WINDOWS", "darwin": "MAC"}.get(sys.platform, "LINUX")
    return host.director._witnessed("platform", _PLATFORMS.index(name))


@application_api.static("getCurrentLanguageCode")
def get_language_code(host: LuaHost) -> str:
    """Return the two letters of the player's language."""
    name = (locale.getlocale()[0] or "").partition("_")[0]
    by_name = {language: code for code, language in _LANGUAGES.items()}  # as Windows gives it
    code = by_name.get(name.upper(), name if len(name) == 2 else "en")
    return host.director._witnessed("language", code)


@application_api.static("getCurrentLanguage")
def get_language(host: LuaHost) -> int:
    """Return one of the cc.LANGUAGE_ constants: English for a language that has none."""
    code = get_language_code(host)
    return list(_LANGUAGES).index(code) if code in _LANGUAGES else 0


@application_api.static("getVersion")
def get_version() -> str:
    """Return "", as on a desktop there is no package to ask."""
    return ""


@application_api.static("is64BitIOSDevice", "isIOS64bit")
def is_ios() -> bool:
    """Return false."""
    return False


@application_api.static("setAnimationInterval")
def set_animation_interval(host: LuaHost, seconds: float) -> None:
    """Set the least seconds per frame in a window."""
    host.director.frame_interval = seconds


@application_api.static("openURL")
def open_url(url: str) -> bool:
    """Show the player an address on standard error, and return false. No browser is started."""
    log.warning("the game asks you to visit %r", url)
    return False
