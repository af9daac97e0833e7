package main

// The calls that differ between releases of gophertunnel. A build for an older one replaces this file.

import (
	"context"
	"sync/atomic"

	"github.com/sandertv/gophertunnel/minecraft"
	"github.com/sandertv/gophertunnel/minecraft/protocol"
	"github.com/sandertv/gophertunnel/minecraft/protocol/packet"
)

func dial(ctx context.Context, dialer minecraft.Dialer, address string, deaf *atomic.Bool) (*minecraft.Conn, error) {
	return dialer.DialContextNetwork(ctx, networkFor(address, deaf), address)
}

func packetsFrom(conn *minecraft.Conn) func() ([]byte, error) { return conn.ReadBytes }

func pressNothing(input *packet.PlayerAuthInput) {
	input.InputData = protocol.NewInputFlags(packet.InputFlagCount)
}
