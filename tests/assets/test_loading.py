import threading

import PIL.Image
import pytest

from lunarcade import AssetError, Sprite, preload
from lunarcade.assets import loading
from lunarcade.assets.library import Assets


@pytest.fixture
def folder(lua):
    folder = lua.game._folder / "assets" / "level"
    folder.mkdir()
    for name in "a.png", "b.PNG", "c.jpg", "d.png":
        PIL.Image.new("RGB", (4, 4)).save(folder / name)
    (folder / "notes.txt").write_text("")
    return folder


def test_without_a_window_one_image_is_ready_per_frame_and_none_is_read_again(lua, folder):
    with lua.director._as_current():
        job = preload("level")
        lua.director.pause()
        assert [lua.tick() or job.progress for _ in range(4)] == [0.25, 0.5, 0.75, 1]
        assert job.done
        (folder / "b.PNG").unlink()
        assert Sprite("level/b.PNG").content_size == (4, 4)


def test_in_a_window_frames_go_on_while_another_thread_decodes(lua, folder, monkeypatch):
    gate, decoded, threads, uploaded = threading.Event(), threading.Semaphore(0), set(), []
    read_image = loading.read_image

    def slowly(path, name):
        threads.add(threading.current_thread())
        gate.wait(30)
        return read_image(path, name)

    monkeypatch.setattr(loading, "read_image", slowly)
    lua.director._services[Assets].upload = uploaded.append
    with lua.director._as_current():
        job = preload(["level/a.png", "level/d.png"])
    lua.tick(times=5)
    assert job.progress == 0
    gate.set()
    loading._decoder.submit(decoded.release)
    assert decoded.acquire(timeout=30)
    lua.tick()
    assert (job.done, len(uploaded)) == (True, 2)
    assert threading.main_thread() not in threads


def test_a_missing_image_fails_at_once_and_a_damaged_one_in_its_frame(lua, folder):
    assert "did you mean 'level/a.png'" in lua.fails('lunarcade.preload({ "level/aa.png" })')
    (folder / "a.png").write_bytes(b"damaged")
    lua('job = lunarcade.preload("level")')
    with pytest.raises(AssetError, match=r"level/a\.png"):
        lua.tick()
    lua.tick(times=3)
    assert lua("print(job.progress, job.done)") == "1 true"


def test_add_image_async_calls_back_in_a_later_frame(lua):
    code = 'director:getTextureCache():addImageAsync("box.png", function(t) print(t:getPixelsWide()) end)'
    assert lua(code) == ""
    assert lua.tick(times=2) == "20"
