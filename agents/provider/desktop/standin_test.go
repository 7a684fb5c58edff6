//go:build linux

package desktop

import (
	"cmp"
	"fmt"
	"sync/atomic"
	"testing"

	"github.com/godbus/dbus/v5"

	"github.com/fabric-intelligence/fabric/agents/provider/desktop/atspi"
	"github.com/fabric-intelligence/fabric/api/record"
)

// A part is an object of a stand-in application on the real bus, for the lists and trees that Mousepad lacks.
type part struct {
	role     uint32
	name     string
	children []*part
	// refuses to be selected, and fickle says that it is selected only once.
	refuses, fickle bool
	selected        atomic.Bool
}

type reference struct {
	Owner string
	Path  dbus.ObjectPath
}

func (p *part) export(conn *dbus.Conn, path dbus.ObjectPath, index int32) (err error) {
	children := []reference{}
	for i, child := range p.children {
		children = append(children, reference{conn.Names()[0], dbus.ObjectPath(fmt.Sprint(path, "/", i))})
		err = cmp.Or(err, child.export(conn, children[i].Path, int32(i)))
	}
	for name, methods := range map[string]map[string]any{
		"org.freedesktop.DBus.Properties": {"Get": func(_, property string) (dbus.Variant, *dbus.Error) {
			return dbus.MakeVariant(map[string]any{"Name": p.name, "ChildCount": int32(len(children))}[property]), nil
		}},
		"org.a11y.atspi.Accessible": {
			"GetRole":          func() (uint32, *dbus.Error) { return p.role, nil },
			"GetChildren":      func() ([]reference, *dbus.Error) { return children, nil },
			"GetIndexInParent": func() (int32, *dbus.Error) { return index, nil },
			"GetState": func() ([]uint32, *dbus.Error) {
				if p.selected.CompareAndSwap(true, !p.fickle) {
					return []uint32{uint32(atspi.Visible | atspi.Selected), 0}, nil
				}
				return []uint32{uint32(atspi.Visible), 0}, nil
			},
		},
		"org.a11y.atspi.Selection": {"SelectChild": func(i int32) (bool, *dbus.Error) {
			p.children[i].selected.Store(!p.children[i].refuses)
			return !p.children[i].refuses, nil
		}},
	} {
		err = cmp.Or(err, conn.ExportMethodTable(methods, path, name))
	}
	return err
}

func (p *part) launch(t *testing.T) {
	const root = "/org/a11y/atspi/accessible/root"
	var address string
	conn, err := dbus.ConnectSessionBus(dbus.WithContext(t.Context()))
	if err == nil {
		err = conn.Object("org.a11y.Bus", "/org/a11y/bus").Call("org.a11y.Bus.GetAddress", 0).Store(&address)
	}
	if err == nil {
		conn, err = dbus.Connect(address, dbus.WithContext(t.Context()))
	}
	if err == nil {
		err = cmp.Or(p.export(conn, root, 0), conn.Object("org.a11y.atspi.Registry", root).Call("org.a11y.atspi.Socket.Embed", 0, reference{conn.Names()[0], root}).Err)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestAStandInsItemsAreSelectedAndReadBack(t *testing.T) {
	const comboBox, frame, list, listItem, tree, application, treeItem = 11, 23, 31, 32, 65, 75, 91
	layer, node, option := &part{role: listItem, name: "layer"}, &part{role: treeItem, name: "node"}, &part{role: listItem, name: "option"}
	b := newBench(t, always)
	(&part{role: application, name: "Outliner", children: []*part{{role: frame, children: []*part{
		{role: list, children: []*part{{role: listItem, name: "locked", refuses: true}, layer, {role: listItem, name: "fickle", fickle: true}}},
		{role: tree, children: []*part{node}},
		{role: comboBox, children: []*part{{role: list, children: []*part{option}}}},
	}}}}).launch(t)

	b.wants(record.Live, "outliner", `[{"role":"list item","name":"layer"}]`, `{"found":false}`)
	b.wants(record.Live, "outliner", `[{"role":"tree"},{"role":"tree item"}]`, `{"found":false}`)
	b.wants(record.Live, "outliner", `[{"role":"list item","name":"option"}]`, "nothing matches")
	b.wants(record.Live, "outliner", `[{"role":"list item","name":"locked"}]`, "would not bring it forward")
	b.wants(record.Live, "outliner", `[{"role":"list item","name":"fickle"}]`, "not active or selected")
	if !layer.selected.Load() || !node.selected.Load() || option.selected.Load() {
		t.Errorf("selected: layer %v, node %v, option %v", layer.selected.Load(), node.selected.Load(), option.selected.Load())
	}
}
