package main

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/sandertv/gophertunnel/minecraft/protocol"
	"github.com/sandertv/gophertunnel/minecraft/protocol/packet"
)

const (
	walkingSpeed        = 0.215 // blocks a tick
	armsReach           = 4
	swordSlot, dirtSlot = 0, 1
	topFace             = 1

	// In ticks.
	deedEvery     = 12
	diggingTakes  = 22
	longestMourns = 60
)

// beat is where a bot walks, and the places beside its way where it may build.
type beat struct {
	Route [][3]float32
	Plots []protocol.BlockPos
}

// conduct is what a bot is up to. Times are its own ticks.
type conduct struct {
	random    *rand.Rand
	plots     []protocol.BlockPos
	tick      uint64
	digging   protocol.BlockPos
	dugAt     uint64 // 0 unless it is digging
	respawnAt uint64 // 0 unless it is dead
}

func (b *bot) assign(given beat) {
	b.Lock()
	defer b.Unlock()
	b.route, b.plots, b.speed = given.Route, given.Plots, walkingSpeed
	b.rejoinRoute()
}

func (b *bot) rejoinRoute() {
	least := float32(math.Inf(1))
	for index, place := range b.route {
		if distance := b.feet.Sub(place).Len(); distance < least {
			b.next, least = index, distance
		}
	}
}

func (b *bot) die() {
	b.dugAt, b.respawnAt = 0, b.tick+1+b.random.Uint64N(longestMourns)
}

func (b *bot) live() {
	for range time.Tick(time.Second / 20) {
		input, deed := b.decide(b.step())
		if deed != nil {
			b.conn.WritePacket(deed)
		}
		if b.conn.WritePacket(input) != nil || b.conn.Flush() != nil {
			return
		}
	}
}

// decide returns this tick's input, and perhaps a packet more.
func (b *bot) decide(feet, step mgl32.Vec3) (input *packet.PlayerAuthInput, deed packet.Packet) {
	b.Lock()
	defer b.Unlock()
	b.tick++
	input = inputFor(feet, step, b.tick)
	switch {
	case b.tick == b.respawnAt:
		b.respawnAt = 0
		deed = &packet.Respawn{State: packet.RespawnStateClientReadyToSpawn, EntityRuntimeID: b.id}
	case b.tick == b.dugAt:
		b.dugAt = 0
		deed = b.dig(protocol.PlayerActionPredictDestroyBlock)
	case b.isFree() && b.tick%deedEvery == 0:
		deed = b.anyDeed()
	}
	b.speed = 0
	if b.isFree() {
		b.speed = walkingSpeed
	}
	return input, deed
}

func (b *bot) isFree() bool { return b.dugAt == 0 && b.respawnAt == 0 && !holding.Load() }

// anyDeed does not know what is on a plot, so about half of its building is refused.
func (b *bot) anyDeed() packet.Packet {
	roll := b.random.IntN(10)
	if roll < 7 {
		return b.attack(b.view.nearest(b.feet, armsReach, roll < 3))
	}
	for _, index := range b.random.Perm(len(b.plots)) {
		plot := b.plots[index]
		if middleOf(plot).Sub(b.feet).Len() > armsReach {
			continue
		}
		if roll < 9 {
			return b.place(plot)
		}
		b.digging, b.dugAt = plot, b.tick+diggingTakes
		return b.dig(protocol.PlayerActionStartBreak)
	}
	return nil
}

func (b *bot) attack(victim uint64) packet.Packet {
	if victim == 0 {
		return nil
	}
	return &packet.InventoryTransaction{TransactionData: &protocol.UseItemOnEntityTransactionData{
		TargetEntityRuntimeID: victim,
		ActionType:            protocol.UseItemOnEntityActionAttack,
		HotBarSlot:            swordSlot,
	}}
}

func (b *bot) place(plot protocol.BlockPos) packet.Packet {
	return &packet.InventoryTransaction{TransactionData: &protocol.UseItemTransactionData{
		ActionType:    protocol.UseItemActionClickBlock,
		TriggerType:   protocol.TriggerTypePlayerInput,
		BlockPosition: protocol.BlockPos{plot.X(), plot.Y() - 1, plot.Z()},
		BlockFace:     topFace,
		HotBarSlot:    dirtSlot,
	}}
}

func (b *bot) dig(action int32) packet.Packet {
	return &packet.PlayerAction{EntityRuntimeID: b.id, ActionType: action, BlockPosition: b.digging, BlockFace: topFace}
}

func middleOf(block protocol.BlockPos) mgl32.Vec3 {
	return mgl32.Vec3{float32(block.X()) + 0.5, float32(block.Y()) + 0.5, float32(block.Z()) + 0.5}
}
