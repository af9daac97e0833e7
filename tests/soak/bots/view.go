package main

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/sandertv/gophertunnel/minecraft/protocol/packet"
)

const playerKind, itemKind = "minecraft:player", "minecraft:item"

// lifts is how far above the feet a move's position is.
var lifts = map[string]float32{playerKind: 1.621, itemKind: 0.125, "minecraft:falling_block": 0.49}

type actor struct {
	Kind string     `json:"kind"`
	Feet mgl32.Vec3 `json:"feet"`
	lift float32
	prey bool
}

// view is the actors that a client would be drawing, by runtime id.
type view map[uint64]actor

// note returns an error for a packet that makes no sense after those before it.
func (v view) note(pk packet.Packet) error {
	switch pk := pk.(type) {
	case *packet.AddActor:
		hasHealth := len(pk.Attributes) > 0
		return v.add(pk.EntityRuntimeID, pk.EntityType, pk.Position, hasHealth)
	case *packet.AddPlayer:
		return v.add(pk.EntityRuntimeID, playerKind, pk.Position, true)
	case *packet.AddItemActor:
		return v.add(pk.EntityRuntimeID, itemKind, pk.Position, false)
	case *packet.MoveActorAbsolute:
		return v.move(pk.EntityRuntimeID, pk.Position)
	case *packet.MovePlayer:
		return v.move(pk.EntityRuntimeID, pk.Position)
	case *packet.RemoveActor:
		return v.remove(uint64(pk.EntityUniqueID)) // The server gives both ids one value.
	}
	return nil
}

func (v view) add(id uint64, kind string, feet mgl32.Vec3, prey bool) error {
	_, known := v[id]
	v[id] = actor{kind, feet, lifts[kind], prey}
	if known {
		return fmt.Errorf("%s %d was added twice", kind, id)
	}
	return nil
}

func (v view) move(id uint64, to mgl32.Vec3) error {
	moved, known := v[id]
	if !known {
		return fmt.Errorf("actor %d was moved, but is not there", id)
	}
	moved.Feet = to.Sub(mgl32.Vec3{0, moved.lift, 0})
	v[id] = moved
	return nil
}

func (v view) remove(id uint64) error {
	if _, known := v[id]; !known {
		return fmt.Errorf("actor %d was removed, but is not there", id)
	}
	delete(v, id)
	return nil
}

// nearest is the closest player, or else mob, within reach. It is 0 if there is none.
func (v view) nearest(to mgl32.Vec3, reach float32, player bool) (found uint64) {
	for id, each := range v {
		if each.prey && (each.Kind == playerKind) == player {
			if distance := each.Feet.Sub(to).Len(); distance < reach {
				found, reach = id, distance
			}
		}
	}
	return found
}
