package problem

// Advice is what a Problem about the user's renames means for a project file. It is reached through
// functions because package gen exports Problem, with all its fields and methods.
type Advice struct {
	// Text and Remedy stand in for the Problem's, which speak of flags.
	Text, Remedy string
	// Old is the name whose rename should change, if any. New is its new name, or "" to drop the rename.
	Old, New string
}

// WithAdvice returns p with its advice.
func WithAdvice(p Problem, a Advice) Problem {
	p.advice = a
	return p
}

// AdviceOf returns the advice of p, if it has any.
func AdviceOf(p Problem) (Advice, bool) { return p.advice, p.advice != Advice{} }
