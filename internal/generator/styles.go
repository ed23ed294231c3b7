package generator

// StyleVariables returns the CSS variables that a spec lets a host set, in the spec's order. Its
// arguments and errors are those of [Names].
func StyleVariables(ref string, renames ...string) ([]string, error) {
	if ref == "" && len(renames) == 0 {
		return baseline().StyleVariables(), nil
	}
	m, flags, err := openRenamed(ref, renames)
	if err != nil {
		return nil, err
	}
	// The clients' template finds the variables, whatever their type is called in this spec.
	_, binder, err := bindSome(m, flags, wireTemplate)
	if err != nil {
		return nil, err
	}
	return binder.StyleVariables(), nil
}
