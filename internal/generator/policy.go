package generator

import (
	"encoding/json"

	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

// Policy returns a spec's names for what a view may do. Its arguments and errors are those of [Names].
func Policy(ref string, renames ...string) (policy wire.Policy, err error) {
	m, flags, err := openRenamed(ref, renames)
	if err != nil {
		return policy, err
	}
	texts, _, err := bindSome(m, flags, policyTemplate)
	if err == nil {
		err = json.Unmarshal([]byte(texts[policyTemplate]), &policy)
	}
	return policy, err
}
