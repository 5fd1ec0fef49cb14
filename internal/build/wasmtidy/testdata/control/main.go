// Control goes through the kinds of control flow that tidying must keep.
package main

import (
	"fmt"
	"runtime"
	"sort"
)

type node struct{ next *node }

// resumed is left and re-entered in the middle of nested loops.
func resumed(numbers chan int, count int) (sum int) {
	var list *node
outer:
	for i := 0; ; i++ {
		for j := range i % 7 {
			switch n := <-numbers; {
			case n >= count:
				break outer
			case n%5 == 0:
				continue outer
			case n%97 == 0:
				runtime.GC()
			default:
				list = &node{list}
				sum = sum*31%1000003 + n*j
			}
		}
	}
	return sum
}

// tangled has a loop with two ways in.
func tangled(n int) (steps int) {
	if n%2 == 1 {
		goto odd
	}
even:
	n /= 2
	steps++
	runtime.Gosched()
	if n%2 == 0 {
		goto even
	}
odd:
	if n == 1 {
		return steps
	}
	n = 3*n + 1
	goto even
}

// recovered resumes at its deferred calls, from a loop that defers them.
func recovered(values []int, depth int) (sum int) {
	for i := range 3 {
		defer func() {
			if recover() != nil {
				sum -= 1000
			}
			sum += i
		}()
	}
	for i := 0; ; i++ {
		sum += values[i] + deep(depth)
	}
}

func nilRecovered(n *node) (failed bool) {
	defer func() { failed = recover() != nil }()
	return n.next.next == nil
}

// deep outgrows its stack.
func deep(n int) int {
	if n == 0 {
		return 0
	}
	return deep(n-1) + n%3
}

func main() {
	numbers := make(chan int)
	go func() {
		for i := 0; ; i++ {
			numbers <- i
		}
	}()
	steps := map[int]int{}
	var sorted []int
	for n := 1; n < 60; n++ {
		steps[tangled(n)]++
		sorted = append(sorted, tangled(n))
	}
	sort.Ints(sorted)
	fmt.Println(resumed(numbers, 3000), steps, sorted, recovered(sorted, 3000), nilRecovered(&node{}))
}
