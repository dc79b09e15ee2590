//go:build unix

package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// A sample is the cost of one run.
type sample struct {
	cpu, wall float64 // seconds; cpu covers all child processes
	peak      float64 // megabytes, of the largest process
	output    []byte
}

// measure runs a command. Exit status 1 is every tool's way to say that it found something.
func measure(dir string, env []string, command ...string) (sample, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
	cmd.Env = slices.Concat(os.Environ(), env, []string{"PWD=" + dir})
	start := time.Now()
	err := cmd.Run()
	// The go command also says that it failed with 1, but vet is run with -json and then says no more.
	if found := cmd.ProcessState.ExitCode() == 1 && command[0] != "go"; err != nil && !found {
		return sample{}, fmt.Errorf("%s: %w\n%s", cmd, err, &stderr)
	}
	peak := float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
	if runtime.GOOS == "darwin" {
		peak /= 1024
	}
	cpu := cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	return sample{cpu.Seconds(), time.Since(start).Seconds(), peak, stdout.Bytes()}, nil
}

// medians runs each of the contenders count times, in turns, so that a busy spell of the machine
// falls on all alike. It returns each one's median run by CPU time.
func medians(count, contenders int, run func(contender int) (sample, error)) ([]sample, error) {
	samples := make([][]sample, contenders)
	for range count {
		for i := range contenders {
			s, err := run(i)
			if err != nil {
				return nil, err
			}
			samples[i] = append(samples[i], s)
		}
	}
	middle := make([]sample, contenders)
	for i := range samples {
		slices.SortFunc(samples[i], func(a, b sample) int { return cmp.Compare(a.cpu, b.cpu) })
		middle[i] = samples[i][count/2]
	}
	return middle, nil
}

// printTable gives each row's CPU time also as a multiple of the first row's.
func printTable(title string, names []string, samples []sample) {
	fmt.Printf("\n%s\n\n| | CPU s | Wall s | Peak MB | CPU ratio |\n|---|--:|--:|--:|--:|\n", title)
	for i, s := range samples {
		fmt.Printf("| %s | %.2f | %.2f | %.0f | %.2f |\n", names[i], s.cpu, s.wall, s.peak, s.cpu/samples[0].cpu)
	}
}
