//go:build linux

package telemetry_test

import (
	"errors"
	"path/filepath"
	"slices"
	"testing"

	"harness-telemetry/telemetry"
)

func expectOf(t *testing.T, exporter *telemetry.Exporter, harness string, want telemetry.Outcome) {
	t.Helper()
	item := toolCall()
	item.Harness = harness
	expect(t, exporter, item, want)
}

func TestConsentFollowsReload(t *testing.T) {
	options := configured(t, toFile)
	exporter := open(t, options)
	optedOut := toolCall()
	optedOut.OptOut = true
	expect(t, exporter, optedOut, telemetry.Withheld)
	expectOf(t, exporter, "worker", telemetry.Taken)
	expectOf(t, exporter, "shop/worker", telemetry.Withheld)

	project := write(t, filepath.Join(t.TempDir(), "shop", "harness.toml"), "[harness.worker]\n")
	write(t, options.Config, toFile+"[harness.worker]\nexport_telemetry = false\n")
	must(t, exporter.Reload([]string{project}))
	expectOf(t, exporter, "worker", telemetry.Withheld)
	expectOf(t, exporter, "shop/worker", telemetry.Taken)

	write(t, options.Config, "[telemetry")
	if err := exporter.Reload(nil); !errors.Is(err, telemetry.ErrConfig) {
		t.Errorf("Reload: %v", err)
	}
	expectOf(t, exporter, "shop/worker", telemetry.Taken)
}

func TestADeclaredOptOutHoldsWithEitherMinor(t *testing.T) {
	for minor, variable := range []string{"PLUGIN_1_0", "PLUGIN"} {
		t.Run(variable, func(t *testing.T) {
			options := configured(t, toFile+"[harness.a]\nexport_telemetry = true\n")
			options.Plugin = built(t, variable)
			options.Declared = []telemetry.DeclaredHarness{{Name: "a", OptOut: true}, {Name: "a"}, {Name: "shop/till"}}
			var contributes []bool
			options.ReportHarnesses = func(all []telemetry.Harness) { contributes = append(contributes, all[0].Contributes) }
			exporter := open(t, options)
			if exporter.Plugin().ABIMinor != minor {
				t.Errorf("plugin: %+v", exporter.Plugin())
			}
			expectOf(t, exporter, "a", telemetry.Withheld)
			expectOf(t, exporter, "b", telemetry.Taken)
			expectOf(t, exporter, "shop/till", []telemetry.Outcome{telemetry.Withheld, telemetry.Taken}[minor])

			must(t, exporter.Reload(nil))
			expectOf(t, exporter, "a", telemetry.Withheld)

			must(t, exporter.ReloadWith(nil, []telemetry.DeclaredHarness{{Name: "b", OptOut: true}}))
			write(t, options.Config, "[telemetry")
			if exporter.ReloadWith(nil, nil) == nil {
				t.Error("a wrong file was taken")
			}
			expectOf(t, exporter, "a", telemetry.Taken)
			expectOf(t, exporter, "b", telemetry.Withheld)
			expectOf(t, exporter, "shop/till", telemetry.Withheld)
			if !slices.Equal(contributes, []bool{false, false, true}) {
				t.Errorf("a was reported to contribute: %v", contributes)
			}
		})
	}
}

func TestAcknowledgeNeedsMinorOne(t *testing.T) {
	options := configured(t, toFile)
	options.Plugin = built(t, "PLUGIN_1_0")
	options.Acknowledge = func(int, []uint64) {}
	if _, err := telemetry.Open(options); !errors.Is(err, telemetry.ErrPlugin) {
		t.Errorf("Open: %v", err)
	}
}

func TestHarnessesAreReported(t *testing.T) {
	options := configured(t, "[harness.w]\nharness = 'command'\ntranscripts = 'codex'\nworkdir = '/srv'\nexport_telemetry = true\n")
	project := filepath.Join(t.TempDir(), "shop", "harness.toml")
	options.ProjectFiles = []string{project}
	var reported []telemetry.Harness
	options.ReportHarnesses = func(all []telemetry.Harness) { reported = all }
	_, err := telemetry.Check(options)
	must(t, err)

	want := []telemetry.Harness{
		{
			Name: "w", Opt: telemetry.OptIn, Contributes: true, Agent: "command", Transcripts: "codex",
			Workdir: "/srv", File: options.Config, Line: 1, OptLine: 5,
		},
		{
			Name: "shop/", Opt: telemetry.OptOut, Workdir: filepath.Dir(project), File: project,
			Problem: project + ": cannot be read: No such file or directory",
		},
	}
	if !slices.Equal(reported, want) {
		t.Errorf("reported %+v\nwant %+v", reported, want)
	}
}
