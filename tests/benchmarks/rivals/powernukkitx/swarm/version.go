package main

// The swarm's version.go and network.go, for the gophertunnel that speaks 1.20.40.

import (
	"context"
	"net"
	"sync/atomic"

	"github.com/sandertv/go-raknet"
	"github.com/sandertv/gophertunnel/minecraft"
	"github.com/sandertv/gophertunnel/minecraft/protocol/packet"
)

const largestPacket = 8 << 20

// This release finds a network only by its name, so each player's flag goes by the context.
func init() { minecraft.RegisterNetwork("muffled", muffled{}) }

type deafKey struct{}

func dial(ctx context.Context, dialer minecraft.Dialer, address string, deaf *atomic.Bool) (*minecraft.Conn, error) {
	return dialer.DialContext(context.WithValue(ctx, deafKey{}, deaf), "muffled", address)
}

func packetsFrom(conn *minecraft.Conn) func() ([]byte, error) {
	room := make([]byte, largestPacket)
	return func() ([]byte, error) {
		size, err := conn.Read(room)
		return room[:size], err
	}
}

func pressNothing(input *packet.PlayerAuthInput) { input.InputData = 0 }

type muffled struct{ minecraft.RakNet }

func (muffled) DialContext(ctx context.Context, address string) (net.Conn, error) {
	conn, err := raknet.DialContext(ctx, address)
	return muffledConn{conn, ctx.Value(deafKey{}).(*atomic.Bool)}, err
}

type muffledConn struct {
	*raknet.Conn
	deaf *atomic.Bool
}

func (c muffledConn) ReadPacket() ([]byte, error) {
	for {
		if batch, err := c.Conn.ReadPacket(); err != nil || !c.deaf.Load() {
			return batch, err
		}
	}
}
