"""Scenes and nodes that write down their hooks, and a script engine that does the same."""

from lunarcade import Node, Scene


class Logged:
    def __init__(self, log, name, **reactions):
        super().__init__(name=name)
        self.log, self.reactions = log, reactions

    def note(self, event):
        self.log.append(f"{self.name} {event}")
        self.reactions.pop(event, lambda: None)()

    def on_enter(self):
        self.note("enter")

    def on_enter_transition_did_finish(self):
        self.note("finish")

    def on_exit_transition_did_start(self):
        self.note("xstart")

    def on_exit(self):
        self.note("exit")

    def on_cleanup(self):
        self.note("cleanup")


class LoggedScene(Logged, Scene):
    pass


class LoggedNode(Logged, Node):
    pass


class Log(list):
    def scene(self, name, **reactions):
        """Make a scene. Each reaction is called once, inside the hook that it is named for."""
        return LoggedScene(self, name, **reactions)

    def node(self, name, **reactions):
        return LoggedNode(self, name, **reactions)

    def retain_script_object(self, owner, target):
        self.append(f"{target.name} retain")

    def release_script_object(self, owner, target):
        self.append(f"{target.name} release")

    def take(self):
        """Return the entries so far, as one string, and forget them."""
        text = ", ".join(self)
        self.clear()
        return text

    def stack(self, director, names):
        """Run a scene for each name, bottom first, and return them with the log empty."""
        scenes = [self.scene(name) for name in names]
        for scene in scenes:
            director.push_scene(scene)
            director.tick(0)
        self.clear()
        return scenes


def names(director):
    return "".join(scene.name for scene in director.scene_stack)
