// One player, driven by tests/e2e/harness/bot.py. Orders come on standard input and events go to
// standard output, each a line of JSON. It leaves when its input ends, and exits once disconnected.
//
//   node bot.js '{"port": 19132, "name": "Alex", "version": "1.26.60", "radius": 4, "decode": true}'
//
// Other options:
//   nethernet   HOST:PORT or "lan", in place of RakNet on loopback
//   identity    whose key signs the offer: "own", which is the default, "other" or "none"
//   ca          a PEM certificate to trust for HTTPS
//   padding     this many random bytes are added to the Login
//   signIn      report the public key, and wait for the order sign_in with a token

const { randomBytes } = require('node:crypto')
const readline = require('node:readline')
// The package's index would load raknet-native.
const { Client } = require('bedrock-protocol/src/client')
const minecraftData = require('minecraft-data')
const { Body } = require('./body')
const { offerIdentity, useToken } = require('./identity')
const { NetherNetTransport } = require('./nethernet')
const { downloadPacks } = require('./packs')
const { LOOPBACK, LoopbackTransport } = require('./raknet')

const TICK_MS = 50
const GOODBYE_MS = 100
const LOADING_SCREEN_START = 1
// Without `decode`, any other packet is only counted.
const ESSENTIAL = new Set([
  'network_settings', 'server_to_client_handshake', 'play_status', 'resource_packs_info',
  'resource_pack_data_info', 'resource_pack_chunk_data', 'resource_pack_stack', 'start_game',
  'chunk_radius_update', 'disconnect'
])

const options = JSON.parse(process.argv[2])
const packetNames = minecraftData(`bedrock_${options.version}`).protocol.types.mcpe_packet[1][0].type[1].mappings
const traffic = { packets: {}, datagram_bytes: 0, largest_batch_sent: 0 }
let body

function emit (event, data) {
  const plain = (_, value) => {
    if (value?.type === 'Buffer') return Buffer.from(value.data).toString('base64')
    return typeof value === 'bigint' ? Number(value) : value
  }
  console.log(JSON.stringify({ event, data }, plain))
}

function varint (bytes, at) {
  return bytes[at] < 0x80 ? bytes[at] : bytes[at] - 0x80 + 0x80 * varint(bytes, at + 1)
}

class CountingClient extends Client {
  readPacket (bytes) {
    const name = packetNames[varint(bytes, 0)]
    traffic.packets[name] = (traffic.packets[name] ?? 0) + 1
    const movesUs = name === 'move_player' && varint(bytes, 1) === Number(this.entityId)
    this.unread = { name, size: bytes.length }
    if (options.decode || movesUs || ESSENTIAL.has(name)) super.readPacket(bytes)
  }
}

const client = new CountingClient({
  host: LOOPBACK,
  port: options.port,
  username: options.name,
  version: options.version,
  offline: true,
  raknetBackend: 'jsp-raknet',
  connectTimeout: 60_000,
  skinData: options.padding && { Padding: randomBytes(options.padding).toString('base64') },
  conLog: null
})
if (options.nethernet) {
  client.connection = new NetherNetTransport({
    address: options.nethernet,
    ca: options.ca,
    identity: () => offerIdentity(client, options.identity),
    emit,
    onSent: (size) => { traffic.largest_batch_sent = Math.max(traffic.largest_batch_sent, size) }
  })
} else {
  client.connection = new LoopbackTransport(options.port)
  client.connection.raknet.socket.on('message', (datagram) => { traffic.datagram_bytes += datagram.length })
}

client.on('packet', ({ data, metadata }) => {
  const leftOver = client.unread.size - metadata.size
  if (leftOver) emit('fault', `${leftOver} bytes are left over in ${data.name}`)
  emit(data.name, data.params)
})
client.on('error', (error) => emit('fault', `${client.unread?.name}: ${error.message}`))
client.on('close', () => {
  emit('closed', {})
  process.stdin.destroy()
  exitSoon()
})

downloadPacks(client, emit)
client.on('start_game', (start) => {
  body = new Body(start.player_position)
  client.write('request_chunk_radius', { chunk_radius: options.radius, max_radius: options.radius })
  client.write('serverbound_loading_screen', { type: LOADING_SCREEN_START })
})
client.on('move_player', (move) => {
  if (move.runtime_id === Number(client.entityId)) body.eyes = move.position
})
client.on('spawn', () => {
  const ticking = setInterval(() => client.write('player_auth_input', body.step()), TICK_MS)
  client.on('close', () => clearInterval(ticking))
})

const orders = {
  sign_in: ({ token }) => {
    useToken(client, token)
    client.connect()
  },
  send: ({ name, params }) => client.write(name, params),
  walk: ({ route }) => body.follow(route, () => emit('arrived', body.eyes)),
  patrol: ({ route, speed }) => body.follow(route, null, speed),
  hold_input: ({ fields }) => { body.held = fields },
  dig: ({ ticks, ...block }) => body.dig(block, ticks, () => emit('dug', {})),
  report_traffic: () => emit('traffic', traffic)
}
readline.createInterface({ input: process.stdin })
  .on('line', (line) => {
    const { order, ...details } = JSON.parse(line)
    orders[order](details)
  })
  .on('close', () => {
    client.close()
    exitSoon()
  })

if (options.signIn) emit('public_key', client.clientX509)
else client.connect()

// A pipe takes its output in pieces, and exiting would drop the rest, with the reason for it.
function exitSoon () {
  setTimeout(() => process.stdout.write('', () => process.exit()), GOODBYE_MS)
}
