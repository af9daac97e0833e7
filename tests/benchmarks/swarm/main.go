// Many gophertunnel players in one process, for benchmarks. It is built with the test client's go.mod.
//
// Usage: swarm HOST:PORT|URL
//
// It takes orders as lines of JSON, prints events likewise, and leaves when its input ends. It uses
// every interface, so it belongs in a network namespace. It signs in nowhere.
package main

import (
	"encoding/json"
	"fmt"
	"os"
	"time"
)

type order struct {
	Order   string
	Name    string
	Route   [][3]float32 // where the feet go, round and round
	Speed   float32      // blocks a tick
	Witness bool
}

func emit(event string, data any) {
	line, _ := json.Marshal(map[string]any{"event": event, "data": data})
	fmt.Printf("%s\n", line)
}

func main() {
	players := map[string]*player{}
	for orders := json.NewDecoder(os.Stdin); ; {
		var next order
		if orders.Decode(&next) != nil {
			break
		}
		switch next.Order {
		case "join":
			players[next.Name] = &player{name: next.Name, witness: next.Witness}
			go players[next.Name].play(os.Args[1])
		case "run":
			players[next.Name].follow(next.Route, next.Speed)
		case "report":
			reports := map[string]report{}
			for name, each := range players {
				reports[name] = each.takeReport()
			}
			emit("report", reports)
		}
	}
	for _, each := range players {
		each.leave()
	}
	time.Sleep(200 * time.Millisecond) // for the farewells to go out
}
