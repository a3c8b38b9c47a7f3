"""Time the 100 calls that cocos2d-x games in Lua use most, on each Lua VM, slowest first.

    python tests/benchmarks/calls.py [--vm VM] [--count N] [TEXT ...]

Only the calls that contain a TEXT are timed. Calls that a game can make only once are left out.
A time is processor time in the best of a few rounds, without what the engine puts off until later
in the frame. "Crossing" is the part that is spent in Lua and in the boundary's own Python, and not
in a binding or below it. That is estimated by sampling, so this needs Linux or macOS.
"""

import argparse
import importlib
import signal
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import lunarcade
from lunarcade import Game
from lunarcade.lua.vm import available_vms

GAME = Path(__file__).parent / "contenders/game"
ENGINE = Path(lunarcade.__file__).parent
LUPA_MODULES = {"luajit": "lupa.luajit21", "lua51": "lupa.lua51"}
ROUNDS, SAMPLE_SECONDS = 5, 0.0002

#: What `it` is, made anew for each call and not timed, and the calls that are made with it.
#: contenders/game/scenes/calls.lua defines the other names.
CALLS = {
    "false": """
        cc.FileUtils:getInstance()
        cc.Director:getInstance()
        cc.SpriteFrameCache:getInstance()
        cc.UserDefault:getInstance()
        director:getScheduler()
        director:getWinSize()
        director:getVisibleSize()
        director:getVisibleOrigin()
        director:getRunningScene()
        director:getOpenGLView()
        director:getTextureCache()
        files:setPopupNotify(false)
        files:addSearchPath("scenes")
        frames:getSpriteFrame("frame")
        defaults:getIntegerForKey("best", 0)
        defaults:setIntegerForKey("best", i)
        scheduler:unscheduleScriptEntry(scheduler:scheduleScriptFunc(noop, 1, false))
        cc.Node:create()
        cc.Scene:create()
        cc.Layer:create()
        cc.LayerColor:create(cc.c4b(0, 0, 0, 255))
        cc.Sprite:create("f0.png")
        cc.Sprite:createWithSpriteFrameName("frame")
        display.newSprite("f0.png")
        cc.Sprite:createWithSpriteFrame(frame)
        cc.Label:createWithSystemFont("Score", "Arial", 12)
        cc.Label:createWithTTF("Score", ":resources:fonts/ttf/Kenney/Kenney_Future.ttf", 12)
        cc.Menu:create()
        cc.MenuItemImage:create("f0.png", "f1.png")
        cc.MenuItemFont:create("Play")
        cc.DrawNode:create()
        ccui.Button:create("f0.png")
        cc.EventListenerTouchOneByOne:create()
        cc.EventListenerKeyboard:create()
        cc.MoveTo:create(1, cc.p(i, 5))
        cc.MoveBy:create(1, cc.p(i, 5))
        cc.ScaleTo:create(1, 2)
        cc.RotateTo:create(1, i)
        cc.FadeIn:create(1)
        cc.FadeOut:create(1)
        cc.Blink:create(1, 3)
        cc.DelayTime:create(1)
        cc.CallFunc:create(noop)
        cc.RemoveSelf:create()
        cc.Animation:create()
        cc.Animation:createWithSpriteFrames({ frame, frame }, 0.1)
    """,
    "sprite()": """
        it:setPosition(i, 5)
        it:setPositionX(i)
        it:setPositionY(i)
        it:move(i, 5)
        it:getPosition()
        it:getPositionX()
        it:getPositionY()
        it:getContentSize()
        it:getBoundingBox()
        it:setVisible(false)
        it:isVisible()
        it:setAnchorPoint(cc.p(0, 0))
        it:setScale(2)
        it:setRotation(i)
        it:getRotation()
        it:setColor(cc.c3b(255, 0, 0))
        it:setOpacity(128)
        it:setTag(i)
        it:getTag()
        it:setLocalZOrder(i)
        it:getParent()
        it:setSpriteFrame(frame)
        it:setTexture("f1.png")
        it:removeFromParent()
        stage:removeChild(it)
        it:getEventDispatcher()
        it:registerScriptHandler(noop)
        it:scheduleUpdateWithPriorityLua(noop, 0)
        it:unscheduleUpdate()
    """,
    "node()": "it:setContentSize(cc.size(i, 5))",
    'cc.Sprite:create("f0.png")': "stage:addChild(it) \n it:addTo(stage)",
    "family()": "it:getChildren() \n it:getChildByTag(2) \n it:removeChildByTag(2)",
    "director:getTextureCache()": 'it:addImage("f0.png")',
    'director:getTextureCache():addImage("f0.png")': """
        cc.SpriteFrame:createWithTexture(it, cc.rect(0, 0, 2, 2))
    """,
    "cc.DrawNode:create()": "it:drawSolidRect(cc.p(0, 0), cc.p(i, 5), cc.c4f(1, 0, 0, 1))",
    'cc.EventCustom:new("unheard")': "dispatcher:dispatchEvent(it)",
    "label()": "it:setString(tostring(i))",
    "move()": """
        cc.Sequence:create(it, it)
        cc.Spawn:create(it, it)
        cc.RepeatForever:create(it)
        it:reverse()
    """,
    "{ sprite(), move() }": "it[1]:runAction(it[2])",
    "acting()": "it:stopAllActions()",
    "animation()": """
        cc.Animate:create(it)
        it:setDelayPerUnit(0.2)
        it:setRestoreOriginalFrame(true)
    """,
    "item()": "it:registerScriptTapHandler(noop)",
    "cc.Menu:create(item(), item())": "it:alignItemsVerticallyWithPadding(4)",
    "touches()": """
        it:setSwallowTouches(true)
        dispatcher:addEventListenerWithSceneGraphPriority(it, stage)
    """,
    "heard()": "dispatcher:removeEventListener(it)",
}


def seconds_of(step):
    started = time.thread_time()
    step()
    return time.thread_time() - started


def bare_call(vm):
    """Return the seconds in which lupa calls a Python function that takes two numbers."""
    runtime = importlib.import_module(LUPA_MODULES[vm]).LuaRuntime(encoding=None)
    loop = runtime.eval("function(call) for i = 1, 20000 do call(i, 5) end end")
    return min(seconds_of(lambda: loop(lambda x, y: None)) for _ in range(ROUNDS)) / 20000


def python_calls_in(step):
    events = Counter()
    sys.setprofile(lambda frame, event, argument: events.update([event]))
    try:
        step()
    finally:
        sys.setprofile(None)
    return events["call"]


def is_at_work(frame):
    """Whether a binding is running, and not only Lua or the boundary."""
    if frame.f_lasti <= 0:  # a signal waits for the next function to start
        frame = frame.f_back
    file = Path(frame.f_code.co_filename)
    return file.is_absolute() and file.parent != ENGINE / "lua"


def sample(step, samples):
    """Add to a list, at even intervals, whether a binding is at work."""
    seen = []

    def note(number, frame):
        signal.setitimer(signal.ITIMER_REAL, 0)
        seen.append(is_at_work(frame))
        signal.setitimer(signal.ITIMER_REAL, SAMPLE_SECONDS)

    signal.signal(signal.SIGALRM, note)
    signal.setitimer(signal.ITIMER_REAL, SAMPLE_SECONDS)
    try:
        step()
    finally:
        signal.signal(signal.SIGALRM, signal.SIG_IGN)
        signal.setitimer(signal.ITIMER_REAL, 0)
    samples += seen


def measure(director, subject, code, count):
    """Return a call's seconds, and the share of the crossing, or None if it stays in Lua."""

    def with_new_subjects(instrument, times):
        director.events.emit("prepare", times)
        result = instrument(lambda: director.events.emit("run", times))
        director.tick(0)
        return result

    def best(times):
        return min(with_new_subjects(seconds_of, times) for _ in range(ROUNDS))

    director.events.emit("choose", {"subject": subject, "code": code})
    seconds = max(best(count) - best(0), 0) / count
    few, many = (with_new_subjects(python_calls_in, times) for times in (10, 50))
    if many - few < 40:
        return seconds, None
    samples = []
    for _ in range(ROUNDS):
        with_new_subjects(lambda step: sample(step, samples), count)
    return seconds, 1 - sum(samples) / max(len(samples), 1)


def report(vm, calls, count):
    with tempfile.TemporaryDirectory() as saves, Game(GAME, lua=vm, save_dir=saves) as game:
        game.director.run_with_scene(game.scene("calls"))
        game.director.tick(0)
        rows = [(*measure(game.director, *call, count), call[1]) for call in calls]
    bare = bare_call(vm)
    crossing = sum(share is not None for _, share, _ in rows)
    print(f"\nOn {vm} a bare lupa call takes {1e6 * bare:.2f} µs.", end=" ")
    print(f"{crossing} of these {len(rows)} calls reach Python.")
    print("     µs   x bare  Python  crossing, x bare")
    for seconds, share, code in sorted(rows, key=lambda row: -row[0]):
        python = (
            f"{'no':>8}{'':18}" if share is None else f"{'yes':>8}{share * seconds / bare:18.1f}"
        )
        print(f"{1e6 * seconds:7.2f}{seconds / bare:9.1f}{python}  {code}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("texts", nargs="*", metavar="TEXT")
    parser.add_argument("--vm", choices=available_vms())
    parser.add_argument("--count", type=int, default=300, help="how many calls make a round")
    args = parser.parse_args()
    calls = [
        (subject, line.strip())
        for subject, lines in CALLS.items()
        for line in lines.strip().splitlines()
        if any(text in line for text in args.texts or [""])
    ]
    for vm in [args.vm] if args.vm else available_vms():
        report(vm, calls, args.count)


if __name__ == "__main__":
    main()
