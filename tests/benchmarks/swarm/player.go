package main

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/sandertv/gophertunnel/minecraft"
	"github.com/sandertv/gophertunnel/minecraft/protocol"
	"github.com/sandertv/gophertunnel/minecraft/protocol/login"
	"github.com/sandertv/gophertunnel/minecraft/protocol/packet"
)

const (
	eyeHeight  = 1.62
	viewRadius = 10
	pingEvery  = 37 * time.Millisecond // out of step with the ticks
)

// report is what happened to a player since the last one. Only a witness counts moves and pings.
type report struct {
	Moves     int       `json:"moves"`
	Chunks    int       `json:"chunks"`
	PutBack   int       `json:"put_back"`
	PingTimes []float64 `json:"ping_seconds"`
}

// player sends an input every tick. A witness reads all that it is sent; the others stop reading
// once they have a route, and only acknowledge, which leaves the cores to the server.
type player struct {
	name    string
	witness bool
	deaf    atomic.Bool
	leaving atomic.Bool

	sync.Mutex
	conn  *minecraft.Conn
	feet  mgl32.Vec3
	route [][3]float32
	next  int
	speed float32
	seen  report
}

var began = time.Now()

func (p *player) play(address string) {
	err := p.join(address)
	if err == nil {
		go p.sendInputs()
		if p.witness {
			go p.sendPings()
		}
		err = p.read()
	}
	if !p.leaving.Load() {
		emit("fault", fmt.Sprintf("%s: %v", p.name, err))
	}
}

func (p *player) join(address string) error {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()
	dialer := minecraft.Dialer{IdentityData: login.IdentityData{DisplayName: p.name}}
	conn, err := dial(ctx, dialer, address, &p.deaf)
	if err != nil {
		return err
	}
	if err := conn.DoSpawnContext(ctx); err != nil {
		return err
	}
	p.Lock()
	defer p.Unlock()
	p.conn, p.feet = conn, conn.GameData().PlayerPosition.Sub(mgl32.Vec3{0, eyeHeight, 0})
	emit("spawned", p.name)
	return conn.WritePacket(&packet.RequestChunkRadius{ChunkRadius: viewRadius, MaxChunkRadius: viewRadius})
}

func (p *player) read() error {
	for next := packetsFrom(p.conn); ; {
		data, err := next()
		if err != nil {
			return err
		}
		var header packet.Header
		if payload := bytes.NewBuffer(data); header.Read(payload) == nil {
			p.note(header.PacketID, payload)
		}
	}
}

func (p *player) note(id uint32, payload *bytes.Buffer) {
	p.Lock()
	defer p.Unlock()
	switch id {
	case packet.IDMoveActorDelta, packet.IDMoveActorAbsolute:
		p.seen.Moves++
	case packet.IDLevelChunk:
		p.seen.Chunks++
	case packet.IDMovePlayer:
		var move packet.MovePlayer
		move.Marshal(protocol.NewReader(payload, 0, false))
		if move.EntityRuntimeID == p.conn.GameData().EntityRuntimeID {
			p.feet = move.Position.Sub(mgl32.Vec3{0, eyeHeight, 0})
			p.seen.PutBack++
			emit("moved", p.name)
		}
	case packet.IDNetworkStackLatency:
		var echo packet.NetworkStackLatency
		echo.Marshal(protocol.NewReader(payload, 0, false))
		if !echo.NeedsResponse {
			p.seen.PingTimes = append(p.seen.PingTimes, (time.Since(began) - time.Duration(echo.Timestamp)).Seconds())
		}
	}
}

func (p *player) sendInputs() {
	tick := uint64(0)
	for range time.Tick(time.Second / 20) {
		tick++
		feet, step := p.step()
		if p.conn.WritePacket(inputFor(feet, step, tick)) != nil || p.conn.Flush() != nil {
			return
		}
	}
}

func inputFor(feet, step mgl32.Vec3, tick uint64) *packet.PlayerAuthInput {
	yaw := float32(math.Atan2(float64(-step.X()), float64(step.Z())) * 180 / math.Pi)
	input := &packet.PlayerAuthInput{
		Position:  feet.Add(mgl32.Vec3{0, eyeHeight, 0}),
		Delta:     step,
		Yaw:       yaw,
		HeadYaw:   yaw,
		InputMode: packet.InputModeMouse,
		Tick:      tick,
	}
	pressNothing(input)
	return input
}

// step goes a tick's way along the route. It climbs before it crosses, and crosses before it drops.
func (p *player) step() (feet, step mgl32.Vec3) {
	p.Lock()
	defer p.Unlock()
	before := p.feet
	for left := p.speed; left > 0 && len(p.route) > 1; {
		goal := mgl32.Vec3(p.route[p.next])
		p.feet[1] = max(p.feet.Y(), goal.Y())
		way := mgl32.Vec3{goal.X() - p.feet.X(), 0, goal.Z() - p.feet.Z()}
		if way.Len() > left {
			p.feet = p.feet.Add(way.Normalize().Mul(left))
			break
		}
		p.feet, p.next = goal, (p.next+1)%len(p.route)
		left -= max(way.Len(), 0.01)
	}
	return p.feet, p.feet.Sub(before)
}

func (p *player) sendPings() {
	for range time.Tick(pingEvery) {
		ping := &packet.NetworkStackLatency{Timestamp: int64(time.Since(began)), NeedsResponse: true}
		if p.conn.WritePacket(ping) != nil || p.conn.Flush() != nil {
			return
		}
	}
}

// follow with no route stands still.
func (p *player) follow(route [][3]float32, speed float32) {
	p.Lock()
	defer p.Unlock()
	p.route, p.next, p.speed = route, 0, speed
	p.deaf.Store(!p.witness)
}

func (p *player) takeReport() report {
	p.Lock()
	defer p.Unlock()
	seen := p.seen
	p.seen = report{}
	return seen
}

func (p *player) leave() {
	p.leaving.Store(true)
	p.Lock()
	defer p.Unlock()
	if p.conn != nil {
		go p.conn.Close()
	}
}
