package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/netsim/netsim/internal/flags"
	"github.com/netsim/netsim/internal/report"
	"github.com/netsim/netsim/internal/score"
	"github.com/netsim/netsim/pointio"
)

type scoreFlags struct {
	file   fileFlags
	format string
	json   bool
}

func newScoreCommand() *cobra.Command {
	f := scoreFlags{format: "csv"}
	cmd := &cobra.Command{
		Use:   "score BALL.json FILE",
		Short: "Measure rows against a ball that was found before",
		Long: `Give each row's distance from a stored ball, and whether it is inside. BALL.json
is what solve or run printed with --json. Its columns are found by name, and its
own divergence and side are used. Of several balls, a row gets the nearest that
holds it, or else the nearest. Either file may be - for standard input.`,
		Example: `  netsim solve normal.csv --divergence mahalanobis --json > ball.json
  netsim score ball.json new.csv
  netsim solve towns.csv --centers 3 --json | netsim score - farms.geojson`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 {
				return errors.New("score takes BALL.json and then FILE")
			}
			if args[0] == "-" && args[1] == "-" {
				return errors.New("only one of BALL.json and FILE can be standard input")
			}
			return nil
		},
		RunE: f.run,
	}
	f.file.add(cmd)
	cmd.Flag("columns").Usage = "the coordinates, in the ball's order: a `list` of names, numbers from 1 and ranges (default: the ball's)"
	flags.Text(cmd, &f.file.GroupBy, "group-by", "measure each row against the ball of its value in this `column`")
	flags.Text(cmd, &f.file.RadiusColumn, "radius-column", "each row is a ball, with its radius in this `column` (default: the ball's)")
	flags.Cores(cmd)
	flags.Choice(cmd, &f.format, "format", "csv or json", "csv", "json")
	addJSONFlag(cmd, &f.json)
	return cmd
}

func (f *scoreFlags) run(cmd *cobra.Command, args []string) error {
	if err := refuseFlags(cmd, "cannot go with --json", "format"); err != nil && f.json && f.format != "json" {
		return err
	}
	if err := f.file.Validate(); err != nil {
		return asUsage(err)
	}
	result, err := readResult(cmd, args[0])
	if err != nil {
		return err
	}
	ctx, path := cmd.Context(), args[1]
	tally, err := result.Score(ctx, cmd.OutOrStdout(), f.json || f.format == "json", f.file.Options,
		func(options pointio.Options, visit func(*pointio.Table) error) (*pointio.Table, error) {
			if path == "-" {
				return pointio.Scan(ctx, inputName(path), cmd.InOrStdin(), options, visit)
			}
			return pointio.ScanFile(ctx, path, options, visit)
		})
	if err != nil {
		return err
	}
	for _, remark := range tally.Table.Notes {
		note(cmd, "%s", remark)
	}
	return report.Scored(cmd.ErrOrStderr(), tally.Table, tally.Rows, tally.Inside, tally.WithRadii)
}

func readResult(cmd *cobra.Command, path string) (*score.Result, error) {
	if path == "-" {
		return score.Read(cmd.Context(), inputName(path), cmd.InOrStdin())
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return score.Read(cmd.Context(), path, file)
}
