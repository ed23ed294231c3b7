package bind

// stylesLabel is what the clients' template calls the enum of CSS variables.
const stylesLabel = "StyleVariableKey"

// StyleVariables returns the CSS variables of the spec, once the clients' template is rendered. A
// spec that allows any name is taken to keep those of the built-in one.
func (b *Binder) StyleVariables() (names []string) {
	if len(b.types[stylesLabel]) == 0 {
		b = b.builtIn()
	}
	for _, v := range b.typeLabelled(stylesLabel).Resolve().Values {
		names = append(names, v.Text)
	}
	return names
}
