"""Sounds and puffs of particles."""

from dataclasses import replace

from lunarcade import Node, ParticleSettings, ParticleSystem, Vec2, audio

DUST = ParticleSettings(
    count=10, duration=0, life=0.35, angle_variance=90, speed=90, speed_variance=50,
    source_variance=(14, 0), start_size=16, end_size=30, start_color=(255, 255, 255, 190),
)  # fmt: skip
SPARKLE = ParticleSettings(
    count=8, duration=0, life=0.45, speed=190, speed_variance=60, gravity=(0, -400),
    start_size=36, end_size=8, end_spin_variance=240, end_color=(255, 255, 255, 255),
)  # fmt: skip
SHOWER = replace(SPARKLE, count=50, life=1.1, life_variance=0.3, speed=260, speed_variance=180)


def sound(name: str, volume: float = 0.5, pitch: float = 1) -> None:
    audio.play(f":resources:sounds/{name}.wav", volume=volume, pitch=pitch)


def dust(parent: Node, at: Vec2) -> None:
    parent.add_child(ParticleSystem(DUST, position=at, auto_remove=True))


def stars(parent: Node, at: Vec2, settings: ParticleSettings = SPARKLE) -> None:
    parent.add_child(ParticleSystem(settings, image="spark.png", position=at, auto_remove=True))
