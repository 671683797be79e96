// Opens a game with the generated client, and prints what it decodes. Usage: go run . URL
package main

import (
	"context"
	"fmt"
	"os"

	"example/palace"
)

func must[T any](value T, _ any, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	config := palace.NewConfiguration()
	config.Servers = palace.ServerConfigurations{{URL: os.Args[1]}}
	api := palace.NewAPIClient(config)

	ctx := context.Background()
	name := palace.NewPlayerRequest("Gopher")
	player := must(api.PlayersAPI.CreatePlayer(ctx).PlayerRequest(*name).Execute())
	ctx = context.WithValue(ctx, palace.ContextAccessToken, player.Token)

	order := palace.GameRequest{Computers: []string{"medium"}}
	game := must(api.TablesAPI.CreateGame(ctx).GameRequest(order).Execute())
	ready := palace.ReadyMoveInputAsMoveInput(palace.NewReadyMoveInput("ready"))
	view := must(api.PlayAPI.MakeMove(ctx, game.Id).MoveInput(ready).Since(0).Wait(30).Execute())

	fmt.Println("status:", view.Status)
	fmt.Println("first move:", view.You.Get().LegalMoves[0].GetActualInstance() != nil)
	for _, event := range view.Events {
		// An event of a type that is newer than this client is nil.
		fmt.Printf("%T\n", event.GetActualInstance())
	}
}
