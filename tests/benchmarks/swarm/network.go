package main

import (
	"context"
	"log/slog"
	"net"
	"strings"
	"sync/atomic"

	"github.com/df-mc/go-nethernet"
	"github.com/df-mc/go-nethernet/endpoint"
	"github.com/sandertv/go-raknet"
	"github.com/sandertv/gophertunnel/minecraft"
)

// networkFor picks NetherNet for a URL. Its connections discard every batch while deaf is set.
func networkFor(address string, deaf *atomic.Bool) minecraft.Network {
	if strings.HasPrefix(address, "http") {
		silent := slog.New(slog.DiscardHandler)
		return muffled{minecraft.NetherNet{Signaling: endpoint.NewClient(), Log: silent}, deaf}
	}
	return muffled{plainRakNet{}, deaf}
}

type plainRakNet struct{ minecraft.RakNet }

func (plainRakNet) DialContext(ctx context.Context, address string) (net.Conn, error) {
	return raknet.DialContext(ctx, address)
}

type muffled struct {
	minecraft.Network
	deaf *atomic.Bool
}

// PingContext spares the server's ration of status replies, of which a join needs none.
func (muffled) PingContext(context.Context, string) ([]byte, error) {
	return nil, net.ErrClosed
}

func (m muffled) DialContext(ctx context.Context, address string) (net.Conn, error) {
	conn, err := m.Network.DialContext(ctx, address)
	if err != nil {
		return nil, err
	}
	if webrtc, ok := conn.(*nethernet.Conn); ok {
		return netherNetConn{webrtc, m.deaf}, nil
	}
	return rakNetConn{conn.(*raknet.Conn), m.deaf}, nil
}

type rakNetConn struct {
	*raknet.Conn
	deaf *atomic.Bool
}

func (c rakNetConn) ReadPacket() ([]byte, error) { return nextHeard(c.Conn.ReadPacket, c.deaf) }

type netherNetConn struct {
	*nethernet.Conn
	deaf *atomic.Bool
}

func (c netherNetConn) ReadPacket() ([]byte, error) { return nextHeard(c.Conn.ReadPacket, c.deaf) }

func nextHeard(read func() ([]byte, error), deaf *atomic.Bool) ([]byte, error) {
	for {
		if batch, err := read(); err != nil || !deaf.Load() {
			return batch, err
		}
	}
}
