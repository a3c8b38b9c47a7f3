from support.lua import scene_file


def test_a_named_scene_whose_handler_calls_its_hooks_gets_each_once(start_game, capsys):
    body = """
        function S:ctor()
          self.onExit = function() print("own exit") end
          self:registerScriptHandler(function(event)
            if event == "enter" then print("handler") self:onEnter() end
            if event == "exit" then self:onExit() end
          end)
        end
        function S:onEnter() print("enter") end
        function S:onEnterTransitionFinish() print("finish") end
    """
    director = start_game({"scenes/main.lua": scene_file(body)}).director
    director.push_scene(type(director.running_scene)())
    director.tick(0)
    director.pop_scene()
    director.tick(0)
    director.end()
    director.tick(0)
    assert capsys.readouterr().out.splitlines() == ["enter", "handler", "finish", "own exit"] * 2
