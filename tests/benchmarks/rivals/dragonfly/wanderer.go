package main

import (
	"math"
	"math/rand/v2"

	"github.com/df-mc/dragonfly/server/block/cube"
	"github.com/df-mc/dragonfly/server/entity"
	"github.com/df-mc/dragonfly/server/world"
	"github.com/go-gl/mathgl/mgl64"
)

const (
	boutTicks     = 40
	gravity, drag = 0.08, 0.02
	// groundGrip is what Dragonfly leaves of a speed on grass before it moves an entity by it.
	groundGrip = 0.6 * (1 - drag)
)

// gait is how Wildrock's mobs were seen to move: in what share of ticks, and how far in each.
type gait struct{ share, stride float64 }

// wanderer walks in a straight line, rests, and walks again. It senses nothing and finds no paths.
// It is leaner than an entity.Ent, which also looks for portals and sends each change of velocity.
type wanderer struct {
	gait
	home   mgl64.Vec3
	radius float64

	handle    *world.EntityHandle
	data      *world.EntityData
	physics   entity.MovementComputer
	push      mgl64.Vec3
	ticksLeft int
	ticks     int64
}

func newWanderer(kind string, gait gait, home mgl64.Vec3, radius float64) *world.EntityHandle {
	w := &wanderer{gait: gait, home: home, radius: radius}
	w.physics = entity.MovementComputer{Gravity: gravity, Drag: drag}
	w.ticksLeft = rand.IntN(boutTicks)
	return world.EntitySpawnOpts{Position: w.somewhere()}.New(species(kind), w)
}

func (w *wanderer) Apply(data *world.EntityData) { data.Data, w.data = w, data }
func (w *wanderer) H() *world.EntityHandle       { return w.handle }
func (w *wanderer) Position() mgl64.Vec3         { return w.data.Pos }
func (w *wanderer) Rotation() cube.Rotation      { return w.data.Rot }
func (w *wanderer) Close() error                 { return w.handle.Close() }

func (w *wanderer) Tick(tx *world.Tx, _ int64) {
	w.ticks++
	if w.ticksLeft--; w.ticksLeft < 0 {
		w.choose()
	}
	data := w.data
	velocity := mgl64.Vec3{w.push.X(), data.Vel.Y(), w.push.Z()}
	move := w.physics.TickMovement(w, data.Pos, velocity, data.Rot, tx)
	if !move.Position().ApproxEqual(data.Pos) {
		for _, viewer := range tx.Viewers(data.Pos) {
			viewer.ViewEntityMovement(w, move.Position(), data.Rot, w.physics.OnGround())
		}
	}
	data.Pos, data.Vel = move.Position(), move.Velocity()
}

// choose whether to spend the next while walking.
func (w *wanderer) choose() {
	w.ticksLeft, w.push = boutTicks, mgl64.Vec3{}
	if rand.Float64() < w.share {
		way := w.somewhere().Sub(w.data.Pos)
		w.push = mgl64.Vec3{way.X(), 0, way.Z()}.Normalize().Mul(w.stride / groundGrip)
		w.data.Rot = cube.Rotation{mgl64.RadToDeg(math.Atan2(-way.X(), way.Z())), 0}
	}
}

func (w *wanderer) somewhere() mgl64.Vec3 {
	sin, cos := math.Sincos(2 * math.Pi * rand.Float64())
	return w.home.Add(mgl64.Vec3{cos, 0, sin}.Mul(w.radius * math.Sqrt(rand.Float64())))
}

// species only changes what clients draw. All have a zombie's box.
type species string

func (species) Open(_ *world.Tx, handle *world.EntityHandle, data *world.EntityData) world.Entity {
	w := data.Data.(*wanderer)
	w.handle = handle
	return w
}

func (s species) EncodeEntity() string                      { return "minecraft:" + string(s) }
func (species) BBox(world.Entity) cube.BBox                 { return cube.Box(-0.3, 0, -0.3, 0.3, 1.9, 0.3) }
func (species) DecodeNBT(map[string]any, *world.EntityData) {}
func (species) EncodeNBT(*world.EntityData) map[string]any  { return nil }
