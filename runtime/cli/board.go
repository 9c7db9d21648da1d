package cli

import (
	"context"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/urfave/cli/v3"

	"planhooks/runtime/board"
	"planhooks/runtime/workspace"
)

func boardCommand() *cli.Command {
	return &cli.Command{
		Name:        "board",
		Usage:       "write the pipeline board, one HTML file that shows where each change stands",
		Description: examples("planhooks board --watch", "planhooks board --out board.html"),
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "out", Usage: "write to `FILE`, not to planhooks-board.html in the git folder", TakesFile: true},
			&cli.BoolFlag{Name: "watch", Usage: "keep the file current until Ctrl-C; the open page follows"},
		},
		Action: runBoard,
	}
}

func runBoard(ctx context.Context, command *cli.Command) error {
	w, err := here()
	if err != nil {
		return err
	}
	path := board.DefaultPath(w.Checkout)
	if out := command.String("out"); out != "" {
		if path, err = filepath.Abs(out); err != nil {
			return err
		}
	}
	if !command.Bool("watch") {
		if err = writeBoard(ctx, w, path); err == nil {
			say("%s", path)
		}
		return err
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	return board.Watch(ctx, w.Root, path, func() { say("%s\nWatching. Open that file in a browser; Ctrl-C stops.", path) })
}

// writeBoard writes a workspace's board to an absolute path.
func writeBoard(ctx context.Context, w *workspace.Workspace, path string) error {
	page, err := board.Build(ctx, w)
	if err != nil {
		return err
	}
	return board.Write(path, page)
}
