package cli

import (
	"context"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"planhooks/runtime/board"
	"planhooks/runtime/cmdline"
)

func boardCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "board",
		Usage:       "write the pipeline board, one HTML file that shows where each change stands",
		Description: examples("planhooks board --watch", "planhooks board --out board.html"),
		Flags: []cmdline.Flag{
			{Name: "out", Value: "FILE", Usage: "write to FILE, not to planhooks-board.html in the git folder"},
			{Name: "watch", Usage: "keep the file current until Ctrl-C; the open page follows"},
		},
		Action: runBoard,
	}
}

func runBoard(ctx context.Context, command *cmdline.Command) error {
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
		if err = board.Write(ctx, w, path); err == nil {
			say("%s", path)
		}
		return err
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	return board.Watch(ctx, w.Root, path, func() { say("%s\nWatching. Open that file in a browser; Ctrl-C stops.", path) })
}
