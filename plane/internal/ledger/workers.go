package ledger

import "time"

// workerIdle is how long a worker waits for more to do.
const workerIdle = time.Second

// Workers run deciders. Rego needs a few hundred kilobytes of stack, which each of
// thousands of connections would otherwise grow and then keep.
type workers chan func()

// do runs f on an idle worker, or on a new one, and waits for it.
func (w workers) do(f func()) {
	done := make(chan struct{})
	job := func() { defer close(done); f() }
	select {
	case w <- job:
	default:
		go w.work(job)
	}
	<-done
}

func (w workers) work(job func()) {
	for idle := time.NewTimer(workerIdle); ; {
		job()
		idle.Reset(workerIdle)
		select {
		case job = <-w:
		case <-idle.C:
			return
		}
	}
}
