"""cc.Physics*, with cocos2d-x's defaults, units and rules."""

import gc

import pytest

from lunarcade import physics
from lunarcade.lua.twins import twins
from support.lua import scene_file

SETUP = """
scene:initWithPhysics()
_G.world, _G.H = scene:getPhysicsWorld(), cc.Handler
function _G.put(body, x, y, mask)
  local node = cc.Node:create()
  node:setPosition(x, y)
  node:setPhysicsBody(body)
  body:setContactTestBitmask(mask or 0xFFFFFFFF)
  scene:addChild(node)
  return body
end
function _G.ball(x, y, mask) return put(cc.PhysicsBody:createCircle(5), x, y, mask) end
function _G.floor() return put(cc.PhysicsBody:createEdgeSegment(cc.p(-500, 0), cc.p(500, 0)), 0, 0) end
function _G.listen(which, callback, listener)
  listener = listener or cc.EventListenerPhysicsContact:create()
  listener:registerScriptHandler(callback, H["EVENT_PHYSICS_CONTACT_" .. which])
  dispatcher:addEventListenerWithSceneGraphPriority(listener, scene)
  return listener
end
function _G.show(...)
  for _, value in ipairs({ ... }) do
    if type(value) == "table" then show(value.x, value.y)
    else print(math.floor(value * 100 + 0.5) / 100 + 0) end
  end
end
"""


@pytest.fixture
def lua(lua):
    lua(SETUP)
    lua.tick()
    return lua


def test_defaults_masses_and_shapes(lua):
    assert (
        lua("""
        local box = cc.PhysicsBody:createBox(cc.size(10, 20))
        show(world:getGravity(), box:getMass(), box:getMoment(), box:getFirstShape():getRestitution())
        show(box:getCategoryBitmask(), box:getCollisionBitmask(), box:getContactTestBitmask())
        box:setMass(0) box:setMass(3) box:addMass(1)
        show(box:getMass(), box:getMoment())
        local bare = cc.PhysicsBody:create()
        local shape = bare:addShape(cc.PhysicsShapePolygon:create({cc.p(0,0), cc.p(0,6), cc.p(1,1), cc.p(6,0)}))
        show(bare:getMass(), bare:getMoment(), shape:getArea(), shape:getPointsCount(), shape:getCenter())
        print(shape:getBody() == bare, tolua.type(shape), cc.Scene:create():getPhysicsWorld())
        """)
        == "0 -98 20 833.33 0.5 -1 -1 0 4 833.33 1 200 18 3 2 2 true cc.PhysicsShapePolygon nil"
    )
    assert (
        lua("""
        local B, m, points = cc.PhysicsBody, cc.PHYSICSBODY_MATERIAL_DEFAULT, {cc.p(0,0), cc.p(9,0), cc.p(0,9)}
        for _, body in ipairs({
          B:createCircle(0, m, cc.p(1, 1)), B:createBox(cc.size(0, 0)), B:createPolygon(points, m),
          B:createEdgeSegment(points[1], points[2], m, 2), B:createEdgeBox(cc.size(9, 9), m, 3),
          B:createEdgePolygon(points), B:createEdgeChain(points),
        }) do print(body:getFirstShape():getType(), body:isDynamic()) end
        """)
        == "1 true 2 true 3 true 4 false 5 false 6 false 7 false"
    )


def test_impulses_turn_with_the_body_and_spin_is_in_radians(lua):
    lua("""
        _G.body = put(cc.PhysicsBody:create(2, 10), 0, 0)
        body:setGravityEnable(false)
        body:getNode():setRotation(90)
        body:applyImpulse(cc.p(0, 20))
        body:setAngularVelocity(math.pi / 2)
    """)
    lua.tick(1)
    assert lua("show(body:getPosition(), body:getNode():getRotation())") == "10 0 0"
    lua("world:setAutoStep(false) body:setVelocityLimit(4) world:step(0.5) world:step(0.5)")
    lua.tick(1)
    assert lua("show(body:getNode():getPositionX())") == "17"


@pytest.mark.parametrize(
    ("setup", "expected"),
    [
        ("", "begin true"),
        ("a:setContactTestBitmask(0)", "true"),
        ("a:setCollisionBitmask(2) b:setCategoryBitmask(1)", "begin false"),
        ("a:setCollisionBitmask(0) a:setGroup(3) b:setGroup(3)", "begin true"),
        ("a:setGroup(-3) b:setGroup(-3)", "false"),
        ("_G.answer = nil", "begin false"),
        ("b:removeFromWorld()", "false"),
    ],
)
def test_who_collides_and_who_hears(lua, setup, expected):
    lua(f"""
        _G.a, _G.b, _G.answer = ball(0, 7), floor(), true
        a:getFirstShape():setRestitution(0)
        listen("BEGIN", function() print("begin") return answer end)
        {setup}
    """)
    assert f"{lua.tick(0.6)} {lua('print(a:getPosition().y > 5)')}".strip() == expected


def test_the_four_phases_and_their_data(lua):
    lua("""
        local a, b = ball(30, 6.5), floor()
        a:setVelocity(cc.p(0, -100))
        local listener = listen("BEGIN", function(contact)
          local data = contact:getContactData()
          print(contact:getShapeA():getBody() == a, contact:getCurrentTarget() == scene)
          show(data.normal, data.points[1].x)
          return true
        end)
        listener:registerScriptHandler(function(contact, solve)
          if not _G.once then show(contact:getEventCode(), solve:getRestitution()) end
          solve:setRestitution(1)
          return true
        end, H.EVENT_PHYSICS_CONTACT_PRESOLVE)
        listener:registerScriptHandler(function(_, solve)
          if not _G.once then show(solve:getRestitution()) end
          _G.once = true
        end, H.EVENT_PHYSICS_CONTACT_POSTSOLVE)
        listener:registerScriptHandler(function() print(a:getVelocity().y > 95) end, H.EVENT_PHYSICS_CONTACT_SEPARATE)
    """)
    assert lua.tick(0.1) == "true true 0 -1 30 2 0.25 1 true"


def test_listeners_for_bodies_shapes_and_groups(lua):
    lua("""
        local ground, a, b, c = floor(), ball(0, 6.1), ball(20, 6.5), ball(40, 7.5)
        c:setGroup(4)
        local function say(word) return function() print(word) return true end end
        listen("BEGIN", say("a"), cc.EventListenerPhysicsContactWithBodies:create(ground, a):clone())
        listen("BEGIN", say("b"), cc.EventListenerPhysicsContactWithShapes:create(b:getFirstShape(), ground:getFirstShape()))
        listen("BEGIN", say("c"), cc.EventListenerPhysicsContactWithGroup:create(4))
        ground:getFirstShape():setRestitution(0)
    """)
    assert lua.tick(0.3) == "a b c"


def test_a_handler_may_remove_both_nodes_and_replace_the_scene(lua):
    lua("""
        for _ = 1, 4 do ball(0, 0) end
        listen("BEGIN", function(contact)
          for _, shape in ipairs({ contact:getShapeA(), contact:getShapeB() }) do
            _G.last = shape:getBody()
            last:getNode():removeFromParent()
          end
          print("hit")
          director:replaceScene(cc.Scene:createWithPhysics())
          return true
        end)
    """)
    assert lua.tick(1 / 60, 3) == "hit hit"
    assert lua("print(last:getNode(), world:getScene(), #world:getAllBodies())") == "nil nil 0"


def test_queries(lua):
    assert (
        lua("""
        ball(50, 0):setTag(1) ball(20, 0):setTag(2)
        world:rayCast(function(w, info)
          print(w == world, info.shape:getBody():getTag())
          show(info.contact, info.normal, info.fraction)
        end, cc.p(0, 0), cc.p(100, 0))
        local count = 0
        world:queryRect(function() count = count + 1 return true end, cc.rect(0, 0, 99, 0))
        world:queryPoint(function(_, shape) print(shape:containsPoint(cc.p(52, 0))) end, cc.p(50, 1))
        print(count, #world:getShapes(cc.p(0, 0)), world:getShape(cc.p(20, 0)):getBody() == world:getBody(2))
        world:removeBody(2)
        print(#world:getAllBodies(), world:getShape(cc.p(20, 0)))
        """)
        == "true 2 15 0 -1 0 0.15 true 2 0 true 1 nil"
    )


def test_a_joint_acts_once_it_is_added_and_is_measured_then(lua):
    lua("""
        _G.hook, _G.weight, _G.wheel = ball(0, 0), ball(0, 0), ball(99, 0)
        hook:setDynamic(false)
        _G.rod = cc.PhysicsJointDistance:construct(hook, weight, cc.p(0, 0), cc.p(0, 0))
        weight:getNode():setPosition(0, -40)
        world:addJoint(rod)
        world:addJoint(cc.PhysicsJointPin:construct(hook, wheel, cc.p(99, 0)))
        world:addJoint(cc.PhysicsJointMotor:construct(wheel, hook, 2))
        cc.PhysicsJointFixed:construct(hook, wheel, cc.p(0, 0))
    """)
    lua.tick(1)
    shown = lua(
        "show(rod:getDistance(), weight:getPosition(), wheel:getAngularVelocity(), #hook:getJoints())"
    )
    assert shown == "40 0 -40 2 3"
    lua("rod:removeFormWorld()")
    lua.tick(1)
    assert lua("print(weight:getPosition().y < -80, rod:getWorld())") == "true nil"


def test_every_joint_gives_back_what_it_was_given(lua):
    lua("""
        local a, b, o = ball(0, 0), ball(30, 0), cc.p(0, 0)
        _G.joints = {
          cc.PhysicsJointLimit:construct(a, b, o, o, 5, 50), cc.PhysicsJointSpring:construct(a, b, o, o, 9, 0.3),
          cc.PhysicsJointGroove:construct(a, b, o, cc.p(40, 0), o), cc.PhysicsJointRotarySpring:construct(a, b, 7, 1),
          cc.PhysicsJointRotaryLimit:construct(a, b, -1, 2), cc.PhysicsJointRatchet:construct(a, b, 0, 1.5),
          cc.PhysicsJointGear:construct(a, b, 0.5, 2),
        }
        for _, joint in ipairs(joints) do world:addJoint(joint) end
        joints[4]:setRestAngle(0.25)
    """)
    lua.tick(0.05)
    assert (
        lua("""
        local j = joints
        show(j[1]:getMax(), j[2]:getRestLength(), j[3]:getGrooveB(), j[4]:getRestAngle(), j[5]:getMin())
        show(j[6]:getRatchet(), j[7]:getPhase())
        """)
        == "50 30 40 0 0.25 -1 1.5 0.5"
    )


def test_platform_extras(lua):
    lua("""
        _G.lift, _G.hero = put(cc.PhysicsBody:createBox(cc.size(200, 10)), 0, -5), ball(0, 5)
        lift:setDynamic(false)
        lunarcade.setOneWay(lift:getFirstShape(), true)
        lunarcade.setCarrying(lift, true)
        lunarcade.setWalkSpeed(hero, 10)
        lift:getNode():runAction(cc.MoveBy:create(2, cc.p(40, 0)))
    """)
    lua.tick(1 / 30, 31)
    assert lua("print(lunarcade.getGround(hero) == lift) lunarcade.dropThrough(hero)") == "true"
    assert physics.world_of(lua.scene).bodies[1].position == pytest.approx((30, 5), abs=1.5)
    lua.tick(1)
    assert lua("print(hero:getPosition().y < -20)") == "true"


def test_mistakes_name_the_call(lua):
    assert "setVelocity: a velocity must be a finite" in lua.fails(
        "ball(0, 0):setVelocity(cc.p(0/0, 0))"
    )
    assert "createPolygon: a polygon needs three" in lua.fails(
        "cc.PhysicsBody:createPolygon({cc.p(1, 1)})"
    )
    assert "must be a cc.PhysicsBody, got a cc.PhysicsShapeCircle" in lua.fails(
        "scene:setPhysicsBody(cc.PhysicsShapeCircle:create(1))"
    )


def test_fields_on_a_body_last_and_a_loose_body_needs_no_retain(lua):
    lua(
        "ball(0, 0).owner = 'me' world:getAllBodies()[1]:getFirstShape().part = 'head' _G.loose = cc.PhysicsBody:create(7)"
    )
    for _ in range(2):
        lua.tick()
        lua("collectgarbage() ball(50, 50)")
    assert (
        lua(
            "local b = world:getAllBodies()[1] print(b.owner, b:getFirstShape().part, loose:getMass())"
        )
        == "me head 7"
    )


LEVEL = scene_file("""
    function S:ctor()
      self:initWithPhysics()
      local world, bodies = self:getPhysicsWorld(), {}
      world:setDebugDrawMask(cc.PhysicsWorld.DEBUGDRAW_ALL)
      for n = 1, 6 do
        local node = cc.Node:create()
        bodies[n] = cc.PhysicsBody:createCircle(5)
        bodies[n]:setContactTestBitmask(1)
        bodies[n].scene = self
        node:setPhysicsBody(bodies[n])
        self:addChild(node)
      end
      world:addJoint(cc.PhysicsJointPin:construct(bodies[1], bodies[2], cc.p(0, 0)))
      world:setPostUpdateCallback(function() return world, bodies end)
      local listener = cc.EventListenerPhysicsContactWithBodies:create(bodies[3], bodies[4])
      listener:registerScriptHandler(function() return world ~= nil end, cc.Handler.EVENT_PHYSICS_CONTACT_BEGIN)
      self:getEventDispatcher():addEventListenerWithSceneGraphPriority(listener, self)
    end
""")


def test_nothing_outlives_its_scene_on_either_side(lua):
    lua.write("scenes/level.lua", LEVEL)

    def visit():
        lua("director:pushScene(lunarcade.scene('level'))")
        lua.tick(1 / 60, 2)
        lua("director:popScene()")
        lua.tick(0, 2)
        lua("if jit then jit.flush() end")  # a compiled trace holds the closures that it has met
        lua("collectgarbage() collectgarbage() cc.PhysicsBody:create()")
        lua.tick()
        return lua.game._host.ask(b"measure")[1], len(twins(lua.game._host).things)

    first = visit()
    assert visit() == visit() == first and first[1] <= 3
    gc.collect()
    ours = [each for each in gc.get_objects() if isinstance(each, physics.World)]
    assert [world.scene for world in ours if world.debug_draw] == []


@pytest.mark.parametrize("by_hand", [False, True])
@pytest.mark.parametrize(("answer", "beyond"), [("true", "false"), ("false", "true")])
def test_an_edge_box_holds_a_bullet_unless_a_handler_refuses(lua, by_hand, answer, beyond):
    lua(f"""
        world:setGravity(cc.p(0, 0))
        world:setAutoStep({str(not by_hand).lower()})
        put(cc.PhysicsBody:createEdgeBox(cc.size(400, 400), cc.PhysicsMaterial(1, 0, 0), 0), 0, 0)
        _G.bullet, _G.hits = ball(0, 0), 0
        bullet:setVelocity(cc.p(100000, 0))
        listen("BEGIN", function() _G.hits = hits + 1 return {answer} end)
        for _ = 1, 3 do world:step(0.1) end
        """)
    for _ in range(3):
        lua.tick(1 / 60)
    assert lua("print(bullet:getPosition().x > 200, hits)") == f"{beyond} 1"


def test_a_ball_rolls_over_tiles_that_are_bodies_of_their_own(lua):
    lua("""
        local lively = cc.PhysicsMaterial(1, 1, 0)
        for x = 0, 640, 32 do
          put(cc.PhysicsBody:createBox(cc.size(32, 32), lively), x, -16, 0):setDynamic(false)
        end
        _G.roller = put(cc.PhysicsBody:createCircle(8, lively), 0, 7.92, 0)
        roller:setVelocity(cc.p(500, 0))
        """)
    for _ in range(60):
        lua.tick(1 / 60)
    assert lua("show(roller:getVelocity(), roller:getPosition().y)") == "500 0 7.92"
