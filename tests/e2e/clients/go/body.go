package main

import (
	"sync"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/sandertv/gophertunnel/minecraft"
	"github.com/sandertv/gophertunnel/minecraft/protocol"
	"github.com/sandertv/gophertunnel/minecraft/protocol/packet"
)

const blocksPerTick = 0.21 // a walk

// body is where the player is. It walks level and straight, through anything.
type body struct {
	sync.Mutex
	eyes mgl32.Vec3
	tick uint64
}

// place puts the body where the server says that it is.
func (b *body) place(eyes mgl32.Vec3) {
	b.Lock()
	defer b.Unlock()
	b.eyes = eyes
}

func (b *body) position() mgl32.Vec3 {
	b.Lock()
	defer b.Unlock()
	return b.eyes
}

// walk sends an input each tick until the body is at x and z.
func (b *body) walk(conn *minecraft.Conn, x, z float32) {
	for arrived := false; !arrived; {
		eyes := b.position()
		step := mgl32.Vec3{x - eyes.X(), 0, z - eyes.Z()}
		if arrived = step.Len() <= blocksPerTick; !arrived {
			step = step.Normalize().Mul(blocksPerTick)
		}
		b.place(eyes.Add(step))
		b.tick++
		input := &packet.PlayerAuthInput{
			Position:  b.position(),
			InputData: protocol.NewInputFlags(packet.InputFlagCount),
			InputMode: packet.InputModeMouse,
			Tick:      b.tick,
		}
		if conn.WritePacket(input) != nil {
			return
		}
		time.Sleep(time.Second / 20)
	}
	emit("arrived", b.position())
}
