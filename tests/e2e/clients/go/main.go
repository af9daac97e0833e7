// A gophertunnel player that decodes every packet it is sent, those of the login too.
//
// Usage: client HOST:PORT NAME
//
// It prints a line of JSON for each event, takes orders on standard input, and leaves when that
// input ends. It has no token source, so gophertunnel signs in nowhere.
package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"reflect"
	"strings"
	"time"

	"github.com/sandertv/go-raknet"
	"github.com/sandertv/gophertunnel/minecraft"
	"github.com/sandertv/gophertunnel/minecraft/protocol"
	"github.com/sandertv/gophertunnel/minecraft/protocol/login"
	"github.com/sandertv/gophertunnel/minecraft/protocol/packet"
)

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

func emit(event string, data any) {
	line, _ := json.Marshal(map[string]any{"event": event, "data": data})
	fmt.Printf("%s\n", line)
}

// inspector reports each packet from the server, or what is wrong with it.
type inspector struct {
	server   string
	pool     packet.Pool
	shieldID int32
}

func (i *inspector) inspect(header packet.Header, payload []byte, from, _ net.Addr) {
	if from.String() != i.server {
		return
	}
	newPacket, known := i.pool[header.PacketID]
	if !known {
		emit("fault", fmt.Sprintf("packet %d is unknown", header.PacketID))
		return
	}
	pk, unread := newPacket(), bytes.NewBuffer(payload)
	name := reflect.TypeOf(pk).Elem().Name()
	defer func() {
		if err := recover(); err != nil {
			emit("fault", fmt.Sprintf("%s: %v", name, err))
		}
	}()
	pk.Marshal(protocol.NewReader(unread, i.shieldID, false))
	if unread.Len() > 0 {
		emit("fault", fmt.Sprintf("%d bytes are left over in %s", unread.Len(), name))
	}
	if registry, ok := pk.(*packet.ItemRegistry); ok {
		for _, item := range registry.Items {
			if item.Name == "minecraft:shield" {
				i.shieldID = int32(item.RuntimeID)
			}
		}
	}
	emit(name, pk)
}

// packetFor turns an order, such as "command /list", into what the game would send.
func packetFor(order string, self uint64) packet.Packet {
	verb, text, _ := strings.Cut(order, " ")
	switch verb {
	case "chat":
		return &packet.Text{TextType: packet.TextTypeChat, SourceName: os.Args[2], Message: text}
	case "command":
		return &packet.CommandRequest{CommandLine: text, Version: "latest"}
	case "open":
		return &packet.Interact{ActionType: packet.InteractActionOpenInventory, TargetEntityRuntimeID: self}
	case "close":
		return &packet.ContainerClose{}
	case "drop":
		drop := &protocol.DropStackRequestAction{Count: 1}
		drop.Source.Container.ContainerID = protocol.ContainerHotBar
		fmt.Sscan(text, &drop.Source.Slot, &drop.Source.StackNetworkID)
		request := protocol.ItemStackRequest{RequestID: -1, Actions: []protocol.StackRequestAction{drop}}
		return &packet.ItemStackRequest{Requests: []protocol.ItemStackRequest{request}}
	case "respawn":
		return &packet.Respawn{State: packet.RespawnStateClientReadyToSpawn, EntityRuntimeID: self}
	}
	panic("unknown order: " + order)
}

func play(address, name string) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	dialer := minecraft.Dialer{
		IdentityData:               login.IdentityData{DisplayName: name},
		PacketFunc:                 (&inspector{server: address, pool: packet.NewServerPool()}).inspect,
		DisconnectOnUnknownPackets: true,
		DisconnectOnInvalidPackets: true,
	}
	conn, err := dialer.DialContextNetwork(ctx, loopback{}, address)
	if err != nil {
		return err
	}
	defer conn.Close()
	if err := conn.DoSpawnContext(ctx); err != nil {
		return err
	}
	emit("spawned", protocol.CurrentProtocol)

	go func() {
		for orders := bufio.NewScanner(os.Stdin); orders.Scan(); {
			conn.WritePacket(packetFor(orders.Text(), conn.GameData().EntityRuntimeID))
		}
		conn.Close()
	}()
	for {
		if _, err := conn.ReadPacket(); err != nil {
			return err
		}
	}
}

func main() {
	emit("closed", play(os.Args[1], os.Args[2]).Error())
}
