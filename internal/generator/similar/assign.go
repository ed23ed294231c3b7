package similar

import (
	"cmp"
	"slices"

	"github.com/synapsegen/synapsegen/internal/generator/naming"
)

// A Match is the new item that an old one became. One that is not Sure is a guess.
type Match[T any] struct {
	New  T
	Sure bool
}

// A mark is evidence: items that bear the same one may be the same item. An empty mark says nothing.
type mark[T any] func(T) string

// An assignment pairs two lists one to one. Each step takes up what the steps before it left, so
// callers go from the strongest evidence to the weakest.
type assignment[T any] struct {
	old, next          []T
	name               mark[T]
	oldNamed, nowNamed map[string]int
	matches            map[int]Match[T] // by index in old
	taken              map[int]bool     // by index in next
}

func assign[T any](old, next []T, name mark[T]) *assignment[T] {
	index := func(list []T) map[string]int {
		named := make(map[string]int, len(list))
		for i, item := range list {
			named[name(item)] = i
		}
		return named
	}
	return &assignment[T]{old, next, name, index(old), index(next), map[int]Match[T]{}, map[int]bool{}}
}

func (s *assignment[T]) link(i, j int, sure bool) {
	s.matches[i], s.taken[j] = Match[T]{s.next[j], sure}, true
}

func (s *assignment[T]) matched(i int) bool {
	_, found := s.matches[i]
	return found
}

// A group holds the indexes of the unpaired items that bear one mark.
type group struct{ old, next []int }

func (s *assignment[T]) groups(by mark[T]) map[string]group {
	groups := map[string]group{}
	for i, item := range s.old {
		if s.matched(i) {
			continue
		}
		if m := by(item); m != "" {
			groups[m] = group{old: append(groups[m].old, i)}
		}
	}
	for j, item := range s.next {
		if s.taken[j] {
			continue
		}
		m := by(item)
		if g, found := groups[m]; found {
			groups[m] = group{g.old, append(g.next, j)}
		}
	}
	return groups
}

// uniquePairs returns the pairs that are alone in bearing a mark, from old index to new.
func (s *assignment[T]) uniquePairs(by mark[T]) map[int]int {
	pairs := map[int]int{}
	for _, g := range s.groups(by) {
		if len(g.old) == 1 && len(g.next) == 1 {
			pairs[g.old[0]] = g.next[0]
		}
	}
	return pairs
}

// pair links the items that are alone in bearing a mark, whatever their names.
func (s *assignment[T]) pair(by mark[T]) {
	for i, j := range s.uniquePairs(by) {
		s.link(i, j, true)
	}
}

// pairSameName links the items that have both their name and a mark in common.
func (s *assignment[T]) pairSameName(by mark[T]) { s.pair(all(s.name, by)) }

// pairIfWholeSwap is pair for a mark that could have moved by chance. It parts an item from its name only in
// a whole swap or chain, where the items that now have, or had, those two names are accounted for too.
func (s *assignment[T]) pairIfWholeSwap(by mark[T]) {
	to, from := s.uniquePairs(by), map[int]int{}
	for i, j := range to {
		from[j] = i
	}
	var check func(i int)
	check = func(i int) {
		j, proposed := to[i]
		if !proposed {
			return
		}
		sameNameNow, stillThere := s.nowNamed[s.name(s.old[i])]
		sameNameBefore, wasThere := s.oldNamed[s.name(s.next[j])]
		rival, claimed := from[sameNameNow]
		_, moved := to[sameNameBefore]
		if (!stillThere || claimed || s.taken[sameNameNow]) && (!wasThere || moved || s.matched(sameNameBefore)) {
			return
		}
		delete(to, i)
		delete(from, j)
		if stillThere && claimed {
			check(rival)
		}
		if wasThere {
			check(sameNameBefore)
		}
	}
	for i := range s.old {
		check(i)
	}
	for i, j := range to {
		s.link(i, j, true)
	}
}

// longestChain is how many items a chain may rename. A longer one is likelier to be a list that lost
// one item and gained another, so that those between them moved up.
const longestChain = 4

// pairChainsByPlace links items that have only their places to show that names were passed on: where a lost
// name stood there is another old one, and so on, up to a name that is new.
func (s *assignment[T]) pairChainsByPlace() {
	for i, item := range s.old {
		if _, kept := s.nowNamed[s.name(item)]; kept {
			continue
		}
		chain := s.chainFrom(i)
		if len(chain) < 2 {
			continue
		}
		end := chain[len(chain)-1]
		likeness := func(i int) float64 { return naming.Likeness(s.name(s.old[i]), s.name(s.next[end])) }
		if likeness(i) >= Sure && likeness(i) > likeness(end) {
			continue // the lost item was renamed and moved
		}
		for _, place := range chain {
			s.link(place, place, true)
		}
	}
}

// chainFrom returns the places of a chain, or nil if it does not end in a new name.
func (s *assignment[T]) chainFrom(place int) (chain []int) {
	for len(chain) < longestChain && place < len(s.next) && !s.matched(place) && !s.taken[place] {
		chain = append(chain, place)
		var wasThere bool
		if place, wasThere = s.oldNamed[s.name(s.next[place])]; !wasThere {
			return chain
		}
	}
	return nil
}

// searchWidth is how many places to either side of an item pairByScore looks for its successor. It covers
// any list that people write, and keeps the time linear in those that they do not.
const searchWidth = 32

// pairByScore links items that bear the same mark, the pairs that score highest first.
func (s *assignment[T]) pairByScore(by mark[T], score func(old, next T) float64) {
	type candidate struct {
		i, j  int
		score float64
	}
	for _, g := range s.groups(by) {
		var candidates []candidate
		width := max(searchWidth, len(g.next)/len(g.old))
		for place, i := range g.old {
			middle := place * len(g.next) / len(g.old)
			for _, j := range g.next[max(0, middle-width):min(len(g.next), middle+width+1)] {
				if points := score(s.old[i], s.next[j]); points >= Possible {
					candidates = append(candidates, candidate{i, j, points})
				}
			}
		}
		slices.SortFunc(candidates, func(a, b candidate) int { return cmp.Or(cmp.Compare(b.score, a.score), a.i-b.i, a.j-b.j) })
		for _, c := range candidates {
			if !s.matched(c.i) && !s.taken[c.j] {
				s.link(c.i, c.j, c.score >= Sure)
			}
		}
	}
}

// all is the mark of bearing each of several.
func all[T any](marks ...mark[T]) mark[T] {
	return func(item T) (joined string) {
		for _, by := range marks {
			m := by(item)
			if m == "" {
				return ""
			}
			joined += m + "\x00"
		}
		return joined
	}
}

func anything[T any](T) string { return "any" }

func result[K comparable, T any](s *assignment[T], key func(T) K) map[K]Match[T] {
	matches := make(map[K]Match[T], len(s.matches))
	for i, match := range s.matches {
		matches[key(s.old[i])] = match
	}
	return matches
}

func itself[T any](item T) T { return item }
