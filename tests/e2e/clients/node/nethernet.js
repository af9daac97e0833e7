// NetherNet as a transport for bedrock-protocol, on Google's libwebrtc, which the game uses too.
// The npm package brings framing, the client's identity and LAN discovery. The HTTP exchange and
// the checks of the server's identity are here, and follow Mojang's guide.
//
// It uses every interface and may broadcast, so it must run in a network namespace.

const assert = require('node:assert')
const crypto = require('node:crypto')
const http = require('node:http')
const https = require('node:https')
const { Client, SignalStructure, SignalType } = require('nethernet')
const { extractFingerprints, fingerprintsPayload } = require('nethernet/src/identity')

const BATCH_MARK = Buffer.from([0xfe]) // RakNet's alone, but bedrock-protocol expects it
const PATIENCE_MS = 60_000
const IDENTITY_LINE = /^a=identity:(.*)\r\n/m

function ask (url, ca, offer) {
  const options = { ca, method: offer ? 'POST' : 'GET', headers: offer && { 'Content-Type': 'application/sdp' } }
  return new Promise((resolve, reject) => {
    (url.startsWith('https') ? https : http).request(url, options, async (response) => {
      const body = Buffer.concat(await response.toArray()).toString()
      if (response.statusCode === 200) resolve(body)
      else reject(new Error(`${response.statusCode} ${body}`))
    }).on('error', reject).end(offer)
  })
}

// As the game does: HTTPS first, and HTTP only if the server declines with an alert.
async function probe (address, ca) {
  const at = async (url) => ({ url, status: JSON.parse(await ask(url, ca)) })
  return at(`https://${address}/v1/join`).catch((error) => {
    assert.match(error.message, /alert handshake failure/)
    return at(`http://${address}/v1/join`)
  })
}

function verify (key, signed, signature) {
  const genuine = crypto.verify('SHA384', Buffer.from(signed), { key, dsaEncoding: 'ieee-p1363' }, Buffer.from(signature, 'base64url'))
  assert(genuine, "a signature in the server's identity is wrong")
}

// The key that a player would be asked to trust.
function keyBehind (answer) {
  const envelope = JSON.parse(Buffer.from(answer.match(IDENTITY_LINE)[1], 'base64'))
  const { token, fingerprints } = JSON.parse(envelope.assertion)
  const [header, payload, signature] = token.split('.')
  const claims = JSON.parse(Buffer.from(payload, 'base64url'))
  const key = crypto.createPublicKey({ key: claims.cpk, format: 'jwk' })
  verify(key, `${header}.${payload}`, signature)
  assert(claims.iat * 1000 <= Date.now() && Date.now() < claims.exp * 1000)
  const [detachedHeader, detachedSignature] = fingerprints.split('..')
  const signed = Buffer.from(fingerprintsPayload(extractFingerprints(answer))).toString('base64url')
  verify(key, `${detachedHeader}.${signed}`, detachedSignature)
  return key.export({ format: 'der', type: 'spki' }).toString('base64')
}

// bedrock-protocol sets onConnected, onEncapsulated and onCloseConnection.
class NetherNetTransport {
  // `address` is HOST:PORT, or "lan" for the first server in the LAN list.
  constructor ({ address, ca, identity, emit, onSent }) {
    Object.assign(this, { address, ca, identity, emit, onSent })
  }

  connect () {
    const onLan = this.address === 'lan'
    const peer = this.peer = new Client(0n, onLan ? undefined : '127.0.0.1', {
      webrtcBackend: 'wrtc',
      iceServers: [],
      identity: this.identity(),
      responseTimeoutMs: PATIENCE_MS,
      inactivityTimeoutMs: PATIENCE_MS
    })
    const accept = peer.handleAnswer.bind(peer)
    peer.handleAnswer = (signal) => {
      this.emit('answer', { key: keyBehind(signal.data), candidates: signal.data.match(/candidate:.*/g) })
      accept({ ...signal, data: signal.data.replace(IDENTITY_LINE, '') })
    }
    peer.on('connected', () => this.onConnected())
    peer.on('encapsulated', (batch) => this.onEncapsulated({ buffer: Buffer.concat([BATCH_MARK, batch]) }))
    // Later, so that the batches that came before the goodbye are read first.
    peer.on('disconnect', (_, reason) => setImmediate(() => this.#end(reason)))
    if (onLan) this.#pickFromLanList()
    else this.#signalOverHttp().catch((error) => this.#end(error.message))
  }

  sendReliable (buffer) {
    this.onSent(buffer.length - BATCH_MARK.length)
    this.peer.send(buffer.subarray(BATCH_MARK.length))
  }

  close () {
    this.peer?.close()
  }

  #pickFromLanList () {
    this.peer.once('pong', (pong) => {
      this.emit('advert', pong.data)
      this.peer.serverNetworkId = BigInt(pong.sender_id)
      this.peer.connect()
    })
  }

  async #signalOverHttp () {
    const { url, status } = await probe(this.address, this.ca)
    this.emit('status', { url, ...status })
    const peer = this.peer
    const offer = await new Promise((resolve) => {
      peer.signalHandler = (signal) => signal.type === SignalType.ConnectRequest && resolve(signal.data)
      peer.connect()
    })
    const answer = await ask(`${url}/${peer.networkId}`, this.ca, offer)
    peer.handleSignal(new SignalStructure(SignalType.ConnectResponse, peer.connectionId, answer))
  }

  #end (reason) {
    this.emit('ended', reason)
    this.onCloseConnection(reason)
  }
}

module.exports = { NetherNetTransport }
