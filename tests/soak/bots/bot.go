package main

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"net"
	"time"

	"github.com/df-mc/go-nethernet"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/sandertv/gophertunnel/minecraft"
	"github.com/sandertv/gophertunnel/minecraft/protocol/login"
	"github.com/sandertv/gophertunnel/minecraft/protocol/packet"
)

const (
	joinPatience = 90 * time.Second
	mostFaults   = 5 // that one visit reports
)

// bot is one visit of a player who decodes all that it is sent.
type bot struct {
	player
	conduct
	decoder
	server net.Addr
	id     uint64
	view   view
	faults int
}

func newBot(name string, seed uint64) *bot {
	random := rand.New(rand.NewPCG(seed, 0))
	return &bot{player: player{name: name}, conduct: conduct{random: random}, view: view{}}
}

func (b *bot) visit(address string) {
	conn, err := b.connect(address)
	if err == nil {
		b.Lock()
		b.conn = conn
		b.Unlock()
		emit("spawned", map[string]any{"name": b.name, "port": portOf(conn.LocalAddr())})
		go b.live()
	}
	for err == nil {
		_, err = conn.ReadBytes()
	}
	if !b.leaving.Load() {
		emit("dropped", map[string]any{"name": b.name, "why": err.Error()})
	}
}

func (b *bot) connect(address string) (*minecraft.Conn, error) {
	ctx, cancel := context.WithTimeout(context.Background(), joinPatience)
	defer cancel()
	dialer := minecraft.Dialer{IdentityData: login.IdentityData{DisplayName: b.name}, PacketFunc: b.hear}
	conn, err := dialer.DialContextNetwork(ctx, addressed{networkFor(address, &b.deaf), &b.server}, address)
	if err != nil {
		return nil, err
	}
	return conn, conn.DoSpawnContext(ctx)
}

// hear is given each packet in the order in which it came, which gophertunnel's reading does not keep.
func (b *bot) hear(header packet.Header, payload []byte, from, _ net.Addr) {
	if from != b.server {
		return
	}
	pk, err := b.decode(header, payload)
	b.Lock()
	defer b.Unlock()
	if err == nil && !b.noteOwn(pk) {
		err = b.view.note(pk)
	}
	if err != nil {
		if b.faults++; b.faults <= mostFaults {
			emit("fault", fmt.Sprintf("%s: %v", b.name, err))
		}
	}
}

// noteOwn reports whether the packet was about the bot itself.
func (b *bot) noteOwn(pk packet.Packet) bool {
	switch pk := pk.(type) {
	case *packet.StartGame:
		b.id = pk.EntityRuntimeID
		b.standAt(pk.PlayerPosition)
	case *packet.MovePlayer:
		if pk.EntityRuntimeID != b.id {
			return false
		}
		b.standAt(pk.Position)
	case *packet.DeathInfo:
		b.die()
	default:
		return false
	}
	return true
}

func (b *bot) standAt(eyes mgl32.Vec3) {
	b.feet = eyes.Sub(mgl32.Vec3{0, eyeHeight, 0})
	b.rejoinRoute()
}

func (b *bot) copyOfView() view {
	b.Lock()
	defer b.Unlock()
	return maps.Clone(b.view)
}

// addressed notes the server's address. It also has NetherNet work out its addresses only once:
// gophertunnel asks for both with every packet, and they cost more than the packet does.
type addressed struct {
	minecraft.Network
	server *net.Addr
}

func (a addressed) DialContext(ctx context.Context, address string) (net.Conn, error) {
	conn, err := a.Network.DialContext(ctx, address)
	if err != nil {
		return nil, err
	}
	*a.server = conn.RemoteAddr()
	if webrtc, ok := conn.(netherNetConn); ok {
		return addressedConn{webrtc, conn.LocalAddr(), *a.server}, nil
	}
	return conn, nil
}

type addressedConn struct {
	netherNetConn
	local, remote net.Addr
}

func (c addressedConn) LocalAddr() net.Addr  { return c.local }
func (c addressedConn) RemoteAddr() net.Addr { return c.remote }

func portOf(local net.Addr) int {
	if webrtc, ok := local.(*nethernet.Addr); ok {
		return int(webrtc.SelectedCandidate.Port)
	}
	return local.(*net.UDPAddr).Port
}
