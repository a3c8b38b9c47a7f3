"""Random stack calls from everywhere, with hooks that raise, against a plain list as the model."""

import re

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from lunarcade import Director, DirectorError, Node, Scene
from lunarcade.transitions import Fade

HOOKS = {
    "on_enter": "e",
    "on_enter_transition_did_finish": "f",
    "on_exit_transition_did_start": "s",
    "on_exit": "x",
    "on_cleanup": "c",
}
WHOLE_STAYS = r"(\+(efsx)*c-)*"
STAYS_SO_FAR = WHOLE_STAYS + r"(\+(efsx)*(e|ef|efs)?)?"
SCENES = 5

calls = st.tuples(
    st.sampled_from(["push"] * 6 + ["replace"] * 4 + ["pop"] * 3 + ["root", "level", "remove"]),
    st.integers(0, SCENES - 1),
    st.sampled_from([None, None, Fade(0), Fade(0.1), Fade(1)]),
)


class HookError(Exception):
    pass


class Machine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.director = Director(script_engine=self)
        self.scenes = [self.make_scene() for _ in range(SCENES)]
        self.model, self.plans, self.raised = [], {}, []
        self.call("push", 0, None)
        self.call("push", 1, None)

    def make_scene(self):
        scene = Scene()
        child = scene.add_child(Node())
        scene.life = child.life = ""
        for hook, letter in HOOKS.items():
            for node in scene, child:
                setattr(node, hook, lambda n=node, h=hook, x=letter: self.react(n, h, x))
        scene.on_update = lambda dt: self.react(scene, "on_update", "")
        return scene

    def retain_script_object(self, owner, target):
        target.life += "+"

    def release_script_object(self, owner, target):
        target.life += "-"

    def react(self, node, hook, letter):
        node.life += letter
        if hook == "on_cleanup":
            assert self.director._tearing_down or (node.parent or node) not in self.model
        if hook == "on_enter":
            assert self.director.running_scene is (node.parent or node)
        planned, raises = self.plans.pop(hook, ((), False))
        for call in planned:
            self.call(*call)
        if raises:
            self.raised.append(HookError())
            raise self.raised[-1]

    def call(self, name, number, transition):
        director, scene, model = self.director, self.scenes[number], self.model
        in_cleanup = scene._held_as_root_by and scene.children[0].life.count(
            "c"
        ) + scene.life.count("c") > 2 * scene.life.count("-")
        can_join = scene not in model and not in_cleanup
        method, args, valid, result = {
            "push": (director.push_scene, [scene], can_join, [*model, scene]),
            "replace": (
                director.replace_scene, [scene], can_join or model[-1:] == [scene],
                [*model[:-1], scene],
            ),
            "pop": (director.pop_scene, [], bool(model), model[:-1]),
            "root": (director.pop_to_root_scene, [], True, model[:1]),
            "level": (director.pop_to_scene_stack_level, [number + 1], True, model[: number + 1]),
            "remove": (
                director.remove_scene, [scene], scene in model, [s for s in model if s is not scene]
            ),
        }[name]  # fmt: skip
        hooks_before = [each.life.replace("+", "") for each in self.scenes]
        try:
            method(*args, transition=transition)
        except DirectorError:
            assert not valid or director._tearing_down
        else:
            assert valid
            self.model = result
        assert hooks_before == [each.life.replace("+", "") for each in self.scenes]

    @rule(call=calls)
    def call_from_outside(self, call):
        self.call(*call)

    @rule(
        hook=st.sampled_from([*HOOKS, "on_update"]),
        planned=st.lists(calls, max_size=3),
        raises=st.booleans(),
    )
    def plan_for_a_hook(self, hook, planned, raises):
        self.plans[hook] = planned, raises

    @rule(dt=st.sampled_from([0, 0.05, 0.6, 2]))
    def tick(self, dt):
        self.raised, caught = [], None
        try:
            self.director.tick(dt)
        except HookError as error:
            caught = error
        assert caught is (self.raised[0] if self.raised else None)
        assert "AssertionError" not in str(getattr(caught, "__notes__", ""))

    @rule(method=st.sampled_from(["pause", "resume"]))
    def pause_or_resume(self, method):
        getattr(self.director, method)()

    @rule()
    def no_call_is_lost(self):
        self.plans.clear()
        for _ in range(4):
            self.tick(2)
        assert self.director.ended or self.director.running_scene is self.model[-1]

    @invariant()
    def every_life_is_in_order(self):
        assert self.director.scene_stack == (() if self.director.ended else tuple(self.model))
        for scene in self.scenes:
            assert re.fullmatch(STAYS_SO_FAR, scene.life), scene.life
            assert scene.children[0].life == re.sub("[-+]", "", scene.life)

    def teardown(self):
        self.director.end()
        self.tick(0)
        for scene in self.scenes:
            assert re.fullmatch(WHOLE_STAYS, scene.life), scene.life


TestOneStayOneLife = Machine.TestCase
TestOneStayOneLife.settings = settings(max_examples=200, stateful_step_count=40)
