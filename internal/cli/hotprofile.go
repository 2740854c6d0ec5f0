package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/gyre/gyre/internal/input"
	"github.com/gyre/gyre/internal/origin"
	"github.com/gyre/gyre/internal/profile"
	"github.com/gyre/gyre/internal/source"
)

// A profiler reads a profile, and finds its samples in the inputs. Calls may not be concurrent.
type profiler struct {
	app              *app
	path, sampleType string           // flags
	profile          *profile.Profile // once it is open; nil without a path
	// placed has the input that each object has turned out to be.
	placed map[*profile.Object]string
}

func (a *app) newProfiler(cmd *cobra.Command) *profiler {
	p := &profiler{app: a, placed: make(map[*profile.Object]string)}
	cmd.Flags().StringVar(&p.sampleType, "sample-type", "", "of a profile with several, use this `type`, such as alloc_space or page-faults")
	return p
}

// profileFlag gives cmd --profile and --sample-type.
func (a *app) profileFlag(cmd *cobra.Command) *profiler {
	p := a.newProfiler(cmd)
	cmd.Flags().StringVar(&p.path, "profile", "", "add the shares of the samples in `file`: perf.data or a pprof profile of the inputs")
	return p
}

// open reads the profile, if there is one.
func (p *profiler) open() error {
	if p.path == "" {
		if p.sampleType != "" {
			return errors.New("--sample-type needs --profile")
		}
		return nil
	}
	if p.app.ownsProcess {
		p.app.tuned.Do(p.app.tuneCollector)
	}
	var err error
	p.profile, err = profile.Read(p.path, p.app.In, p.sampleType)
	if err != nil {
		return err
	}
	for _, note := range p.profile.Notes {
		p.app.note(&source.Error{File: p.profile.Name, Message: note})
	}
	return nil
}

// heatOf finds the samples of an input that the user has named. It returns nil if there
// is no profile, and an error if the input is not a program that was profiled.
func (p *profiler) heatOf(module *input.Module) (*origin.ProgramHeat, error) {
	if p.profile == nil {
		return nil, nil
	}
	return p.place(module, nil)
}

// place finds the samples of an input, which has been found for an object of the profile,
// or has been named by the user if that is nil.
func (p *profiler) place(module *input.Module, found *profile.Object) (heat *origin.ProgramHeat, err error) {
	if module.Program == nil {
		return nil, inFile(module, p.notAProgram(module))
	}
	err = module.Guard(func() error {
		program := module.Program()
		if program == nil {
			return p.notAProgram(module)
		}
		objects, err := p.objectsOf(module.Name(), program.BuildID(), found)
		if err != nil {
			return err
		}
		heat, err = origin.PlaceSamples(p.profile, objects, program)
		if err != nil {
			return err
		}
		for _, o := range objects {
			p.placed[o] = module.Name()
		}
		return nil
	})
	if err != nil {
		return nil, inFile(module, err)
	}
	return heat, nil
}

// inFile puts the name of an input before err, and keeps what that wraps.
func inFile(module *input.Module, err error) error {
	if _, ok := errors.AsType[*source.Error](err); ok || module.Format.Loader != nil {
		return err
	}
	return fmt.Errorf("%s: %w", module.Name(), err)
}

// notAProgram refuses to match by source line, which would put the samples of a loop
// that has been unrolled or moved on another, and could not tell one build from the next.
func (p *profiler) notAProgram(module *input.Module) error {
	what := module.Format.Title
	if module.Format.Name == machineCode {
		what = "an object file, an archive or a universal file"
	}
	return fmt.Errorf("a profile's samples are addresses in a linked program or library, and cannot be found in %s; those of %s are in %s",
		what, p.profile.Name, p.profile.ListFiles())
}

// machineCode is the name of the format of programs.
const machineCode = "native"

// objectsOf returns the objects of the profile that a file is, and that no other input was.
func (p *profiler) objectsOf(path, buildID string, found *profile.Object) (objects []*profile.Object, err error) {
	if found != nil {
		if err := found.Check(buildID); err != nil {
			return nil, err
		}
	}
	objects = []*profile.Object{found}
	if found == nil || found.BuildID != "" {
		objects, err = p.profile.Match(path, buildID)
		if err != nil {
			return nil, err
		}
	}
	if other := p.placed[objects[0]]; other != "" {
		return nil, fmt.Errorf("this is the same program as %s; name it once", other)
	}
	if objects[0].BuildID != "" || !p.isOlderThan(path) {
		return objects, nil
	}
	const doubt = "this file is newer than the profile, which has no build id for it, so it may be another build"
	if found != nil {
		return nil, fmt.Errorf("%s; record again, or name it after the profile if it is the same", doubt)
	}
	p.app.note(&source.Error{File: path, Message: doubt + "; if so, the shares are wrong"})
	return objects, nil
}

// isOlderThan reports whether a file was changed after the profile was written.
func (p *profiler) isOlderThan(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !p.profile.Written.IsZero() && info.ModTime().After(p.profile.Written)
}
