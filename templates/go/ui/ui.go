// Package ui draws a tool's result with plain Go functions.
//
// A view is a function from a tool's arguments and result to a tree of nodes. It runs on the server, and one
// prebuilt page shows what it returns. Make one with [Tool.View], and serve it with Views of the parent package.
//
//   - Values: [Text], [Number], [Percent], [Bytes], [Money], [Duration], [Time], [Date], [Badge], [Link] and [List].
//   - Data: [Table], [Record], [Stats], and [Auto] for any value.
//   - Charts: [LineChart] of [Series], [BarChart], and [Meter] as a value.
//   - Long text and pictures: [Code], [Diff], [Log] and [Image].
//   - Layout: [Stack], [Section] and [Notice].
//   - Doing: [Button], [Form], [Row.Button], [Row.Open] and [TableNode.More], which each take a [Call]
//     from [Tool.Call] or [Tool.Ask].
//
// What is missing needs no care: a nil node, a nil pointer to a value, a nil row and a zero Call show nothing.
// Text always stays text, and the page formats numbers and times for the user's locale and zone.
package ui
