from support.project import png


def test_search_paths_and_resolutions_steer_modules_and_assets(project):
    files = {"res/ui/a.png": png(1, 1), "res/ui/hd/a.png": png(2, 2), "res/big/ui/a.png": png(3, 3)}
    files |= {"lib/one.lua": "return 1", "more/two": "return 2"}
    code = """
    local function show() print(cc.Sprite:create("ui/a.png"):getContentSize().width) end
    show()
    files:setSearchResolutionsOrder({ "hd" })
    show()
    files:addSearchPath("res/big", true)
    show()
    files:addSearchPath("lib/")
    package.path = package.path .. ";more/?.lua"
    print(require("one"), require("two"), require("lib/one.lua"))
    """
    assert project(code, files) == "1 2 3 1 2 1"


def test_all_names_of_a_file_give_one_texture(project):
    code = """
    local cache = director:getTextureCache()
    print(cache:getTextureForKey("a.png"))
    cache:addImage("res/a.png")
    print(cache:getTextureForKey(files:fullPathForFilename("A.PNG")):getPixelsWide())
    """
    assert project(code, {"res/a.png": png(7, 1)}) == "nil 7"


def test_strings_and_value_maps_come_back_from_the_writable_path(project):
    code = """
    local home = files:getWritablePath()
    assert(files:writeStringToFile("a\\0\\255", home .. "bytes"))
    assert(files:getStringFromFile(home .. "bytes") == "a\\0\\255")
    assert(files:writeToFile({ best = 3, names = { "é", "b" }, on = true }, home .. "m.plist"))
    local map = files:getValueMapFromFile(home .. "m.plist")
    print(map.best, map.names[1], map.on, next(files:getValueMapFromFile("gone.plist")))
    print(files:createDirectory(home .. "x/y"), files:renameFile(home, "bytes", "x/z"))
    print(#files:listFiles(home .. "x"), files:getFileSize(home .. "x/z"))
    print(files:removeDirectory(home .. "x/"), files:isDirectoryExist(home .. "x"))
    print(files:writeStringToFile("", home .. "x/z"), files:fullPathForFilename("gone") == "")
    """
    assert project(code) == "3 é true nil true true 2 3 true false false true"
    assert [path.name for path in (project.saves / "files").iterdir()] == ["m.plist"]


def test_relative_paths_start_at_the_game_whose_folder_is_never_changed(project):
    code = """
    local file = assert(io.open("res/log.txt", "a"))
    file:write("+")
    file:close()
    for line in io.lines("res/log.txt") do print(line, files:getStringFromFile("log.txt")) end
    print(dofile("res/data.lua"), (loadfile("gone.lua")), (io.open("gone.txt")))
    os.remove("res/data.lua")
    files:removeDirectory(files:getDefaultResourceRootPath() .. "src")
    """
    files = {"res/log.txt": "a", "res/data.lua": "return 5"}
    assert project(code, files) == "a+ a+ 5 nil nil"
    assert project(code) == "a++ a++ 5 nil nil"
    assert {name: (project.folder / name).read_text() for name in files} == files
    assert (project.folder / "src" / "main.lua").exists()
