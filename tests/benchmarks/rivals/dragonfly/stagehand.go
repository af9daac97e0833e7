package main

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/df-mc/dragonfly/server/player"
	"github.com/df-mc/dragonfly/server/world"
	"github.com/go-gl/mathgl/mgl64"
)

const leastStep = 1e-3

type sighting struct {
	position mgl64.Vec3
	missed   int64 // ticks of the world that were not the wanderer's
}

// stagehand answers as Wildrock's does.
type stagehand struct {
	began     time.Time
	gait      gait
	earlier   map[*wanderer]sighting
	footsteps map[string]mgl64.Vec3
	walked    float64
	counting  bool
	stepping  map[string]float64
}

func newStagehand(land *world.World) *stagehand {
	s := &stagehand{began: time.Now()}
	land.Do(s.followPlayers)
	return s
}

func (s *stagehand) obey(tx *world.Tx, method string, words []string) (any, error) {
	numbers := make([]float64, len(words))
	for i, word := range words {
		numbers[i], _ = strconv.ParseFloat(word, 64)
	}
	switch method {
	case "clock":
		return s.clock(tx), nil
	case "census":
		return s.census(tx), nil
	case "teleport":
		for each := range tx.Players() {
			if p := each.(*player.Player); p.Name() == words[0] {
				p.Teleport(mgl64.Vec3(numbers[1:]))
			}
		}
	case "set_gait":
		s.gait = gait{share: numbers[0], stride: numbers[1]}
	case "scatter":
		kinds := strings.Split(words[0], ",")
		for i := range int(numbers[1]) {
			tx.AddEntity(newWanderer(kinds[i%len(kinds)], s.gait, mgl64.Vec3(numbers[2:5]), numbers[5]))
		}
	case "count_steps":
		s.counting, s.stepping = true, map[string]float64{}
		s.countSteps(tx, map[*wanderer]footprint{})
	case "steps":
		s.counting = false
		return s.stepping, nil
	default:
		return nil, fmt.Errorf("no such order: %s", method)
	}
	return nil, nil
}

func (s *stagehand) clock(tx *world.Tx) any {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return map[string]any{
		"time":    time.Since(s.began).Seconds(),
		"cpu":     time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds(),
		"tick":    tx.CurrentTick(),
		"players": len(s.footsteps),
		"walked":  s.walked,
	}
}

func (s *stagehand) census(tx *world.Tx) any {
	now, counts := map[*wanderer]sighting{}, map[string]int{"frozen": 0, "watched": 0, "moved": 0}
	for _, w := range wanderers(tx) {
		now[w] = sighting{w.Position(), tx.CurrentTick() - w.ticks}
		if before, stayed := s.earlier[w]; stayed {
			counts["watched"]++
			if now[w].missed != before.missed {
				counts["frozen"]++
			}
			if w.Position().Sub(before.position).Len() > 1 {
				counts["moved"]++
			}
		}
	}
	s.earlier, counts["mobs"] = now, len(now)
	return counts
}

func (s *stagehand) followPlayers(tx *world.Tx) {
	now := map[string]mgl64.Vec3{}
	for each := range tx.Players() {
		name := each.(*player.Player).Name()
		if before, known := s.footsteps[name]; known {
			s.walked += each.Position().Sub(before).Len()
		}
		now[name] = each.Position()
	}
	s.footsteps = now
	tx.World().DoAfter(time.Second/2, s.followPlayers)
}

type footprint struct {
	from               mgl64.Vec3
	worldTick, ownTick int64
}

// countSteps looks more often than the world ticks, and counts the single ticks that it catches.
func (s *stagehand) countSteps(tx *world.Tx, last map[*wanderer]footprint) {
	if !s.counting {
		return
	}
	for _, w := range wanderers(tx) {
		if before, seen := last[w]; seen && tx.CurrentTick() == before.worldTick+1 {
			s.stepping["mob_ticks"]++
			s.stepping["ticked"] += float64(w.ticks - before.ownTick)
			way := w.Position().Sub(before.from)
			if step := math.Hypot(way.X(), way.Z()); step > leastStep {
				s.stepping["steps"]++
				s.stepping["blocks"] += step
			}
		}
		last[w] = footprint{w.Position(), tx.CurrentTick(), w.ticks}
	}
	tx.World().DoAfter(time.Second/40, func(tx *world.Tx) { s.countSteps(tx, last) })
}

func wanderers(tx *world.Tx) (all []*wanderer) {
	for each := range tx.Entities() {
		if w, is := each.(*wanderer); is {
			all = append(all, w)
		}
	}
	return all
}
