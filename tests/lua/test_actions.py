import pytest

from lunarcade import actions, transitions


@pytest.fixture
def play(lua):
    """Run an action on `node`, a sprite, for its first tick and then for some seconds."""
    lua(
        'node = cc.Sprite:create("box.png") scene:addChild(node) move = cc.MoveBy:create(1, cc.p(100, 0))'
    )

    def run(action, seconds):
        lua(f"action = node:runAction({action})")
        return (lua.tick() + " " + lua.tick(seconds)).strip()

    return run


def test_every_action_and_transition_has_its_lua_class(lua):
    names = set(actions.__all__) - {"Action", "ActionError", "Ease", "Run"}
    names |= {f"Transition{kind.__name__}" for kind in transitions.BUILT_IN}
    missing = [
        name for name in names if lua(f"print(type((cc.{name} or cc).create))") != "function"
    ]
    assert missing == []


@pytest.mark.parametrize(
    ("action", "reading", "expected"),
    [
        ("cc.EaseIn:create(move, 2)", "getPositionX()", 25),
        ("cc.EaseIn:create(move, 0.5):reverse()", "getPositionX()", -25),
        ("cc.EaseQuarticActionOut:create(move)", "getPositionX()", 93.75),
        ("cc.EaseElasticInOut:create(move)", "getPositionX()", 50),
        ("cc.Sequence:create({ cc.DelayTime:create(0.25), move })", "getPositionX()", 25),
        ("cc.Spawn:create(move, move:clone(), nil)", "getPositionX()", 100),
        ("cc.Speed:create(cc.Repeat:create(move, 9), 3)", "getPositionX()", 150),
        ("cc.BezierBy:create(1, { cc.p(0, 0), cc.p(80, 0), cc.p(80, 0) })", "getPositionX()", 40),
        ("cc.RotateBy:create(1, 10, 30)", "getRotationSkewY()", 15),
        ("cc.ScaleTo:create(1, 3)", "getScaleY()", 2),
        ("cc.FadeOut:create(1)", "getOpacity()", 127),
        ("cc.FadeTo:create(0.5, 77)", "getOpacity()", 77),
        ("cc.TintTo:create(1, cc.c3b(55, 0, 0))", "getColor().r", 155),
    ],
)
def test_half_a_second_in(lua, play, action, reading, expected):
    play(action, 0.5)
    assert float(lua(f"print(node:{reading})")) == pytest.approx(expected)


def test_an_action_is_a_value_that_outlives_frames_and_its_arguments(lua, play):
    lua("local p = cc.p(10, 0) kept = cc.MoveBy:create(1, p) p.x = 999")
    lua.tick(times=2)
    play("kept", 1)
    play("kept", 1)
    assert (
        lua("print(node:getPositionX(), tolua.isnull(kept), tolua.type(kept:reverse()))")
        == "20 false cc.MoveBy"
    )


def test_tags_and_stopping(lua, play):
    play("move", 0.5)
    assert lua("""
        action:setTag(5)
        local twin = node:runAction(move:clone())
        print(node:getActionByTag(5) == action, action:getTarget() == node, action:getElapsed(), twin:getTag())
        node:stopActionByTag(5)
        print(action:isDone(), twin:isDone(), node:getNumberOfRunningActions(), node:getActionByTag(5))
        node:stopAction(twin)
        print(node:getNumberOfRunningActions())
    """) == "true true 0.5 -1 true false 1 nil 0"  # fmt: skip


def test_pausing_through_the_manager_and_changing_speed(lua, play):
    play("cc.Speed:create(move, 1)", 0.25)
    lua("paused = director:getActionManager():pauseAllRunningActions()")
    lua.tick(9)
    lua("director:getActionManager():resumeTargets(paused) action:setSpeed(2)")
    lua.tick(0.25)
    assert (
        lua("print(node:getPositionX(), action:getSpeed(), action:getInnerAction() == move)")
        == "75 2 true"
    )


def test_a_bezier_ease_takes_its_values_afterwards(lua, play):
    lua("ease = cc.EaseBezierAction:create(move) ease:setBezierParamer(0, 1, 1, 1)")
    play("ease", 0.5)
    assert lua("print(node:getPositionX())") == "87.5"


def test_call_func_gets_the_node_and_the_very_table(lua, play):
    lua("data = { scene }")
    assert (
        play("cc.CallFunc:create(function(n, d) print(n == node, d == data) end, data)", 0)
        == "true true"
    )


def test_a_sequence_can_be_grown_one_step_at_a_time(lua, play):
    lua(
        "long = cc.Sequence:create(move) for _ = 2, 100 do long = cc.Sequence:create(long, move) end"
    )
    play("long", 100)
    assert lua("print(node:getPositionX(), long:getDuration())") == "10000 100"


def test_schedule_and_perform_with_delay(lua, play):
    lua(
        'every = schedule(node, function() print("tick") end, 1) performWithDelay(node, function() print("once") end, 2)'
    )
    lua.tick()
    assert lua.tick(1, times=2) == "tick tick once"
    lua("node:stopAction(every)")
    assert lua.tick(5) == ""


def test_animation(lua, play):
    lua("""
        local texture = node:getTexture()
        walk = cc.Animation:createWithSpriteFrames({ cc.SpriteFrame:createWithTexture(texture, cc.rect(0, 0, 5, 5)) }, 1)
        walk:addSpriteFrame(cc.SpriteFrame:create("box.png", cc.rect(5, 0, 7, 5)))
        walk:setRestoreOriginalFrame(true)
    """)
    play("cc.Animate:create(walk)", 1)
    assert (
        lua(
            "print(node:getSpriteFrame():getRect().x, node:getContentSize().width, walk:getDuration())"
        )
        == "5 7 2"
    )
    lua.tick(1)
    assert lua("print(node:getContentSize().width)") == "20"


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("cc.MoveTo:create(1, 5, 5)", "cc.MoveTo:create: argument 2 (point) must be a point (cc.p), got the number 5"),
        ("cc.MoveTo:create(1, cc.p(0, 0)):reverse()", "cc.Action:reverse: MoveTo cannot be reversed"),
        ("cc.Sequence:create(cc.Hide:create(), print)", "cc.Sequence:create: argument 2 (members) must be a cc.Action, got a function"),
        ("scene:runAction(scene)", "cc.Node:runAction: argument 1 (action) must be a cc.Action, got cc.Scene"),
        ("scene:runAction(cc.ProgressTo:create(1, 5))", "cc.Node:runAction: ProgressTo needs a progress timer"),
        ("cc.TransitionFlipX:create(0/0, scene)", "cc.TransitionFlipX:create: a transition's duration must be"),
        ("director:pushScene(cc.TransitionFade:create(1))", "cc.Director:pushScene: this transition has no scene"),
    ],
)  # fmt: skip
def test_misuse_is_explained(lua, code, message):
    assert lua.fails(code).startswith(f"snippet.lua:1: {message}")


def test_an_action_can_be_reversed_or_wrapped_any_number_of_times(lua, play):
    lua(
        "for _ = 1, 101 do move = move:reverse() end long = move for _ = 2, 80 do long = cc.Sequence:create(move, long) end"
    )
    play("long", 99)
    assert lua("print(node:getPositionX())") == "-8000"
    assert "argument 2 (members) must be a cc.Action, got nil" in lua.fails(
        "cc.Sequence:create(long, nil, move)"
    )
