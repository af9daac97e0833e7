package main

import (
	"bytes"
	"fmt"

	"github.com/sandertv/gophertunnel/minecraft/protocol"
	"github.com/sandertv/gophertunnel/minecraft/protocol/packet"
)

var serverPackets = packet.NewServerPool()

// decoder reads one connection's packets from the server, and insists on using every byte.
type decoder struct{ shieldID int32 }

func (d *decoder) decode(header packet.Header, payload []byte) (pk packet.Packet, err error) {
	newPacket, known := serverPackets[header.PacketID]
	if !known {
		return nil, fmt.Errorf("packet %d is unknown", header.PacketID)
	}
	pk, unread := newPacket(), bytes.NewBuffer(payload)
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("%T: %v", pk, failure)
		}
	}()
	pk.Marshal(protocol.NewReader(unread, d.shieldID, false))
	if unread.Len() > 0 {
		return pk, fmt.Errorf("%d bytes are left over in %T", unread.Len(), pk)
	}
	if registry, ok := pk.(*packet.ItemRegistry); ok {
		for _, item := range registry.Items {
			if item.Name == "minecraft:shield" {
				d.shieldID = int32(item.RuntimeID)
			}
		}
	}
	return pk, nil
}
