extends Node
## Plays short sounds, which it synthesizes when the game starts.

const RATE: int = 22050
const EARSHOT: float = 16.0 * Game.TILE
## For each sound: its first and last pitch in hertz, its seconds, and its share of noise.
const RECIPES: Dictionary[String, Vector4] = {
	"footstep": Vector4(110.0, 70.0, 0.06, 0.3),
	"coin": Vector4(2100.0, 2000.0, 0.3, 0.0),
	"gunshot": Vector4(520.0, 140.0, 0.15, 0.3),
	"explosion": Vector4(90.0, 30.0, 0.9, 0.7),
	"huh": Vector4(300.0, 460.0, 0.2, 0.0),
	"shout": Vector4(620.0, 930.0, 0.35, 0.05),
	"scream": Vector4(1300.0, 900.0, 0.4, 0.05),
	"bark": Vector4(380.0, 200.0, 0.15, 0.3),
	"hurt": Vector4(240.0, 70.0, 0.3, 0.4),
	"use": Vector4(440.0, 330.0, 0.07, 0.1),
}

var _streams: Dictionary[String, AudioStreamWAV] = {}

@onready var _game := Game.of(self)


func _ready() -> void:
	for sound in RECIPES:
		_streams[sound] = _synthesize(RECIPES[sound])
	var player: Player = _game.player
	_game.noises.made.connect(_play)
	player.was_hurt.connect(func() -> void: _play(player.global_position, "hurt"))
	player.hands.used.connect(func() -> void: _play(player.global_position, "use"))
	for agent: WatchkeepAgent in _game.find_children("*", "WatchkeepAgent"):
		agent.emitted.connect(func(event: String) -> void: _play(agent.global_position, event))


func _synthesize(recipe: Vector4) -> AudioStreamWAV:
	var count := int(recipe.z * RATE)
	var samples := PackedByteArray()
	samples.resize(2 * count)
	var phase := 0.0
	for index in count:
		var progress := float(index) / count
		phase += TAU * lerpf(recipe.x, recipe.y, progress) / RATE
		var envelope := minf(index / 100.0, 1.0) * pow(1.0 - progress, 2.0)
		var wave := lerpf(sin(phase), randf_range(-1.0, 1.0), recipe.w)
		samples.encode_s16(2 * index, int(8000.0 * envelope * wave))
	var stream := AudioStreamWAV.new()
	stream.format = AudioStreamWAV.FORMAT_16_BITS
	stream.mix_rate = RATE
	stream.data = samples
	return stream


func _play(point: Vector2, sound: String) -> void:
	if sound not in _streams:
		return
	var speaker := AudioStreamPlayer2D.new()
	speaker.stream = _streams[sound]
	speaker.position = point
	speaker.max_distance = EARSHOT
	speaker.autoplay = true
	speaker.finished.connect(speaker.queue_free)
	add_child(speaker)
