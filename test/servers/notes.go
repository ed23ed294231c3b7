package servers

import (
	"fmt"
	"sync"
)

// The types of the tools that the servers draw with Views.
type (
	// A Note is one record.
	Note struct {
		ID     int    `json:"id"`
		Title  string `json:"title"`
		Closed bool   `json:"closed"`
	}
	// Notes is a list of them.
	Notes struct {
		Notes []Note `json:"notes"`
	}
	// ListInput says how many to list. The default is 3.
	ListInput struct {
		Count int `json:"count,omitempty"`
	}
	// A NoteRef names one.
	NoteRef struct {
		ID int `json:"id"`
	}
)

// A Store has a note for every ID.
type Store struct{ closed sync.Map }

// List returns the first notes, and a summary that holds none of them.
func (s *Store) List(in ListInput) (list Notes, summary string) {
	if in.Count <= 0 {
		in.Count = 3
	}
	for i := range in.Count {
		list.Notes = append(list.Notes, s.Get(NoteRef{i + 1}))
	}
	return list, fmt.Sprintf("%d notes.", in.Count)
}

// Get returns one note.
func (s *Store) Get(ref NoteRef) Note {
	_, closed := s.closed.Load(ref.ID)
	return Note{ref.ID, fmt.Sprint("Note ", ref.ID), closed}
}

// Close returns the note as it then is.
func (s *Store) Close(ref NoteRef) Note {
	s.closed.Store(ref.ID, true)
	return s.Get(ref)
}
