// jsp-raknet as a transport for bedrock-protocol. Its default, raknet-native, needs a compiler on
// most machines and always binds every interface.

const { Client, EncapsulatedPacket, Reliability } = require('jsp-raknet')
const { SlidingOrderedWindow } = require('jsp-raknet/js/SlidingWindow')
const { DataPacket } = require('jsp-raknet/js/protocol/DataPacket')
const OpenConnectionRequest1 = require('jsp-raknet/js/protocol/OpenConnectionRequest1').default

const LOOPBACK = '127.0.0.1'
const RAKNET_PROTOCOL = 11
const RELIABLE_WINDOW = 4096 // the game's own
const AFTER_MAGIC = 17
const SECURITY_FLAG = AFTER_MAGIC + 8

// The library speaks RakNet 10 and knows no cookies; the game speaks 11 and returns them.
class ModernClient extends Client {
  sendConnectionRequest () {
    const request = Object.assign(new OpenConnectionRequest1(), { mtuSize: this.mtuSize, protocol: RAKNET_PROTOCOL })
    request.encode()
    this.sendBuffer(request.buffer)
  }

  async handleOpenConnectionReply1 (reply) {
    if (!reply[SECURITY_FLAG]) return super.handleOpenConnectionReply1(reply)
    const cookie = reply.subarray(SECURITY_FLAG + 1, SECURITY_FLAG + 5)
    const withoutCookie = Buffer.concat([reply.subarray(0, SECURITY_FLAG + 1), reply.subarray(SECURITY_FLAG + 5)])
    const request = await super.handleOpenConnectionReply1(withoutCookie)
    const noChallenge = Buffer.alloc(1)
    return Buffer.concat([request.subarray(0, AFTER_MAGIC), cookie, noChallenge, request.subarray(AFTER_MAGIC)])
  }

  async handleOpenConnectionReply2 (reply) {
    if (this.connection) return // A slow server answers a repeated request too.
    super.handleOpenConnectionReply2(reply)
    // As it comes, it reads 400 datagrams a second and stalls for good after a lost one.
    const connection = this.connection
    connection.reliableReceiveWindow = new SlidingOrderedWindow(RELIABLE_WINDOW)
    connection.recieve = (buffer) => {
      connection.lastUpdate = Date.now()
      connection.receiveOnline(buffer)
    }
    connection.handleDatagram = (buffer) => {
      const datagram = DataPacket.from(buffer)
      connection.ackQueue.push(datagram.sequenceNumber)
      for (const frame of datagram.packets) connection.recievePacket(frame)
    }
    this.startTicking()
  }

  startTicking () {
    if (!this.int) super.startTicking()
  }
}

// bedrock-protocol sets onConnected, onEncapsulated and onCloseConnection.
class LoopbackTransport {
  constructor (port) {
    this.raknet = new ModernClient(LOOPBACK, port)
  }

  connect () {
    this.raknet.on('connected', () => this.onConnected())
    this.raknet.on('encapsulated', (frame) => this.onEncapsulated(frame))
    // Later, so that the batches that came before the goodbye are read first.
    this.raknet.once('disconnect', (reason) => setImmediate(() => this.onCloseConnection(reason)))
    this.raknet.socket.bind(0, LOOPBACK, () => this.raknet.connect())
  }

  sendReliable (buffer) {
    const frame = Object.assign(new EncapsulatedPacket(), { reliability: Reliability.ReliableOrdered, orderChannel: 0, buffer })
    this.raknet.connection?.addEncapsulatedToQueue(frame)
  }

  close () {
    this.raknet.close()
  }
}

module.exports = { LOOPBACK, LoopbackTransport }
