// A gophertunnel player that decodes every packet it is sent, those of the login too.
//
// Usage: client [-visits=N] HOST:PORT|URL NAME
//
// It prints a line of JSON for each event, takes orders on standard input, and leaves when that
// input ends. It has no token source, so gophertunnel signs in nowhere.
package main

import (
	"bufio"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"net"
	"os"
	"reflect"
	"strings"
	"time"

	"github.com/sandertv/gophertunnel/minecraft"
	"github.com/sandertv/gophertunnel/minecraft/protocol"
	"github.com/sandertv/gophertunnel/minecraft/protocol/login"
	"github.com/sandertv/gophertunnel/minecraft/protocol/packet"
)

func emit(event string, data any) {
	line, _ := json.Marshal(map[string]any{"event": event, "data": data})
	fmt.Printf("%s\n", line)
}

// inspector reports each packet from the server, or what is wrong with it.
type inspector struct {
	decoder
	server string
}

func (i *inspector) inspect(header packet.Header, payload []byte, from, _ net.Addr) {
	if dialledAs(from) != i.server {
		return
	}
	if pk, err := i.decode(header, payload); err != nil {
		emit("fault", err.Error())
	} else {
		emit(reflect.TypeOf(pk).Elem().Name(), pk)
	}
}

// obey carries out "walk X Z", or any order that packetFor knows.
func obey(order string, conn *minecraft.Conn, self *body) {
	var x, z float32
	if _, err := fmt.Sscanf(order, "walk %g %g", &x, &z); err == nil {
		self.walk(conn, x, z)
		return
	}
	conn.WritePacket(packetFor(order, conn.GameData().EntityRuntimeID, self))
}

// packetFor turns an order, such as "command /list", into what the game would send.
func packetFor(order string, self uint64, body *body) packet.Packet {
	verb, text, _ := strings.Cut(order, " ")
	switch verb {
	case "chat":
		return &packet.Text{TextType: packet.TextTypeChat, SourceName: flag.Arg(1), Message: text}
	case "command":
		return &packet.CommandRequest{CommandLine: text, Version: "latest"}
	case "open":
		return &packet.Interact{ActionType: packet.InteractActionOpenInventory, TargetEntityRuntimeID: self}
	case "close":
		closing := &packet.ContainerClose{}
		fmt.Sscan(text, &closing.WindowID)
		return closing
	case "use":
		use := &protocol.UseItemTransactionData{
			ActionType:  protocol.UseItemActionClickBlock,
			TriggerType: protocol.TriggerTypePlayerInput,
			BlockFace:   1,
			Position:    body.position(),
		}
		fmt.Sscan(text, &use.BlockPosition[0], &use.BlockPosition[1], &use.BlockPosition[2])
		return &packet.InventoryTransaction{TransactionData: use}
	case "drop":
		drop := &protocol.DropStackRequestAction{Count: 1}
		drop.Source.Container.ContainerID = protocol.ContainerHotBar
		fmt.Sscan(text, &drop.Source.Slot, &drop.Source.StackNetworkID)
		request := protocol.ItemStackRequest{RequestID: -1, Actions: []protocol.StackRequestAction{drop}}
		return &packet.ItemStackRequest{Requests: []protocol.ItemStackRequest{request}}
	case "attack", "interact":
		use := &protocol.UseItemOnEntityTransactionData{
			ActionType: protocol.UseItemOnEntityActionAttack,
			Position:   body.position(),
		}
		if verb == "interact" {
			use.ActionType = protocol.UseItemOnEntityActionInteract
		}
		fmt.Sscan(text, &use.TargetEntityRuntimeID)
		return &packet.InventoryTransaction{TransactionData: use}
	case "ping":
		return &packet.NetworkStackLatency{Timestamp: 258, NeedsResponse: true}
	case "respawn":
		return &packet.Respawn{State: packet.RespawnStateClientReadyToSpawn, EntityRuntimeID: self}
	}
	panic("unknown order: " + order)
}

type watcher = func(packet.Header, []byte, net.Addr, net.Addr)

func spawn(address, name string, watch watcher) (*minecraft.Conn, error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	dialer := minecraft.Dialer{
		IdentityData:               login.IdentityData{DisplayName: name},
		PacketFunc:                 watch,
		DisconnectOnUnknownPackets: true,
		DisconnectOnInvalidPackets: true,
	}
	conn, err := dialer.DialContextNetwork(ctx, networkFor(address), address)
	if err != nil {
		return nil, err
	}
	return conn, conn.DoSpawnContext(ctx)
}

func play(address, name string) error {
	conn, err := spawn(address, name, (&inspector{server: address}).inspect)
	if err != nil {
		return err
	}
	defer conn.Close()
	emit("spawned", protocol.CurrentProtocol)
	for _, pack := range conn.ResourcePacks() {
		emit("pack", map[string]string{"name": pack.Name(), "sha256": fmt.Sprintf("%x", pack.Checksum())})
	}

	self := &body{eyes: conn.GameData().PlayerPosition}
	go func() {
		for orders := bufio.NewScanner(os.Stdin); orders.Scan(); {
			obey(orders.Text(), conn, self)
		}
		conn.Close()
	}()
	for {
		pk, err := conn.ReadPacket()
		if err != nil {
			return err
		}
		if move, ok := pk.(*packet.MovePlayer); ok && move.EntityRuntimeID == conn.GameData().EntityRuntimeID {
			self.place(move.Position)
		}
	}
}

// visit has a number of players spawn and leave, one after another.
func visit(address, name string, visits int) {
	for number := range visits {
		conn, err := spawn(address, fmt.Sprint(name, number), nil)
		if err != nil {
			emit("fault", err.Error())
			return
		}
		conn.Flush()
		conn.Close()
		emit("visited", number)
	}
}

func main() {
	visits := flag.Int("visits", 0, "join and leave this many times, in place of playing")
	flag.Parse()
	if *visits > 0 {
		visit(flag.Arg(0), flag.Arg(1), *visits)
		return
	}
	emit("closed", play(flag.Arg(0), flag.Arg(1)).Error())
}
