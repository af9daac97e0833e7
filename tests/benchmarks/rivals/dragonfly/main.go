// A Dragonfly server on flat land, with wandering entities, for the benchmark.
//
// It takes the orders of ../rival.py, and leaves when its input ends. It uses every interface, so it
// belongs in a network namespace. With sign-in off, it asks Microsoft for nothing.
package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"strings"

	"github.com/df-mc/dragonfly/server"
	"github.com/df-mc/dragonfly/server/world"
	"github.com/sandertv/gophertunnel/minecraft/protocol/packet"
)

const viewDistance, tickDistance, midnight = 10, 5, 18000

func main() {
	settings := server.DefaultConfig()
	settings.Server.AuthEnabled = false
	settings.World.SaveData, settings.Players.SaveData = false, false
	settings.Players.MaximumChunkRadius = viewDistance
	config, err := settings.Config(slog.Default())
	if err != nil {
		panic(err)
	}
	packet.RegisterCompression(quickFlate{})
	config.Compression = quickFlate{}
	srv := config.New()
	land := srv.World()
	land.SetTickRange(tickDistance)
	land.SetTime(midnight)
	land.StopTime()
	land.StopWeatherCycle()
	land.SetDefaultGameMode(world.GameModeSurvival)
	srv.Listen()
	go func() {
		for player := range srv.Accept() {
			fmt.Println(player.Name(), "joined")
		}
	}()
	fmt.Println("The stage is ready")

	hand := newStagehand(land)
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		words := strings.Fields(lines.Text())
		result, err := world.Call(context.Background(), land, func(tx *world.Tx) (any, error) {
			return hand.obey(tx, words[1], words[2:])
		})
		reply := []any{result, nil}
		if err != nil {
			reply[1] = err.Error()
		}
		text, _ := json.Marshal(reply)
		fmt.Printf("stage %s\n", text)
	}
}
