import pytest

from lunarcade.cli import main


@pytest.fixture
def check(tmp_path, capsys):
    def run(source, **others):
        for name, content in {"src/main.lua": source, **others}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if type(content) is str else content)
        status = main(["check", str(tmp_path)])
        lines = capsys.readouterr().out.splitlines()
        assert status == (1 if lines else 0)
        return lines

    return run


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("cc.Waves3D:create()", "cc.Waves3D is not implemented: Lunarcade has no support for grid"),
        ("sp.SkeletonAnimation:create()", "no support for Spine"),
        ("x = '' ..cc.Sprit:create()", "cc.Sprit is not defined; did you mean 'cc.Sprite'?"),
        ("cc.Sprite:creat()", "cc.Sprite:creat is not defined; did you mean 'cc.Sprite:create'?"),
        ("print(cc.KeyCode.KEY_NOPE)", "cc.KeyCode.KEY_NOPE is not defined"),
        ("ship:setGLProgram(p)", "cc.Node:setGLProgram is not implemented"),
        ("gl.createBuffer()", "custom GL programs"),
        ("View.RESOURCE_FILENAME = 'a.csb'", "Cocos Studio files"),
    ],
)
def test_a_name_that_we_lack_is_listed_with_its_place(check, code, said):
    (line,) = check(f"--[[ one\ntwo ]] local s = [[\n]]\n{code}")
    assert line.startswith("src/main.lua:4: ")
    assert said in line


def test_what_we_have_and_what_is_not_code_are_passed_over(check):
    assert not check(r"""
        -- cc.Nope
        --[==[ ]] cc.Nope ]==]
        print("cc.Nope \" cc.Nope", 'cc.Nope', [[cc.Nope]], my.cc.Nope, acc.Nope)
        local sp = cc.Sprite:create(); sp:setPosition(cc.p(1, 2)); print(sp.speed)
        cc.Sprite.setPosition(sp, cc.KeyCode.KEY_A, cc.PLATFORM_OS_MAC)
        cc.exports.score = cc.exports.best
        os.exit(3)
    """)


def test_a_games_own_names_and_its_frameworks_uses_do_not_count(check):
    framework = "cc.Mine = {}\nfunction cc.helper() return cc.Sprite3D:create() end\n"
    framework += "local Node = cc.Node\nfunction Node:setCameraMask() end"
    code = "cc.helper(cc.Mine.X); node:setCameraMask(); cc.Node.setCameraMask(node)"
    assert not check(code, **{"src/cocos/init.lua": framework, "frameworks/a.lua": "cc.Nope()"})


def test_files_as_people_save_them(check):
    source = b"\xef\xbb\xbf-- \xd6\xd0\xce\xc4\r\n\r\ncc.Nope()\r\n"
    lines = check(source, **{"src/é b.LUA": "cc.p()".encode("utf-16")})
    assert lines[0].startswith("src/main.lua:3: cc.Nope")
    assert lines[1].startswith("src/é b.LUA:1: this is UTF-16")


def test_a_folder_without_a_game_is_a_wrong_call(tmp_path, capsys):
    assert main(["check", str(tmp_path)]) == main(["check", str(tmp_path / "none")]) == 2
    assert "game.toml" in capsys.readouterr().err
