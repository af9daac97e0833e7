package main

import (
	"context"
	"log/slog"
	"net"
	"strings"

	"github.com/df-mc/go-nethernet"
	"github.com/df-mc/go-nethernet/endpoint"
	"github.com/sandertv/go-raknet"
	"github.com/sandertv/gophertunnel/minecraft"
)

// networkFor picks NetherNet for a URL. That uses every interface, so it needs a network namespace.
func networkFor(address string) minecraft.Network {
	if strings.HasPrefix(address, "http") {
		return minecraft.NetherNet{Signaling: endpoint.NewClient(), Log: slog.New(slog.DiscardHandler)}
	}
	return loopback{}
}

// dialledAs gives an address back in the form in which it would be dialled.
func dialledAs(address net.Addr) string {
	if peer, ok := address.(*nethernet.Addr); ok {
		return peer.NetworkID
	}
	return address.String()
}

// loopback is RakNet on a socket that is bound to 127.0.0.1.
type loopback struct{ minecraft.RakNet }

var raknetDialer = raknet.Dialer{
	UpstreamDialer: &net.Dialer{LocalAddr: &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)}},
}

func (loopback) DialContext(ctx context.Context, address string) (net.Conn, error) {
	return raknetDialer.DialContext(ctx, address)
}

func (loopback) PingContext(ctx context.Context, address string) ([]byte, error) {
	return raknetDialer.PingContext(ctx, address)
}
