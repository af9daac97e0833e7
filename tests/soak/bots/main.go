// The soak's gophertunnel players. It is built with the swarm's player and the test client's decoder.
//
// It takes orders as lines of JSON, prints events likewise, and leaves when its input ends. It uses
// every interface, so it belongs in a network namespace. It signs in nowhere.
package main

import (
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"sync/atomic"
)

type order struct {
	Order   string
	Name    string
	Address string // HOST:PORT for RakNet, or a URL for NetherNet
	Seed    uint64
	Beat    beat
}

// holding makes every bot stand still, so that the views can be compared.
var holding atomic.Bool

func emit(event string, data any) {
	line, _ := json.Marshal(map[string]any{"event": event, "data": data})
	fmt.Printf("%s\n", line)
}

func main() {
	// Memory is plentiful, and the cores are the server's.
	runtime.GOMAXPROCS(1)
	debug.SetGCPercent(300)

	bots := map[string]*bot{}
	for orders := json.NewDecoder(os.Stdin); ; {
		var next order
		if orders.Decode(&next) != nil {
			return
		}
		switch next.Order {
		case "join":
			bots[next.Name] = newBot(next.Name, next.Seed)
			bots[next.Name].assign(next.Beat)
			go bots[next.Name].visit(next.Address)
		case "assign":
			bots[next.Name].assign(next.Beat)
		case "leave":
			bots[next.Name].leave()
			delete(bots, next.Name)
		case "hold", "resume":
			holding.Store(next.Order == "hold")
		case "views":
			views := map[string]map[uint64]actor{}
			for name, each := range bots {
				views[name] = each.copyOfView()
			}
			emit("views", views)
		}
	}
}
