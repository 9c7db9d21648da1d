package cli

import (
	"context"
	"fmt"

	"planhooks/runtime/ciformat"
	"planhooks/runtime/cmdline"
	"planhooks/runtime/config"
	"planhooks/runtime/event"
	"planhooks/stdlib/git"
	"planhooks/stdlib/spelling"
)

const (
	asText   = "text"
	asJSON   = "json"
	asGitHub = "github"
	asSARIF  = "sarif"
)

// gatePrinter prints the gate's findings in one format.
type gatePrinter struct {
	format string
	// tip is the last commit of a range, whose lines a pull request shows.
	tip     string
	results []ciformat.Annotation // SARIF is one document, so they wait for finish
}

func gateFormats() []string { return []string{asText, asJSON, asGitHub, asSARIF} }

func newGatePrinter(command *cmdline.Command) (*gatePrinter, error) {
	format, known := spelling.Canonical(command.String("format"), gateFormats())
	switch {
	case !known:
		return nil, spelling.Unknown("format", command.String("format"), gateFormats())
	case command.Bool("json") && command.IsSet("format") && format != asJSON:
		return nil, command.Misuse("give either --json or --format")
	case command.Bool("json"):
		format = asJSON
	}
	return &gatePrinter{format: format}, nil
}

// isForPeople reports whether other lines may stand between the findings.
func (p *gatePrinter) isForPeople() bool { return p.format == asText || p.format == asGitHub }

func (p *gatePrinter) print(ctx context.Context, commit *git.Commit, verdict event.Verdict) error {
	if commit.Hash != "" && len(verdict.Findings) > 0 && p.format == asText {
		say("%s", bold.paint("commit "+commit.Hash))
	}
	for i, finding := range verdict.Findings {
		// A rule's failure comes as a finding for the model and a notice for the person. Print it once.
		if finding.Kind == event.Notify && i > 0 && verdict.Findings[i-1].Text == finding.Text {
			continue
		}
		switch p.format {
		case asText:
			sayFinding("", finding)
		case asJSON:
			if err := sayFindingJSON(commit, finding); err != nil {
				return err
			}
		case asSARIF:
			p.results = append(p.results, p.annotate(ctx, commit, finding)...)
		case asGitHub:
			finding.Places = finding.Places[:min(len(finding.Places), ciformat.ShownByGitHub)]
			for _, annotation := range p.annotate(ctx, commit, finding) {
				fmt.Println(printable(annotation.GitHub()))
			}
		}
	}
	return nil
}

func (p *gatePrinter) annotate(ctx context.Context, commit *git.Commit, finding event.Finding) []ciformat.Annotation {
	// Where git cannot tell, as in a partial clone, the commit's own line numbers serve.
	if moved, err := commit.Repo.Moved(ctx, finding.Places, commit.Hash, p.tip); err == nil {
		finding.Places = moved
	}
	return ciformat.Annotate(finding, commit.Hash)
}

func (p *gatePrinter) finish() error {
	if p.format != asSARIF {
		return nil
	}
	return sayJSON(ciformat.SARIF(p.results, version(), config.FileName))
}

func sayFindingJSON(commit *git.Commit, finding event.Finding) error {
	type place struct {
		Path *string `json:"path"`
		Line *int    `json:"line"`
	}
	line := struct {
		Commit  *string    `json:"commit"`
		Rule    string     `json:"rule"`
		Verdict event.Kind `json:"verdict"`
		Message string     `json:"message"`
		place
		Places []place `json:"places"`
	}{Commit: orNull(commit.Hash), Rule: finding.Rule, Verdict: finding.Kind, Message: finding.Text, Places: []place{}}
	for _, at := range finding.Places {
		line.Places = append(line.Places, place{orNull(at.Path), orNull(at.Line)})
		line.place = line.Places[0]
	}
	return sayJSON(line)
}
