"""The player: how she runs and jumps, and how that looks."""

import controls
import effects

from lunarcade import Node, Sprite, Vec2, easing, physics
from lunarcade.actions import ScaleTo

POSE = ":resources:images/animated_characters/female_adventurer/femaleAdventurer_{}.png"
FEET = Vec2(0, -34)

RUN_SPEED, GRIP, AIR_GRIP = 420, 3600, 2400
JUMP_SPEED, FALL_SPEED = 1060, 1300
COYOTE_TIME = 0.1  # a jump still works for so long after she has left an edge,
BUFFER_TIME = 0.12  # and for so long before she lands


class Hero(Node):
    def __init__(self, position: Vec2) -> None:
        super().__init__(position=position, name="hero")
        shape = physics.Box((24, 56), radius=6, friction=0)
        self.body = physics.Body(self, shape, fixed_rotation=True, walk_speed=0)
        # The picture is a child, so that it can be squashed without changing her shape.
        self.sprite = self.add_child(Sprite(POSE.format("idle"), position=FEET))
        self.sprite.anchor, self.sprite.scale = (0.5, 0), 0.8
        self.air_time = self.jump_wanted = self.stride = 0.0
        self.jumping = False
        controls.on_press(self, controls.JUMP, self.want_jump)

    def want_jump(self) -> None:
        self.jump_wanted = BUFFER_TIME

    def launch(self, speed: float, *, jumping: bool) -> None:
        """Send her upwards. If she is `jumping`, letting go of the button cuts the rise short."""
        self.body.velocity_y, self.jumping = speed, jumping
        self.air_time, self.jump_wanted = COYOTE_TIME, 0
        self.squash(0.62, 0.98)

    def squash(self, width: float, height: float) -> None:
        self.sprite.stop_actions()
        self.sprite.scale_x, self.sprite.scale_y = width, height
        self.sprite.run_action(ScaleTo(0.25, 0.8).eased(easing.BACK_OUT))

    def on_update(self, dt: float) -> None:
        if self.body.enabled:
            self.run(dt)
            self.jump(dt)
            self.animate(dt)

    def run(self, dt: float) -> None:
        gap = controls.steering(self.director) * RUN_SPEED - self.body.walk_speed
        most = (AIR_GRIP if self.air_time else GRIP) * dt
        self.body.walk_speed += max(-most, min(gap, most))
        if controls.ducking(self.director):
            self.body.drop_through()

    def jump(self, dt: float) -> None:
        body = self.body
        if body.ground and self.air_time > 0.2:
            self.squash(0.98, 0.62)
            effects.dust(self.parent, self.position + FEET)
        self.air_time = 0 if body.ground else self.air_time + dt
        if self.jump_wanted > 0 and self.air_time < COYOTE_TIME:
            self.launch(JUMP_SPEED, jumping=True)
            effects.dust(self.parent, self.position + FEET)
            effects.sound("jump1", 0.3)
        self.jump_wanted -= dt

        if body.velocity_y <= 0:
            body.gravity_scale = 1.3 if body.velocity_y > -FALL_SPEED else 0
        else:
            let_go = self.jumping and not controls.held(self.director, controls.JUMP)
            body.gravity_scale = 3 if let_go else 1

    def animate(self, dt: float) -> None:
        speed = self.body.walk_speed
        self.stride += abs(speed) * dt / 24
        if self.air_time >= COYOTE_TIME:
            pose = "jump" if self.body.velocity_y > 0 else "fall"
        else:
            pose = f"walk{int(self.stride) % 8}" if speed else "idle"
        self.sprite.image = POSE.format(pose)
        if speed:
            self.sprite.flip_x = speed < 0
