// Where the bot is and where it is going. It walks level and straight, through anything.

const BLOCKS_PER_TICK = 0.28 // a sprint
const ZERO = { x: 0, y: 0, z: 0 }

class Body {
  tick = 0
  yaw = 0
  pitch = 0
  held = {} // fields that override those of every input
  #digging = null
  #route = []
  #speed = BLOCKS_PER_TICK
  #onArrival = null

  constructor (eyes) {
    this.eyes = eyes
  }

  // Pass through these [x, z] points. Without `onArrival`, go round them for ever.
  follow (route, onArrival, speed) {
    this.#speed = speed ?? BLOCKS_PER_TICK
    this.#route = route
    this.#onArrival = onArrival
  }

  dig (block, ticks, onDone) {
    this.#digging = { block, onDone, first: this.tick, last: this.tick + ticks }
  }

  // Advance one tick, and return its PlayerAuthInput.
  step () {
    const arrived = this.#route.length > 0 && this.#walk()
    const blockActions = this.#digging ? this.#strike() : []
    const input = {
      pitch: this.pitch,
      yaw: this.yaw,
      head_yaw: this.yaw,
      position: this.eyes,
      input_data: blockActions.length ? ['block_action'] : [],
      block_action: blockActions.length ? blockActions : undefined,
      input_mode: 'mouse',
      play_mode: 'normal',
      interaction_model: 'crosshair',
      tick: BigInt(++this.tick),
      move_vector: ZERO,
      interact_rotation: ZERO,
      delta: ZERO,
      analogue_move_vector: ZERO,
      camera_orientation: ZERO,
      raw_move_vector: ZERO,
      // Only 1.26.45 has these, and the game always sets them.
      transaction_presence: true,
      item_stack_request_presence: true,
      block_action_presence: true,
      vehicle_rotation_presence: true,
      predicted_vehicle_presence: true
    }
    if (arrived) queueMicrotask(this.#onArrival)
    return { ...input, ...this.held }
  }

  #strike () {
    const { block, onDone, first, last } = this.#digging
    if (this.tick === first) return [{ action: 'start_break', ...block }]
    if (this.tick < last) return []
    this.#digging = null
    queueMicrotask(onDone)
    return [{ action: 'predict_break', ...block }]
  }

  #walk () {
    const [x, z] = this.#route[0]
    const [dx, dz] = [x - this.eyes.x, z - this.eyes.z]
    const share = Math.min(1, this.#speed / Math.hypot(dx, dz))
    this.yaw = Math.atan2(-dx, dz) * 180 / Math.PI
    this.eyes = { x: this.eyes.x + dx * share, y: this.eyes.y, z: this.eyes.z + dz * share }
    if (share < 1) return false
    const reached = this.#route.shift()
    if (!this.#onArrival) this.#route.push(reached)
    return this.#route.length === 0
  }
}

module.exports = { Body }
