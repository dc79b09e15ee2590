package deletion

// A queue is a container/heap of the states that are yet to be executed. It gives the earliest in the
// code first, so that all the paths to a place have met there before any goes on.
type queue []*pending

func (q queue) Len() int      { return len(q) }
func (q queue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(p any)   { *q = append(*q, p.(*pending)) }

func (q queue) Less(i, j int) bool {
	return q[i].precedes(q[j].Site) || !q[j].precedes(q[i].Site) && q[i].from.id < q[j].from.id
}

func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
