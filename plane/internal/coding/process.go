package coding

import (
	"cmp"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

type beginFacts struct {
	Process transition.Row[record.Process] `json:"process"`
}

var begin = transition.Action[api.BeginProcess, beginFacts]{
	AsGateSays: true,
	Gather: func(d *transition.Draft, _ api.BeginProcess, f *beginFacts) error {
		f.Process.Load(d, d.ID())
		return nil
	},
}

type shareFacts struct {
	Memory transition.Row[record.Memory] `json:"memory"`
}

var share = transition.Action[api.ShareMemory, shareFacts]{
	AsGateSays: true,
	Gather: func(d *transition.Draft, r api.ShareMemory, f *shareFacts) error {
		err := checkID("memory", r.Memory)
		if err == nil {
			f.Memory.Load(d, r.Memory)
		}
		return err
	},
}

type chainFacts struct {
	beginFacts
	shareFacts
	Chain transition.Rows[record.Memory] `json:"chain"`
}

func (f *chainFacts) load(d *transition.Draft, process string) error {
	if err := checkID("process, which is its acknowledgment", process); err != nil {
		return err
	}
	f.Process.Load(d, process)
	f.Memory.Load(d, d.ID())
	for _, id := range f.Process.Get().Chain {
		f.Chain.Load(d, id)
	}
	return nil
}

var finish = transition.Action[api.FinishProcess, chainFacts]{
	AsGateSays: true,
	Gather:     func(d *transition.Draft, r api.FinishProcess, f *chainFacts) error { return f.load(d, r.Process) },
}

type rememberFacts struct {
	chainFacts
	Replaced transition.Row[record.Memory] `json:"replaced"`
}

var remember = transition.Action[api.Remember, rememberFacts]{
	AsGateSays: true,
	Gather: func(d *transition.Draft, r api.Remember, f *rememberFacts) (err error) {
		for _, id := range r.Cites {
			err = cmp.Or(err, checkID("memory or a process, which is all that can be cited", id))
		}
		if r.Replaces != "" {
			if err = cmp.Or(err, checkID("memory", r.Replaces)); err == nil {
				f.Replaced.Load(d, r.Replaces)
			}
		}
		return cmp.Or(err, f.load(d, r.Process))
	},
}
