// Package work makes and drains queues for its importers.
package work

import (
	"k8s.io/client-go/util/workqueue"
)

func NewQueue() workqueue.TypedInterface[string] { return workqueue.NewTyped[string]() }

func Drain(q workqueue.TypedInterface[string]) {
	for {
		if _, closed := q.Get(); closed {
			return
		}
	}
}

func Close(q workqueue.TypedInterface[string]) { q.ShutDown() }

type Private struct {
	queue workqueue.TypedInterface[string]
}

func NewPrivate() *Private { return &Private{workqueue.NewTyped[string]()} } // want `never shut down`
func (p *Private) Start()  { go Drain(p.queue) }

type Public struct {
	Queue workqueue.TypedInterface[string]
}

func NewPublic() *Public { return &Public{workqueue.NewTyped[string]()} }
func (p *Public) Start() { go Drain(p.Queue) }
